//! What a file's drafts become.

use super::session::{Draft, Entry};
use super::{positions, presses};
use crate::dataset::error::Cause;
use crate::dataset::mapping::{Mapping, Meaning, TimeUnit};
use crate::dataset::reading::{Dropped, Format, Reading};
use crate::event::{Button, Event, Kind, Session, whole_ms};
use crate::parallel::try_map;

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
    fn finish(
        mut self,
        format: Format,
        unit: TimeUnit,
        mapping: &Mapping,
    ) -> Result<(Session, Dropped), Cause> {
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
