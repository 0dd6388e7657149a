//! What a defence costs the person who uses it.

use serde::Serialize;

use crate::defence::Defence;
use crate::event::{Event, Kind};

/// How far what a page sees falls behind, and short of, what happened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Cost {
    /// The mean wait from a move until the page next hears where the pointer is.
    pub delay_ms: f64,
    /// The mean time from the end of a click until the page has all of it.
    pub click_delay_ms: f64,
    /// The longest such time.
    pub max_click_delay_ms: f64,
    /// The mean distance, at each move, from the pointer to where the page believes it is.
    pub error_px: f64,
    /// How many fewer events the page gets, as a share.
    pub dropped: f64,
}

#[derive(Default)]
struct Tally {
    sum: f64,
    count: f64,
    most: f64,
}

impl Tally {
    fn add(&mut self, value: f64) {
        *self = Self { sum: self.sum + value, count: self.count + 1.0, most: self.most.max(value) };
    }

    fn mean(&self) -> f64 {
        self.sum / self.count.max(1.0)
    }
}

impl Cost {
    /// Over sessions, each as it happened and as a page saw it.
    pub(super) fn of<'a>(
        defence: Option<Defence>,
        sessions: impl Iterator<Item = (&'a [Event], &'a [Event])>,
    ) -> Self {
        let (mut delay, mut click_delay, mut error) = <(Tally, Tally, Tally)>::default();
        let (mut happened, mut arrived) = (0, 0);
        for (real, seen) in sessions {
            // A coarse clock changes the times on events, but not when they arrive.
            let seen = if defence == Some(Defence::CoarseClock) { real } else { seen };
            (happened, arrived) = (happened + real.len(), arrived + seen.len());
            let positions: Vec<_> = seen.iter().filter(|event| event.kind.has_position()).collect();
            for moved in real.iter().filter(|event| event.kind == Kind::Move) {
                let before = |time_ms| positions.partition_point(|event| event.time_ms < time_ms);
                if let Some(next) = positions.get(before(moved.time_ms)) {
                    delay.add((next.time_ms - moved.time_ms) as f64);
                }
                let same_ms = &positions[before(moved.time_ms)..before(moved.time_ms + 1)];
                let distance =
                    |at: &&Event| libm::hypot((at.x - moved.x).into(), (at.y - moved.y).into());
                let last = positions[..before(moved.time_ms)].last();
                let known = same_ms.iter().take(SAME_MS_EVENTS).chain(last);
                known.map(distance).reduce(f64::min).into_iter().for_each(|off| error.add(off));
            }
            for (real_ms, seen_ms) in click_ends(real).zip(click_ends(seen)) {
                click_delay.add((seen_ms - real_ms) as f64);
            }
        }
        Self {
            delay_ms: delay.mean(),
            click_delay_ms: click_delay.mean(),
            max_click_delay_ms: click_delay.most,
            error_px: error.mean(),
            dropped: happened.saturating_sub(arrived) as f64 / happened.max(1) as f64,
        }
    }
}

/// The most events of one millisecond that a move is looked for among, which bounds the work.
const SAME_MS_EVENTS: usize = 64;

/// The times of releases, or of presses where those are whole clicks.
fn click_ends(events: &[Event]) -> impl Iterator<Item = i64> {
    let has_releases = events.iter().any(|event| matches!(event.kind, Kind::Release(_)));
    let ends = move |event: &&Event| match event.kind {
        Kind::Press(_) => !has_releases,
        kind => matches!(kind, Kind::Release(_)),
    };
    events.iter().filter(ends).map(|event| event.time_ms)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::event::Button::Left;

    #[test]
    fn costs_have_their_stated_meanings() {
        let at = |(time_ms, kind, x)| Event::new(time_ms, kind, x, 0.0);
        let (moved, press, release) = (Kind::Move, Kind::Press(Left), Kind::Release(Left));
        let real = [
            (0, moved, 0.),
            (10, moved, 8.),
            (20, moved, 40.),
            (30, press, 40.),
            (90, release, 40.),
        ];
        let seen = [(0, moved, 0.), (160, press, 40.), (160, release, 40.)];
        let (real, seen) = (real.map(at), seen.map(at));
        let cost = |seen: &[Event]| Cost::of(Some(Defence::Kloak), [(&real[..], seen)].into_iter());
        assert_eq!(cost(&real), Cost::default());
        let (delay_ms, error_px) = (290.0 / 3.0, 16.0);
        let expected =
            Cost { delay_ms, click_delay_ms: 70., max_click_delay_ms: 70., error_px, dropped: 0.4 };
        assert_eq!(cost(&seen), expected);
    }
}
