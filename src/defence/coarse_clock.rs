//! Firefox's `resistFingerprinting`, after `nsRFPService::ReduceTimePrecisionImpl`. Events arrive
//! as before, but their times are multiples of 16.667 ms, and turn to the next one at a secret
//! moment in each interval.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::transform::Transform;
use crate::event::Event;

const RESOLUTION_US: i64 = 16_667;

pub(super) struct CoarseClock {
    random: ChaCha8Rng,
    /// When the current interval began, and when it turns, in µs.
    interval: Option<(i64, i64)>,
}

impl CoarseClock {
    pub fn new(random: ChaCha8Rng) -> Self {
        Self { random, interval: None }
    }
}

impl Transform for CoarseClock {
    fn push(&mut self, event: Event, seen: &mut Vec<Event>) {
        let time_us = event.time_ms * 1000;
        let start_us = time_us - time_us.rem_euclid(RESOLUTION_US);
        self.interval.take_if(|interval| interval.0 != start_us);
        let draw = || (start_us, start_us + self.random.random_range(0..RESOLUTION_US));
        let (_, turn_us) = *self.interval.get_or_insert_with(draw);
        let shown_us = if time_us < turn_us { start_us } else { start_us + RESOLUTION_US };
        seen.push(Event { time_ms: (shown_us + 500).div_euclid(1000), ..event });
    }
}
