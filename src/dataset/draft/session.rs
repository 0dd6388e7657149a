//! A session being read, and what a file's sessions become.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::entry::Entry;
use super::{devices, positions, presses};
use crate::dataset::dropped::{DropReason, Dropped};
use crate::dataset::error::Cause;
use crate::dataset::mapping::{Mapping, Meaning, TimeUnit};
use crate::dataset::reading::{Format, Reading};
use crate::event::{Button, Event, Kind, MAX_COORDINATE, Session, whole_ms};
use crate::parallel::try_map;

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

/// What one file holds.
pub(in crate::dataset) struct Contents {
    pub reading: Reading,
    pub sessions: Vec<(Session, Dropped)>,
    pub stray: Dropped,
}

impl Contents {
    /// Turns a file's drafts, each in time order, into sessions, in milliseconds and pixels.
    pub fn new(
        reading: Reading,
        drafts: Vec<Draft>,
        unit: TimeUnit,
        mapping: &Mapping,
    ) -> Result<Self, Cause> {
        positions::check_units(drafts.iter().map(|draft| &draft.entries[..]), mapping)?;
        let sessions = try_map(drafts, |draft| draft.finish(reading.format, unit, mapping))?;
        Ok(Self { reading, sessions, stray: Dropped::default() })
    }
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

    fn finish(
        mut self,
        format: Format,
        unit: TimeUnit,
        mapping: &Mapping,
    ) -> Result<(Session, Dropped), Cause> {
        devices::keep_the_mouse(&mut self, unit);
        presses::settle(&mut self, unit);
        let width = self.entries.iter().find_map(|entry| entry.width);
        positions::to_pixels(&mut self, format, width, mapping)?;
        let screen_width = mapping.screen.map(|screen| screen.width).filter(|_| width.is_none());
        let event = |Entry { time, x, y, width, meaning, button, .. }| {
            let out_of_range = || Cause::BadTimes(format!("the time {time:e} is out of range"));
            let time_ms = whole_ms(time * unit.in_ms()).ok_or_else(out_of_range)?;
            let kind = match meaning {
                Meaning::Move => Kind::Move,
                Meaning::Press | Meaning::Click => Kind::Press(button.unwrap_or(Button::Left)),
                Meaning::Release => Kind::Release(button.unwrap_or(Button::Left)),
                Meaning::Enter => Kind::Enter,
                Meaning::Leave => Kind::Leave,
                _ => Kind::Interrupt,
            };
            Ok(Event { time_ms, x, y, kind, width: width.or(screen_width) })
        };
        let mut events = self.entries.into_iter().map(event).collect::<Result<Vec<_>, Cause>>()?;
        events.shrink_to_fit();
        let session = Session::new(self.user, self.name, events);
        Ok((Session { labels: self.labels, ..session }, self.dropped))
    }
}
