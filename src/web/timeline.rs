//! Joins live and replayed events into one session whose time never runs backwards.

use std::num::NonZeroU16;

use crate::event::{Event, Kind, whole_ms};
use crate::observe::{EXPIRY_MS, Observer, Span};
#[cfg(feature = "web")]
use crate::paper::{Extractor, Windows};
use crate::profile::Sample;

/// The pause put between events that come from different clocks.
const SPLICE_MS: i64 = 1000;

#[derive(Clone, Copy, Default)]
enum Clock {
    #[default]
    Unset,
    /// The page's time at the session's time 0.
    Live { origin: f64 },
    /// What is added to the times of pushed events.
    Pushed { shift: i64 },
}

#[derive(Default)]
pub(super) struct Timeline {
    pub observer: Observer,
    #[cfg(feature = "web")]
    pub paper: Extractor,
    /// Empty unless `keeps_windows`.
    #[cfg(feature = "web")]
    pub windows: Windows,
    #[cfg_attr(not(feature = "web"), expect(dead_code))]
    keeps_windows: bool,
    /// How many events there have been since the last reset.
    pub events: u64,
    /// Whether a finger or a pen has been used since the last reset.
    pub saw_touch: bool,
    /// The raw events, where the page asked for them.
    pub recording: Option<Vec<Event>>,
    clock: Clock,
    last: Option<Event>,
}

impl Timeline {
    pub fn new(record: bool, keeps_windows: bool) -> Self {
        Self { recording: record.then(Vec::new), keeps_windows, ..Self::default() }
    }

    pub fn reset(&mut self) {
        self.discard_evidence();
        self.recording = self.recording.as_ref().map(|_| Vec::new());
        (self.events, self.clock, self.last) = (0, Clock::Unset, None);
        self.saw_touch = false;
    }

    pub fn discard_evidence(&mut self) {
        self.observer = Observer::default();
        #[cfg(feature = "web")]
        {
            (self.paper, self.windows) = Default::default();
        }
    }

    pub fn sample(&self, span: Span) -> Sample {
        Sample {
            is_touch_only: self.saw_touch && self.events == 0 && self.observer.seconds() == 0.0,
            ..self.observer.sample(span)
        }
    }

    /// After a long absence anybody may be at the mouse, so nothing from before it counts.
    pub fn wait(&mut self, ms: u64) -> bool {
        let has_expired = self.observer.wait(ms) > EXPIRY_MS && self.observer.seconds() > 0.0;
        if has_expired {
            self.discard_evidence();
        }
        has_expired
    }

    /// Adds an event of the page's. After a leave, the first is also an entry.
    pub fn add_live(&mut self, stamp: f64, kind: Kind, x: f32, y: f32, width: Option<NonZeroU16>) {
        let time_ms = self.live_time(stamp);
        if self.last.is_some_and(|last| last.kind == Kind::Leave) {
            self.add(Event { width, ..Event::marker(time_ms, Kind::Enter) });
        }
        self.add(Event { time_ms, x, y, kind, width });
    }

    /// Adds a turn of the page's wheel, which shows only that somebody is there.
    pub fn scroll(&mut self, stamp: f64) {
        let time_ms = self.live_time(stamp);
        self.observer.scroll(time_ms);
    }

    /// The session's time for a DOM `timeStamp`. Counting from the first event, and not from the
    /// page's load, keeps whole gaps whole when the browser blurs each time by a fraction.
    fn live_time(&mut self, time_stamp: f64) -> i64 {
        let origin = match self.clock {
            Clock::Live { origin } => origin,
            _ => {
                let origin = time_stamp - self.splice().unwrap_or(0) as f64;
                self.clock = Clock::Live { origin };
                origin
            }
        };
        let earliest = self.last.map_or(0, |last| last.time_ms);
        whole_ms(time_stamp - origin).map_or(earliest, |time| time.max(earliest))
    }

    /// Adds events that are in time order. They continue the last ones pushed, unless they begin
    /// earlier: then they are another recording, which follows after a pause.
    pub fn push(&mut self, events: impl Iterator<Item = Event> + Clone) {
        let Some(first) = events.clone().next() else { return };
        let shift = match (self.clock, self.last) {
            (Clock::Pushed { shift }, Some(last))
                if first.time_ms.saturating_add(shift) >= last.time_ms =>
            {
                shift
            }
            _ => self.splice().map_or(0, |start| start.saturating_sub(first.time_ms)),
        };
        self.clock = Clock::Pushed { shift };

        let mut width = self.last.and_then(|last| last.width);
        width = width.or_else(|| events.clone().find_map(|event| event.width));
        for event in events {
            width = event.width.or(width);
            self.add(Event { time_ms: event.time_ms.saturating_add(shift), width, ..event });
        }
    }

    fn add(&mut self, event: Event) {
        self.last = Some(event);
        self.events += 1;
        self.observer.push(&event);
        #[cfg(feature = "web")]
        {
            self.paper.push(&event);
            if self.keeps_windows {
                self.windows.push(&event);
            }
        }
        if let Some(recording) = &mut self.recording {
            recording.push(event);
        }
    }

    /// Ends the current stroke, if there is one, with a leave or an interrupt.
    pub fn end_stroke(&mut self, kind: Kind) {
        if let Some(last) = self.last.filter(|last| last.kind.has_position()) {
            self.add(Event { width: last.width, ..Event::marker(last.time_ms, kind) });
        }
    }

    /// Ends what came before, if anything did, and gives the time at which another clock starts.
    fn splice(&mut self) -> Option<i64> {
        self.end_stroke(Kind::Interrupt);
        self.last.map(|last| last.time_ms.saturating_add(SPLICE_MS))
    }
}
