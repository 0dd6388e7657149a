//! Movement that was filed twice: whole or in part, under any name, on any clock, at any offset.

use std::collections::HashSet;

use super::piece::Piece;
use crate::event::Event;
use crate::parallel;

/// No hand repeats this many steps to the pixel.
const STEPS: usize = 40;
/// Only every so many stretches are remembered, so a copy is found from `STEPS + STRIDE` steps on.
const STRIDE: usize = 10;
/// A pointer that creeps, or runs straight, does repeat itself. A stretch counts if this many of
/// its steps are brisk and differ from the one before.
const VARIED_STEPS: usize = 10;
const BRISK_PX: i32 = 3;

const AT_ONCE: usize = 16;
const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// For each of `tests`, whether it overlaps any of `training`. If tests `are_seen` in turn, also
/// whether it overlaps an earlier one that is no copy itself.
pub(super) fn find(training: &[Piece], tests: &[Piece], are_seen: bool) -> Vec<bool> {
    let mut seen = HashSet::<u64, foldhash::fast::FixedState>::default();
    hashed(training).for_each(|stretches| seen.extend(stretches.iter().step_by(STRIDE)));
    let is_copy = |stretches: Vec<u64>| {
        let is_copy = stretches.iter().any(|stretch| seen.contains(stretch));
        if are_seen && !is_copy {
            seen.extend(stretches.iter().step_by(STRIDE));
        }
        is_copy
    };
    hashed(tests).map(is_copy).collect()
}

/// Each piece's stretches, worked out side by side for a few pieces at a time.
fn hashed(pieces: &[Piece]) -> impl Iterator<Item = Vec<u64>> {
    pieces.chunks(AT_ONCE).flat_map(|some| parallel::map(some, |it| stretches(&it.events)))
}

/// A rolling hash of each varied stretch.
fn stretches(events: &[Event]) -> Vec<u64> {
    let mut path = events.iter().filter(|event| event.kind.has_position());
    let Some(mut last) = path.next() else { return Vec::new() };
    let oldest = MULTIPLIER.wrapping_pow(STEPS as u32);
    // The code of each step in the stretch, and whether it is varied.
    let (mut stretch, mut steps, mut before) = ([(0, 0); STEPS], 0, None);
    let (mut hash, mut varied, mut hashes) = (0u64, 0, Vec::with_capacity(events.len()));
    for event in path {
        let step =
            [event.x - last.x, event.y - last.y].map(|px| (px + 0.5_f32.copysign(px)) as i32);
        last = event;
        if step == [0, 0] {
            continue;
        }
        let code = (step[0] as u64) << 32 ^ u64::from(step[1] as u32);
        let is_brisk = step[0].abs().max(step[1].abs()) >= BRISK_PX;
        let new = (code, usize::from(is_brisk & before.replace(code).is_some_and(|it| it != code)));
        let gone = std::mem::replace(&mut stretch[steps % STEPS], new);
        hash = hash
            .wrapping_mul(MULTIPLIER)
            .wrapping_add(code.wrapping_sub(gone.0.wrapping_mul(oldest)));
        (varied, steps) = (varied + new.1 - gone.1, steps + 1);
        if steps >= STEPS && varied >= VARIED_STEPS {
            hashes.push(hash);
        }
    }
    hashes
}
