//! Hashes of the movement, by which a replay is known at any time, place or starting point.
//!
//! Each hashes the lengths of three successive swings, from one reversal of direction to the
//! next. Those depend on no clock, and survive the merging of events into frames.

use super::math::Vector;
use crate::profile::MOST_FINGERPRINTS;

/// Shorter swings are tremor, and much alike in everybody.
const SHORTEST_SWING_PX: f32 = 24.0;

/// Enough to tell recordings apart, and three bytes when stored.
const BITS: u32 = 21;

#[derive(Clone)]
pub(super) struct Fingerprints {
    /// Along the diagonal: where the swing began, and how far it has got.
    swing: Option<(f32, f32)>,
    lengths: [u32; 2],
    /// The latest hashes, each with the activity so far, at its own number modulo the length.
    latest: [(u32, u64); MOST_FINGERPRINTS],
    count: usize,
}

impl Fingerprints {
    pub const EMPTY: Self =
        Self { swing: None, lengths: [0; 2], latest: [(0, 0); MOST_FINGERPRINTS], count: 0 };

    pub fn break_path(&mut self) {
        self.swing = None;
    }

    #[inline(always)]
    pub fn moved(&mut self, position: Vector, active_ms: u64) {
        let now = position.x + position.y;
        let (mut start, last) = self.swing.unwrap_or((now, now));
        if (now - last) * (last - start) < 0.0 {
            self.reversed((last - start).abs(), active_ms);
            start = last;
        }
        self.swing = Some((start, now));
    }

    fn reversed(&mut self, length: f32, active_ms: u64) {
        if length >= SHORTEST_SWING_PX {
            let ([first, second], third) = (self.lengths, (length + 0.5) as u32);
            self.lengths = [second, third];
            if first > 0 {
                let mix = |hash: u32, length: u32| {
                    (hash.rotate_left(11) ^ length).wrapping_mul(0x9e37_79b1)
                };
                self.add(mix(mix(mix(0, first), second), third) >> (32 - BITS), active_ms);
            }
        }
    }

    pub fn add(&mut self, hash: u32, active_ms: u64) {
        self.latest[self.count % MOST_FINGERPRINTS] = (hash, active_ms);
        self.count = self.count.wrapping_add(1);
    }

    /// Each hash with its time of activity, oldest first.
    pub fn all(&self) -> impl Iterator<Item = (u32, u64)> {
        let first = self.count.saturating_sub(MOST_FINGERPRINTS);
        (first..self.count).map(|number| self.latest[number % MOST_FINGERPRINTS])
    }
}
