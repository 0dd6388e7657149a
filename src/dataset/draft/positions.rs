//! From a file's coordinates to pixels from the top left.

use std::num::NonZeroU16;

use super::session::{Draft, Entry};
use crate::dataset::error::Cause;
use crate::dataset::mapping::{Mapping, Units};
use crate::dataset::question::{Question, Setting};
use crate::dataset::reading::Format;
use crate::event::MAX_COORDINATE;

/// Stands in where positions are pixels from the centre, and no screen is recorded or given.
const DEFAULT_SCREEN: [f64; 2] = [1920.0, 1080.0];

/// Heights and shares stay below this, even on a second screen.
const LARGEST_FRACTION: f32 = 4.0;
/// Per cent, centimetres and degrees stay below this.
const LARGEST_MEASURE: f32 = 100.0;
/// This many positions, most of them between pixels, do not keep to one corner by chance.
const ENOUGH: usize = 10;

/// A position this near to a whole pixel was one, before it was divided and rounded.
const ROUNDING_PX: f64 = 0.1;

/// Refuses a file whose positions cannot be in the units that they would be read in.
pub(in crate::dataset) fn check_units<'a>(
    sessions: impl Iterator<Item = &'a [Entry]> + Clone,
    mapping: &Mapping,
) -> Result<(), Cause> {
    let positions = || sessions.clone().flatten().filter(|entry| entry.has_position());
    let within = |most: f32| positions().all(|at| at.x.abs() <= most && at.y.abs() <= most);
    let question = match mapping.units {
        Some(Units::Pixels) => return Ok(()),
        Some(_) if mapping.screen.is_none() => {
            Question::new("these units need the screen's size").ask_for("Give", &[Setting::Screen])
        }
        Some(_) if !within(LARGEST_FRACTION) => Question::new(
            "its positions are too large for these units",
        )
        .offer("If they are pixels, give", Setting::Units, "pixels"),
        None if within(LARGEST_MEASURE) => {
            let count = positions().count();
            let between = positions().filter(|at| at.x.fract() != 0.0 || at.y.fract() != 0.0);
            let enough = if within(LARGEST_FRACTION) { 2 } else { ENOUGH };
            if count < enough || between.count() * 2 < count {
                return Ok(());
            }
            let advice = "Say whether they are height, share or norm with";
            Question::new("its positions are small fractions, so they aren't pixels")
                .ask_for(advice, &[Setting::Units, Setting::Screen])
                .offer("To insist that they are, give", Setting::Units, "pixels")
        }
        _ => return Ok(()),
    };
    Err(question.into())
}

/// `width` is the one that the file records.
pub(super) fn to_pixels(
    draft: &mut Draft,
    format: Format,
    width: Option<NonZeroU16>,
    mapping: &Mapping,
) -> Result<(), Cause> {
    let pixels = |length: NonZeroU16| f64::from(length.get());
    let given = mapping.screen.map(|screen| [screen.width, screen.height].map(pixels));
    let [across, down] = given.unwrap_or(DEFAULT_SCREEN);
    let middle = [across / 2.0, down / 2.0];
    let centre = [width.map_or(across, pixels) / 2.0, draft.height.unwrap_or(down) / 2.0];
    let units = mapping.units.unwrap_or(Units::Pixels);
    let (scale, origin) = match (units, format) {
        (Units::Pixels, Format::Mousetrap) => ([1.0, 1.0], centre),
        (Units::Pixels, Format::PsychoPy) => ([1.0, -1.0], centre),
        (Units::Pixels, _) => return Ok(()),
        (Units::Height, _) => ([down, -down], middle),
        (Units::Norm, _) => ([middle[0], -middle[1]], middle),
        (Units::Share, _) => ([across, down], [0.0, 0.0]),
    };
    for entry in draft.entries.iter_mut().filter(|entry| entry.has_position()) {
        let at = [(0, entry.x), (1, entry.y)].map(|(axis, value)| {
            let exact = origin[axis] + scale[axis] * f64::from(value);
            let was_whole = units != Units::Pixels && (exact - exact.round()).abs() <= ROUNDING_PX;
            (if was_whole { exact.round() } else { exact }) as f32
        });
        if !at.iter().all(|value| value.abs() <= MAX_COORDINATE) {
            return Err(Cause::BadPositions(format!("the position {at:?} is off any screen")));
        }
        [entry.x, entry.y] = at;
    }
    Ok(())
}
