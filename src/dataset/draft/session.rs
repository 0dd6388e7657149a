//! A session being read.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::entry::Entry;
use crate::dataset::dropped::{DropReason, Dropped};
use crate::dataset::error::Cause;
use crate::dataset::mapping::Meaning;
use crate::event::MAX_COORDINATE;

/// A session being read.
#[derive(Clone, Default)]
pub(in crate::dataset) struct Draft {
    pub user: Option<String>,
    pub name: String,
    pub labels: BTreeMap<String, String>,
    /// The screen's height, where the file records it.
    pub height: Option<f64>,
    pub dropped: Dropped,
    /// Whether any entry is a touch, a pen's or a menu's, which few sessions have.
    pub has_rare_entries: bool,
    /// In the file's order, until they are sorted.
    pub entries: Vec<Entry>,
}

impl Draft {
    /// Keeps the entry or counts it as dropped.
    #[inline(always)]
    pub fn push(&mut self, mut entry: Entry) -> Result<(), Cause> {
        if !entry.has_position() {
            (entry.x, entry.y) = (0.0, 0.0);
            let is_rare = matches!(entry.meaning, Meaning::Touch | Meaning::Pen | Meaning::Menu);
            self.has_rare_entries |= is_rare;
        }
        let is_on_screen = entry.x.abs() <= MAX_COORDINATE && entry.y.abs() <= MAX_COORDINATE;
        match entry.meaning {
            Meaning::Wheel => self.dropped.add(DropReason::Scroll, 1),
            Meaning::Ignore => self.dropped.add(DropReason::NotMouse, 1),
            _ if entry.time.is_nan() => self.dropped.add(DropReason::NoTime, 1),
            _ if !is_on_screen => self.dropped.add(DropReason::NoPosition, 1),
            meaning => {
                self.dropped.add(DropReason::Scroll, (meaning == Meaning::Scroll).into());
                if self.entries.len() == self.entries.capacity() {
                    self.entries.try_reserve(1).map_err(|_| Cause::OutOfMemory)?;
                }
                self.entries.push(entry);
            }
        }
        Ok(())
    }

    /// Sorts before rounding, so that events within one millisecond keep their true order.
    pub fn sort(&mut self) {
        self.entries.sort_by(|a, b| a.time.partial_cmp(&b.time).unwrap_or(Ordering::Equal));
    }

    /// Removes the entries that are `unwanted`, and counts them.
    pub(super) fn remove(&mut self, reason: DropReason, mut unwanted: impl FnMut(&Entry) -> bool) {
        let before = self.entries.len();
        self.entries.retain(|entry| !unwanted(entry));
        self.dropped.add(reason, (before - self.entries.len()) as u64);
    }
}
