//! The same movement as another computer would have reported it.

use crate::event::{Event, Kind};

/// How a computer turns a hand's movement into events.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setup {
    /// Frames a second; each carries at most one move.
    pub rate: f64,
    /// Pixels for each pixel of the original.
    pub scale: f32,
    /// A longer gap between moves is a rest, with the pointer still until just before its end.
    pub longest_move_ms: i64,
    /// How long the move that ends a rest takes.
    pub first_move_ms: i64,
}

impl Setup {
    /// Another frame rate, and nothing else changed.
    pub fn at_rate(rate: f64) -> Self {
        Self { rate, scale: 1.0, longest_move_ms: 100, first_move_ms: 17 }
    }

    /// As [`Self::apply`], but a coarse recording is only scaled: it has no frames to offer.
    pub fn imitate(&self, events: &[Event]) -> Vec<Event> {
        if is_coarse(events) {
            events.iter().map(|event| self.scaled(event)).collect()
        } else {
            self.apply(events)
        }
    }

    fn scaled(&self, event: &Event) -> Event {
        let [x, y] = [event.x, event.y].map(|value| (value * self.scale + 0.5).floor());
        Event { x, y, ..*event }
    }

    /// Interpolates the moves to this set-up's frames, and scales every position.
    pub fn apply(&self, events: &[Event]) -> Vec<Event> {
        let origin_ms = events.first().map_or(0, |event| event.time_ms);
        let frame_ms = 1000.0 / self.rate;
        let mut output: Vec<Event> = Vec::new();
        let (mut last_move, mut last_sent): (Option<&Event>, _) = (None, None);
        for event in events.iter().filter(|event| event.is_valid()) {
            if event.kind != Kind::Move {
                output.push(self.scaled(event));
                last_move = last_move.filter(|_| event.kind.has_position());
                continue;
            }
            let Some(from) = last_move.replace(event) else { continue };
            let gap_ms = event.time_ms - from.time_ms;
            let move_ms =
                if gap_ms > self.longest_move_ms { self.first_move_ms } else { gap_ms } as f64;
            let end_ms = (event.time_ms - origin_ms) as f64;
            let first = ((end_ms - move_ms) / frame_ms).floor() as i64 + 1;
            // A rest comes next unless another move does, and its first frame shows this one's end.
            let settled = (gap_ms > self.longest_move_ms).then(|| {
                (((from.time_ms - origin_ms) as f64 / frame_ms).floor() as i64 + 1).min(first)
            });
            let frames = settled.filter(|&frame| frame < first).into_iter();
            for frame in frames.chain(first..=(end_ms / frame_ms).floor() as i64) {
                let time = frame as f64 * frame_ms;
                let to_go = ((end_ms - time) / move_ms).min(1.0) as f32;
                let sent = self.scaled(&Event {
                    time_ms: origin_ms + (time + 0.5).floor() as i64,
                    x: event.x - (event.x - from.x) * to_go,
                    y: event.y - (event.y - from.y) * to_go,
                    ..*event
                });
                if last_sent.replace((sent.x, sent.y)) != Some((sent.x, sent.y)) {
                    output.push(sent);
                }
            }
        }
        output.sort_by_key(|event| event.time_ms);
        output
    }
}

/// Whether most events are over 60 ms apart, as over a remote desktop.
fn is_coarse(events: &[Event]) -> bool {
    let gaps = events.windows(2).map(|pair| pair[1].time_ms.saturating_sub(pair[0].time_ms));
    gaps.map(|gap_ms| i64::from(gap_ms > 60) - i64::from((1..=60).contains(&gap_ms))).sum::<i64>()
        > 0
}

/// Drops every second move.
pub fn thinned(events: &[Event]) -> Vec<Event> {
    let mut keep_move = false;
    let keep = |event: &&Event| {
        keep_move ^= event.kind == Kind::Move;
        keep_move || event.kind != Kind::Move
    };
    events.iter().filter(keep).copied().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::event::Button;

    fn path(events: &[Event]) -> Vec<(i64, f32)> {
        events.iter().map(|event| (event.time_ms, event.x)).collect()
    }

    fn moves(points: &[(i64, f32)]) -> Vec<Event> {
        points.iter().map(|&(time_ms, x)| Event::new(time_ms, Kind::Move, x, 0.0)).collect()
    }

    #[test]
    fn reframing_interpolates_moves_and_keeps_rests() {
        let events = moves(&[(0, 0.0), (25, 50.0), (5000, 67.0), (5020, 87.0)]);
        let setup = Setup { scale: 2.0, ..Setup::at_rate(100.0) };
        let expected = [
            (10, 40.),
            (20, 80.),
            (30, 100.),
            (4990, 114.),
            (5000, 134.),
            (5010, 154.),
            (5020, 174.),
        ];
        assert_eq!(path(&setup.apply(&events)), expected);
    }

    #[test]
    fn thinning_keeps_presses() {
        let mut events = moves(&[(0, 0.0), (1, 1.0), (2, 2.0), (3, 3.0), (4, 4.0)]);
        events[2].kind = Kind::Press(Button::Left);
        assert_eq!(path(&thinned(&events)), [(0, 0.0), (2, 2.0), (3, 3.0)]);
    }
}
