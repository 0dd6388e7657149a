use std::num::NonZeroU16;

use crate::dataset::dropped::{DropReason, Dropped};
use crate::dataset::mapping::Meaning;
use crate::event::Button;

/// One row's values, any of which may be missing.
#[derive(Clone, Copy)]
pub(in crate::dataset) struct Row {
    pub time: Option<f64>,
    pub meaning: Meaning,
    /// The button that is pressed or released. For a move, the one that is held, in a source
    /// that has no rows for presses.
    pub button: Option<Button>,
    pub x: Option<f64>,
    pub y: Option<f64>,
    pub width: Option<f64>,
    pub line: u64,
}

/// A row that is kept, in the file's own units. It is the size of an event, so that one list
/// turns into the other in place.
#[derive(Clone, Copy)]
pub(in crate::dataset) struct Entry {
    pub time: f64,
    pub x: f32,
    pub y: f32,
    pub line: u32,
    pub width: Option<NonZeroU16>,
    pub meaning: Meaning,
    pub button: Option<Button>,
}

impl Entry {
    pub fn has_position(&self) -> bool {
        self.meaning.has_position()
    }

    pub fn distance(&self, other: &Self) -> f64 {
        let (dx, dy) = (f64::from(self.x - other.x), f64::from(self.y - other.y));
        (dx * dx + dy * dy).sqrt()
    }

    /// What two copies of a row have in common.
    pub(super) fn identity(&self) -> impl Eq + std::hash::Hash + use<> {
        let place = (self.time.to_bits(), self.x.to_bits(), self.y.to_bits());
        (place, self.meaning as u8, self.button)
    }
}

/// Removes the entries that are `unwanted`, and counts them.
pub(super) fn remove(
    entries: &mut Vec<Entry>,
    dropped: &mut Dropped,
    reason: DropReason,
    mut unwanted: impl FnMut(&Entry) -> bool,
) {
    let before = entries.len();
    entries.retain(|entry| !unwanted(entry));
    dropped.add(reason, (before - entries.len()) as u64);
}
