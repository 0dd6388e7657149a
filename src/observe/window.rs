//! The one window: a stretch of activity, which is time without its long pauses.

use std::ops::Range;

use crate::event::Event;

/// The activity in the windows that features are computed on.
pub const WINDOW_MS: u64 = 10_000;

/// The activity from the start of one overlapping window to the next.
pub const HOP_MS: u64 = 2_500;

/// The most that one pause adds to the activity.
const LONGEST_PAUSE_MS: i64 = 500;

/// Counts activity.
#[derive(Clone, Copy, Debug, Default)]
pub struct Activity {
    /// Milliseconds so far.
    pub ms: u64,
    last_ms: Option<i64>,
}

impl Activity {
    /// Carries on from so many milliseconds, on any clock.
    pub fn after(ms: u64) -> Self {
        Self { ms, last_ms: None }
    }

    /// Takes the next event, and says whether the path runs on unbroken to it. The time across a
    /// break, or back to an earlier event, is no activity.
    #[inline(always)]
    pub fn push(&mut self, event: &Event) -> bool {
        let last_ms = self.last_ms;
        self.last_ms = event.kind.has_position().then_some(event.time_ms);
        match (last_ms, self.last_ms) {
            (Some(last_ms), Some(time_ms)) if time_ms >= last_ms => {
                self.ms += (time_ms - last_ms).min(LONGEST_PAUSE_MS) as u64;
                true
            }
            _ => false,
        }
    }
}

/// Whether so much activity is enough to stand for a window: nine tenths of it.
pub fn fills(active_ms: u64, length_ms: u64) -> bool {
    10 * active_ms > 9 * length_ms
}

/// The activity up to each event.
fn clock(events: &[Event]) -> Vec<u64> {
    let mut activity = Activity::default();
    let at = |event: &Event| {
        if event.is_valid() {
            activity.push(event);
        }
        activity.ms
    };
    events.iter().map(at).collect()
}

/// Stretches of so many seconds each, one after the other, until the events run out.
pub fn in_turn<'a>(events: &'a [Event], seconds: &[u64]) -> Vec<&'a [Event]> {
    let (clock, mut end_ms) = (clock(events), 0);
    let stretch = |seconds: &u64| {
        let start_ms = end_ms;
        end_ms += 1000 * seconds;
        let [start, end] = [start_ms, end_ms].map(|ms| clock.partition_point(|&it| it < ms));
        &events[start..end]
    };
    seconds.iter().map(stretch).filter(|stretch| !stretch.is_empty()).collect()
}

/// The places of the windows of `length_ms` that start every `hop_ms`, as far as the events
/// [fill](fills) them.
pub fn ranges(events: &[Event], length_ms: u64, hop_ms: u64) -> Vec<Range<usize>> {
    let clock = clock(events);
    let (total_ms, place) =
        (clock.last().copied().unwrap_or(0), |ms| clock.partition_point(|&it| it < ms));
    (0..total_ms)
        .step_by(hop_ms.max(1) as usize)
        .take_while(|start| fills(total_ms - start, length_ms))
        .map(|start| place(start)..place(start + length_ms))
        .filter(|range| !range.is_empty())
        .collect()
}

/// The events of each of those windows.
pub fn cut(events: &[Event], length_ms: u64, hop_ms: u64) -> Vec<&[Event]> {
    ranges(events, length_ms, hop_ms).into_iter().map(|range| &events[range]).collect()
}

/// As [`cut`], but a recording that fills no window is used whole.
pub fn cut_or_whole(events: &[Event], length_ms: u64, hop_ms: u64) -> Vec<&[Event]> {
    let windows = cut(events, length_ms, hop_ms);
    if windows.is_empty() { vec![events] } else { windows }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::event::Kind;

    fn starts(times: impl Iterator<Item = i64>, hop_ms: u64) -> Vec<i64> {
        let events: Vec<_> = times.map(|time| Event::new(time, Kind::Move, 0.0, 0.0)).collect();
        cut(&events, WINDOW_MS, hop_ms).iter().map(|window| window[0].time_ms).collect()
    }

    #[test]
    fn a_window_must_be_nine_tenths_filled() {
        assert_eq!(starts((0..=19_000).step_by(100), WINDOW_MS), [0]);
        assert_eq!(starts((0..=19_100).step_by(100), WINDOW_MS), [0, 10_000]);
        assert_eq!(starts((0..=14_100).step_by(100), HOP_MS), [0, 2_500, 5_000]);
    }

    #[test]
    fn a_pause_of_any_length_counts_for_half_a_second() {
        let later = 4_000_000_000_000_000;
        let times = (0..=5_000).step_by(100).chain((later..later + 15_000).step_by(100));
        assert_eq!(starts(times, WINDOW_MS), [0, later + 4_500]);
    }
}
