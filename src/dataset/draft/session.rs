//! A session being read, and its rows.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::num::NonZeroU16;

use crate::dataset::error::Cause;
use crate::dataset::mapping::Meaning;
use crate::dataset::reading::{DropReason, Dropped};
use crate::event::{Button, MAX_COORDINATE};

/// One row in the file's own units, with NaN for what is missing. It is the size of an event, so
/// that one list turns into the other in place.
#[derive(Clone, Copy)]
pub(in crate::dataset) struct Entry {
    pub time: f64,
    pub x: f32,
    pub y: f32,
    pub line: u32,
    pub width: Option<NonZeroU16>,
    pub meaning: Meaning,
    /// The button that is pressed or released. For a move, the one that is held, in a source
    /// that has no rows for presses.
    pub button: Option<Button>,
}

impl Entry {
    #[inline(always)]
    pub fn new(meaning: Meaning, line: u64, [time, x, y, width]: [Option<f64>; 4]) -> Self {
        let (x, y) = (x.unwrap_or(f64::NAN) as f32, y.unwrap_or(f64::NAN) as f32);
        let width = width.and_then(|width| NonZeroU16::new((width + 0.5) as u16));
        let (time, line) = (time.unwrap_or(f64::NAN), line as u32);
        Self { time, x, y, line, width, meaning, button: None }
    }

    pub fn has_position(&self) -> bool {
        matches!(self.meaning, Meaning::Move | Meaning::Release) || self.is_press()
    }

    pub fn is_press(&self) -> bool {
        matches!(self.meaning, Meaning::Press | Meaning::Click)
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

/// A session being read.
#[derive(Clone, Default)]
pub(in crate::dataset) struct Draft {
    pub user: Option<String>,
    pub name: String,
    pub labels: BTreeMap<String, String>,
    /// The screen's height, where the file records it.
    pub height: Option<f64>,
    pub dropped: Dropped,
    /// In the file's order, until they are sorted.
    pub entries: Vec<Entry>,
}

impl Draft {
    /// Keeps the entry or counts it as dropped.
    #[inline(always)]
    pub fn push(&mut self, mut entry: Entry) -> Result<(), Cause> {
        if !entry.has_position() {
            (entry.x, entry.y) = (0.0, 0.0);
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
