//! The stretches of a session that each give a row of features.

use crate::event::Event;
use crate::observe::window;
use crate::paper;

pub(super) const CHUNKS: usize = 5;
const MIN_CHUNK_EVENTS: usize = 50;

/// How a session is cut. The protocols cut it in the same ways, so that their splits join the rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    /// Not at all.
    Whole,
    /// Into windows with so many milliseconds of activity.
    Windows(u64),
    /// Into the paper's five chunks, if it is long enough.
    Chunks,
}

/// A window's length was out of range.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("a window must have from 0.1 to 86400 seconds")]
pub struct BadWindow;

impl Cut {
    /// Windows of so many seconds.
    pub fn windows(seconds: f64) -> Result<Self, BadWindow> {
        let fits = (0.1..=86_400.0).contains(&seconds);
        fits.then(|| Self::Windows((seconds * 1e3).round() as u64)).ok_or(BadWindow)
    }

    /// Each stretch, after the milliseconds from the session's first event to its own.
    pub fn stretches(self, events: &[Event]) -> impl Iterator<Item = (i64, &[Event])> {
        let stretches = match self {
            Self::Whole => vec![events],
            Self::Windows(ms) => window::cut(events, ms, ms),
            Self::Chunks => chunks(events),
        };
        stretches.into_iter().filter_map(|it| Some((it.first()?.time_ms - events[0].time_ms, it)))
    }
}

/// Five chunks with equally many moves and presses, the remainder in the last; or none.
pub(super) fn chunks(events: &[Event]) -> Vec<&[Event]> {
    let size = events.iter().filter(|event| paper::uses(event)).count() / CHUNKS;
    if size < MIN_CHUNK_EVENTS {
        return Vec::new();
    }
    let used = (0..events.len()).filter(|&place| paper::uses(&events[place]));
    let starts: Vec<_> = used.step_by(size).take(CHUNKS).chain([events.len()]).collect();
    starts.windows(2).map(|ends| &events[ends[0]..ends[1]]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::event::Kind;

    #[test]
    fn a_session_needs_fifty_events_a_chunk() {
        let sizes = |count| {
            let events: Vec<_> =
                (0..count).map(|time| Event::new(time, Kind::Move, 0.0, 0.0)).collect();
            chunks(&events).iter().map(|chunk| chunk.len()).collect::<Vec<_>>()
        };
        assert_eq!(sizes(249), [0; 0]);
        assert_eq!(sizes(253), [50, 50, 50, 50, 53]);
    }
}
