//! Whonix's kloak, at its default delay. Each event waits for a random time, and keeps its place
//! in the order. A move that finds another last in the queue takes that one's place and time.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::outbox::Outbox;
use super::transform::Transform;
use crate::event::{Event, Kind};

const LONGEST_DELAY_MS: i64 = 100;

pub(super) struct Kloak {
    random: ChaCha8Rng,
    outbox: Outbox,
}

impl Kloak {
    pub fn new(random: ChaCha8Rng) -> Self {
        Self { random, outbox: Outbox::default() }
    }
}

impl Transform for Kloak {
    fn push(&mut self, event: Event, _: &mut Vec<Event>) {
        let earliest_ms = match self.outbox.last_mut() {
            Some(last) if last.kind == Kind::Move && event.kind == Kind::Move => {
                *last = Event { time_ms: last.time_ms, ..event };
                return;
            }
            Some(last) => last.time_ms,
            None => event.time_ms,
        };
        let time_ms = self.random.random_range(earliest_ms..=event.time_ms + LONGEST_DELAY_MS);
        self.outbox.send(event, time_ms);
    }

    fn advance(&mut self, now_ms: i64, seen: &mut Vec<Event>) {
        self.outbox.deliver_before(now_ms, seen);
    }
}
