use super::{FeatureSet, extract, paper};
use crate::event::Event;

/// The length of the windows that models are trained and evaluated on.
pub const WINDOW_MS: i64 = 10_000;

const MIN_EVENTS: usize = 6;

/// The features of one stretch of a recording.
#[derive(Clone, Debug, PartialEq)]
pub struct Window {
    /// When it starts, in milliseconds from the recording's first move or press.
    pub start_ms: i64,
    /// Its features; NaN where missing.
    pub values: Vec<f64>,
}

/// The features of each window that [`cut`] gives.
pub fn windows(set: FeatureSet, events: &[Event], length_ms: i64, hop_ms: i64) -> Vec<Window> {
    cut(events, length_ms, hop_ms)
        .into_iter()
        .map(|(start_ms, events)| Window { start_ms, values: extract(set, events) })
        .collect()
}

/// Cuts time-ordered events into windows, each with its start, counted from the first move or
/// press. The recording must cover nine tenths of a window, with six moves or presses in it.
pub fn cut(events: &[Event], length_ms: i64, hop_ms: i64) -> Vec<(i64, &[Event])> {
    let mut times = events.iter().filter(|event| paper::uses(event)).map(|event| event.time_ms);
    let (Some(origin), Some(end)) = (times.next(), times.next_back()) else { return Vec::new() };
    let (length_ms, hop_ms) = (i128::from(length_ms.max(1)), i128::from(hop_ms.max(1)));
    let offset = |event: &Event| i128::from(event.time_ms) - i128::from(origin);
    let mut windows = Vec::new();
    let mut start = 0;
    while 10 * start + 9 * length_ms < 10 * i128::from(end - origin) {
        let rest = &events[events.partition_point(|event| offset(event) < start)..];
        let inside = &rest[..rest.partition_point(|event| offset(event) < start + length_ms)];
        if inside.iter().filter(|event| paper::uses(event)).nth(MIN_EVENTS - 1).is_some() {
            windows.push((start as i64, inside));
        }
        // Jump over a silence, so that the work follows the events and not the clock.
        let silence = rest.first().map_or(0, |next| offset(next) - start - length_ms);
        start += (silence / hop_ms).max(1) * hop_ms;
    }
    windows
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::event::Kind;

    fn starts(times: impl Iterator<Item = i64>, hop_ms: i64) -> Vec<i64> {
        let events: Vec<_> = times.map(|time| Event::new(time, Kind::Move, 0.0, 0.0)).collect();
        cut(&events, WINDOW_MS, hop_ms).iter().map(|window| window.0).collect()
    }

    #[test]
    fn a_window_must_be_nine_tenths_covered() {
        assert_eq!(starts((500..=19_500).step_by(100), 10_000), [0]);
        assert_eq!(starts((500..=19_600).step_by(100), 10_000), [0, 10_000]);
        assert_eq!(starts((0..=14_100).step_by(100), 2_500), [0, 2_500, 5_000]);
    }

    #[test]
    fn centuries_of_silence_cost_nothing() {
        let later = 4_000_000_000_000_000;
        let times = (0..10_000).step_by(100).chain((later..later + 10_000).step_by(100));
        assert_eq!(starts(times, 10_000), [0, later]);
    }
}
