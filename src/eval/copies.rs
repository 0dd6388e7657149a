//! Movement that was filed twice: whole or in part, under any name, on any clock, at any offset.

use std::collections::HashSet;

use crate::event::Event;

/// No hand repeats this many steps to the pixel.
const STEPS: usize = 40;
/// Only every so many stretches are remembered, so a copy is found from `STEPS + STRIDE` steps on.
const STRIDE: usize = 10;
/// A pointer that creeps, or runs straight, does repeat itself. A stretch counts if this many of
/// its steps are brisk and differ from the one before.
const VARIED_STEPS: usize = 10;
const BRISK_PX: i32 = 3;

const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// Stretches of movement that have been seen.
#[derive(Default)]
pub(super) struct Seen(HashSet<u64>);

impl Seen {
    pub fn of<'a>(recordings: impl IntoIterator<Item = &'a [Event]>) -> Self {
        let mut seen = Self::default();
        recordings.into_iter().for_each(|events| seen.remember(&stretches(events)));
        seen
    }

    /// Whether any stretch of the recording has been seen.
    pub fn overlaps(&self, events: &[Event]) -> bool {
        self.has_any(&stretches(events))
    }

    /// Remembers a recording unless it overlaps, and says whether it is new.
    pub fn admit(&mut self, events: &[Event]) -> bool {
        let stretches = stretches(events);
        let is_new = !self.has_any(&stretches);
        if is_new {
            self.remember(&stretches);
        }
        is_new
    }

    fn has_any(&self, stretches: &[u64]) -> bool {
        stretches.iter().any(|stretch| self.0.contains(stretch))
    }

    fn remember(&mut self, stretches: &[u64]) {
        self.0.extend(stretches.iter().step_by(STRIDE));
    }
}

/// A rolling hash of each varied stretch.
fn stretches(events: &[Event]) -> Vec<u64> {
    let path = || events.iter().filter(|event| event.kind.has_position());
    let step = |(a, b): (&Event, &Event)| [b.x - a.x, b.y - a.y].map(|px| px.round() as i32);
    let steps: Vec<_> = path().zip(path().skip(1)).map(step).filter(|it| *it != [0, 0]).collect();
    let code = |at: usize| (steps[at][0] as u64) << 32 ^ u64::from(steps[at][1] as u32);
    let is_varied = |at: usize| {
        usize::from(
            at > 0 && steps[at] != steps[at - 1] && steps[at].iter().any(|px| px.abs() >= BRISK_PX),
        )
    };
    let oldest = MULTIPLIER.wrapping_pow(STEPS as u32);
    let (mut hash, mut varied, mut hashes) = (0u64, 0, Vec::new());
    for at in 0..steps.len() {
        hash = hash.wrapping_mul(MULTIPLIER).wrapping_add(code(at));
        varied += is_varied(at);
        if let Some(gone) = at.checked_sub(STEPS) {
            hash = hash.wrapping_sub(code(gone).wrapping_mul(oldest));
            varied -= is_varied(gone);
        }
        if at + 1 >= STEPS && varied >= VARIED_STEPS {
            hashes.push(hash);
        }
    }
    hashes
}
