//! From a file's coordinates to pixels from the top left.

use std::num::NonZeroU16;

use super::entry::Entry;
use crate::dataset::error::Cause;
use crate::dataset::format::Format;
use crate::dataset::mapping::{Mapping, Units};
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
pub(super) fn check_units<'a>(
    sessions: impl Iterator<Item = &'a [Entry]> + Clone,
    mapping: &Mapping,
) -> Result<(), Cause> {
    let positions = || sessions.clone().flatten().filter(|entry| entry.has_position());
    let within = |most: f32| positions().all(|at| at.x.abs() <= most && at.y.abs() <= most);
    let problem = match mapping.units {
        Some(Units::Pixels) => return Ok(()),
        Some(_) if mapping.screen.is_none() => "--units needs the screen's size: give --screen WxH",
        Some(_) if !within(LARGEST_FRACTION) => {
            "its positions are too large for these --units; are they pixels?"
        }
        None if within(LARGEST_MEASURE) => {
            let count = positions().count();
            let between = positions().filter(|at| at.x.fract() != 0.0 || at.y.fract() != 0.0);
            let enough = if within(LARGEST_FRACTION) { 2 } else { ENOUGH };
            if count < enough || between.count() * 2 < count {
                return Ok(());
            }
            "its positions are small fractions, so they aren't pixels. Say how to read them with \
             --units height, share or norm and --screen WxH, or insist with --units pixels"
        }
        _ => return Ok(()),
    };
    Err(Cause::UnclearPositions(problem.into()))
}

pub(super) struct Transform {
    scale: [f64; 2],
    origin: [f64; 2],
    in_pixels: bool,
}

impl Transform {
    /// `width` and `height` are those that the file records.
    pub fn new(
        format: Format,
        mapping: &Mapping,
        width: Option<NonZeroU16>,
        height: Option<f64>,
    ) -> Self {
        let pixels = |length: NonZeroU16| f64::from(length.get());
        let given = mapping.screen.map(|screen| [screen.width, screen.height].map(pixels));
        let [across, down] = given.unwrap_or(DEFAULT_SCREEN);
        let middle = [across / 2.0, down / 2.0];
        let centre = [width.map_or(across, pixels) / 2.0, height.unwrap_or(down) / 2.0];
        let units = mapping.units.unwrap_or(Units::Pixels);
        let (scale, origin) = match (units, format) {
            (Units::Pixels, Format::Mousetrap) => ([1.0, 1.0], centre),
            (Units::Pixels, Format::PsychoPy) => ([1.0, -1.0], centre),
            (Units::Pixels, _) => ([1.0, 1.0], [0.0, 0.0]),
            (Units::Height, _) => ([down, -down], middle),
            (Units::Norm, _) => ([middle[0], -middle[1]], middle),
            (Units::Share, _) => ([across, down], [0.0, 0.0]),
        };
        Self { scale, origin, in_pixels: units == Units::Pixels }
    }

    #[inline]
    pub fn pixels(&self, entry: &Entry) -> Result<[f32; 2], Cause> {
        if self.in_pixels && self.origin == [0.0, 0.0] {
            return Ok([entry.x, entry.y]);
        }
        let position = [(0, entry.x), (1, entry.y)].map(|(axis, value)| {
            let exact = self.origin[axis] + self.scale[axis] * f64::from(value);
            let was_whole = !self.in_pixels && (exact - exact.round()).abs() <= ROUNDING_PX;
            (if was_whole { exact.round() } else { exact }) as f32
        });
        if position.iter().all(|value| value.abs() <= MAX_COORDINATE) {
            return Ok(position);
        }
        Err(Cause::UnclearPositions(format!("the position {position:?} is far off any screen")))
    }
}
