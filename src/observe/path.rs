//! The path resampled to a steady tick, which looks much the same at any event rate.

use super::math::Vector;

/// The time between ticks.
pub(super) const TICK_MS: i64 = 25;

/// A longer gap between events is a rest and then a move of this length, not one slow move.
const LONGEST_MOVE_MS: i64 = 50;

/// A longer time without a change of position is a rest, even at 30 events a second.
pub(super) const SHORTEST_REST_MS: i64 = 70;

/// Ticks remembered: 3.2 s, longer than nearly every aimed movement.
const MEMORY: usize = 128;

/// The most ticks that one rest yields, which bounds the work for an event.
const LONGEST_REST_TICKS: i64 = 40;

/// A press or a release on the path.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub time_ms: i64,
    pub position: Vector,
    /// The path's tick count at the time.
    pub tick: u64,
}

/// The last few seconds of an unbroken path.
#[derive(Clone)]
pub(super) struct Path {
    ticks: [Vector; MEMORY],
    count: u64,
    next_tick_ms: i64,
    /// When the position last changed, and to what.
    last: Option<(i64, Vector)>,
}

impl Path {
    pub const EMPTY: Self =
        Self { ticks: [Vector { x: 0.0, y: 0.0 }; MEMORY], count: 0, next_tick_ms: 0, last: None };

    pub fn clear(&mut self) {
        (self.count, self.last) = (0, None);
    }

    /// How many ticks there have been since the path was last broken.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// How many of those [`Self::ago`] can still give.
    #[inline(always)]
    pub fn remembered(&self) -> usize {
        self.count.min(MEMORY as u64) as usize
    }

    /// The position so many ticks before the latest.
    #[inline(always)]
    pub fn ago(&self, ticks: usize) -> Vector {
        self.ticks[(self.count as usize).wrapping_sub(ticks + 1) % MEMORY]
    }

    /// Where the pointer last was.
    pub fn position(&self) -> Option<Vector> {
        self.last.map(|(_, position)| position)
    }

    /// How long the pointer has been there at `time_ms`.
    pub fn still_ms(&self, time_ms: i64) -> i64 {
        self.last.map_or(0, |(moved_ms, _)| time_ms - moved_ms)
    }

    /// Extends the path to `position`, calling `on_tick` after each tick on the way.
    #[inline]
    pub fn extend(&mut self, time_ms: i64, position: Vector, mut on_tick: impl FnMut(&Self)) {
        let Some((last_ms, from)) = self.last else {
            (self.last, self.next_tick_ms) = (Some((time_ms, position)), time_ms);
            return;
        };
        let move_ms = (time_ms - last_ms).clamp(1, LONGEST_MOVE_MS);
        self.next_tick_ms = self.next_tick_ms.max(time_ms - LONGEST_REST_TICKS * TICK_MS);
        while self.next_tick_ms <= time_ms {
            let still_to_go = (time_ms - self.next_tick_ms).min(move_ms) as f32 / move_ms as f32;
            self.ticks[self.count as usize % MEMORY] =
                position - (position - from).scaled(still_to_go);
            self.count += 1;
            self.next_tick_ms += TICK_MS;
            on_tick(self);
        }
        if position != from {
            self.last = Some((time_ms, position));
        }
    }
}
