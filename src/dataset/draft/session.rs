//! A session being read, and what a file's sessions become.

use std::collections::BTreeMap;
use std::num::NonZeroU16;

use super::entry::{Entry, Row};
use super::positions::{self, Transform};
use super::{devices, presses, repeats};
use crate::dataset::dropped::{DropReason, Dropped};
use crate::dataset::error::Cause;
use crate::dataset::format::Format;
use crate::dataset::mapping::{Mapping, Meaning, TimeUnit};
use crate::event::{Button, Event, Kind, MAX_COORDINATE, Session, whole_ms};

/// A session being read.
#[derive(Clone, Default)]
pub(in crate::dataset) struct Draft {
    pub user: Option<String>,
    pub name: String,
    pub labels: BTreeMap<String, String>,
    /// The screen's height, where the file records it.
    pub height: Option<f64>,
    pub dropped: Dropped,
    /// In the file's order.
    pub entries: Vec<Entry>,
}

/// What one file holds.
pub(in crate::dataset) struct Contents {
    pub format: Format,
    pub sessions: Vec<(Session, Dropped)>,
    pub stray: Dropped,
    /// Whether a column says whose the sessions are.
    pub names_people: bool,
}

impl Contents {
    /// Turns a file's drafts into sessions, in milliseconds and pixels.
    pub fn new(
        format: Format,
        drafts: Vec<Draft>,
        unit: TimeUnit,
        mapping: &Mapping,
    ) -> Result<Self, Cause> {
        positions::check_units(drafts.iter().map(|draft| &draft.entries[..]), mapping)?;
        let finish = |draft: Draft| {
            let width = draft.entries.iter().find_map(|entry| entry.width);
            let transform = Transform::new(format, mapping, width, draft.height);
            draft.finish(unit, &transform, mapping.screen.map(|screen| screen.width))
        };
        let sessions = drafts.into_iter().map(finish).collect::<Result<_, _>>()?;
        Ok(Self { format, sessions, stray: Dropped::default(), names_people: false })
    }
}

impl Draft {
    pub fn new(user: Option<String>, name: String) -> Self {
        Self { user, name, ..Self::default() }
    }

    /// Keeps the row or counts it as dropped.
    #[inline(always)]
    pub fn push(&mut self, row: Row) -> Result<(), Cause> {
        let Row { meaning, button, .. } = row;
        match meaning {
            Meaning::Wheel => return self.drop_row(DropReason::Scroll),
            Meaning::Ignore => return self.drop_row(DropReason::NotMouse),
            _ => {}
        }
        let Some(time) = row.time else { return self.drop_row(DropReason::NoTime) };
        let on_screen = |value: &f64| value.abs() <= f64::from(MAX_COORDINATE);
        let (x, y) = match (row.x.filter(on_screen), row.y.filter(on_screen)) {
            _ if !meaning.has_position() => (0.0, 0.0),
            (Some(x), Some(y)) => (x as f32, y as f32),
            _ => return self.drop_row(DropReason::NoPosition),
        };
        if meaning == Meaning::Scroll {
            self.dropped.add(DropReason::Scroll, 1);
        }
        let width = row.width.and_then(|width| NonZeroU16::new((width + 0.5) as u16));
        self.entries.try_reserve(1).map_err(|_| Cause::OutOfMemory)?;
        self.entries.push(Entry { time, x, y, line: row.line as u32, width, meaning, button });
        Ok(())
    }

    pub fn drop_row(&mut self, reason: DropReason) -> Result<(), Cause> {
        self.dropped.add(reason, 1);
        Ok(())
    }

    /// Drops the rows that were written more than once.
    pub fn drop_repeats(&mut self) {
        repeats::drop_repeats(&mut self.entries, &mut self.dropped);
    }

    fn finish(
        self,
        unit: TimeUnit,
        transform: &Transform,
        screen_width: Option<NonZeroU16>,
    ) -> Result<(Session, Dropped), Cause> {
        let Self { user, name, labels, mut dropped, mut entries, .. } = self;
        // Sorted before rounding, so that events within one millisecond keep their true order.
        entries.sort_by(|a, b| a.time.total_cmp(&b.time));
        devices::keep_the_mouse(&mut entries, &mut dropped, unit);
        presses::settle(&mut entries, &mut dropped, unit);
        let screen_width = screen_width.filter(|_| entries.iter().all(|it| it.width.is_none()));
        let event = |entry: Entry| {
            let (time, button) = (entry.time, entry.button.unwrap_or(Button::Left));
            let out_of_range = || Cause::UnclearTimes(format!("the time {time:e} is out of range"));
            let time_ms = whole_ms(time * unit.in_ms()).ok_or_else(out_of_range)?;
            let kind = match entry.meaning {
                Meaning::Move => Kind::Move,
                Meaning::Press | Meaning::Click => Kind::Press(button),
                Meaning::Release => Kind::Release(button),
                Meaning::Enter => Kind::Enter,
                Meaning::Leave => Kind::Leave,
                _ => Kind::Interrupt,
            };
            let [x, y] = if kind.has_position() { transform.pixels(&entry)? } else { [0.0; 2] };
            Ok(Event { time_ms, x, y, kind, width: entry.width.or(screen_width) })
        };
        let mut events = entries.into_iter().map(event).collect::<Result<Vec<_>, Cause>>()?;
        events.shrink_to_fit();
        Ok((Session { labels, ..Session::new(user, name, events) }, dropped))
    }
}
