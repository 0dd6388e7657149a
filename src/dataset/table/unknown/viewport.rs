//! Columns that may hold the size of the window, on which zones and some formats' origins depend.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::scene::{Scene, Sign};
use crate::dataset::draft::Entry;
use crate::dataset::reading::{Format, Role};
use crate::dataset::table::buttons::entries;
use crate::dataset::table::cell::Cell;
use crate::dataset::table::spare::Spare;

/// From a narrow window to a wall of screens.
const SIZES_PX: RangeInclusive<f32> = 480.0..=7680.0;

/// A person has few windows, where a measurement or a target's place changes from trial to trial.
const SIZES_A_PERSON: usize = 3;

/// A drag can leave the window, so this share of the positions may lie outside it.
const MOST_OUTSIDE: f32 = 0.02;

/// Somewhere, the pointer gets at least this far across it.
const LEAST_REACH: f32 = 0.5;

const WIDTH: Sign = ("seems to hold the width of the window", &[Role::Width]);
const HEIGHT: Sign = ("seems to hold the height of the window", &[Role::Height]);
const EITHER: Sign = ("seems to hold the size of the window", &[Role::Width, Role::Height]);

/// Whether its few whole numbers are bounds that the positions keep to.
pub(super) fn size(spare: &Spare, scene: &Scene) -> Option<Sign> {
    let Scene { drafts, roles, mapping, .. } = *scene;
    let is_centred = roles.format == Format::Mousetrap;
    let is_open = |role| !roles.has(role) && !mapping.lacks(role) && mapping.screen.is_none();
    let may_be = [is_open(Role::Width), is_centred && is_open(Role::Height)];
    if may_be == [false; 2] || roles.format == Format::PsychoPy || mapping.units.is_some() {
        return None;
    }
    let size = |value: &Vec<u8>| match Cell::of(value) {
        cell if cell.is_missing() => Some(None),
        cell => {
            let size = cell.text().trim_end_matches(",0").parse().ok();
            size.filter(|it: &f32| it.fract() == 0.0 && SIZES_PX.contains(it)).map(Some)
        }
    };
    let sizes: Vec<_> = spare.values.iter().map(size).collect::<Option<_>>()?;
    let (mut latest, mut windows) = (HashMap::new(), 0);
    for draft in drafts {
        let size = draft.entries.iter().find_map(|entry| sizes[spare.code(entry)]);
        windows += usize::from(latest.insert(&draft.user, size) != Some(size));
    }
    let bounds = |position: fn(&Entry) -> f32| {
        let extent = |it: &Entry| if is_centred { 2.0 * position(it).abs() } else { position(it) };
        let shares = entries(drafts).filter_map(|it| Some(extent(it) / sizes[spare.code(it)]?));
        let (mut all, mut outside, mut reach) = (0.0, 0.0, 0f32);
        for share in shares {
            (all, outside, reach) = (all + 1.0, outside + f64::from(share > 1.0), reach.max(share));
        }
        reach >= LEAST_REACH && outside <= f64::from(MOST_OUTSIDE) * all
    };
    let is_few = sizes.iter().flatten().count().max(windows) <= SIZES_A_PERSON * latest.len();
    match [is_few && may_be[0] && bounds(|it| it.x), is_few && may_be[1] && bounds(|it| it.y)] {
        [true, true] => Some(EITHER),
        [true, false] => Some(WIDTH),
        [false, true] => Some(HEIGHT),
        [false, false] => None,
    }
}
