//! Rows that were written more than once. A single repeated row is left alone: real loggers
//! report the same position twice within a tick of their clock.

use std::collections::HashMap;
use std::hash::BuildHasher;

use super::session::{Draft, Entry};
use crate::dataset::reading::DropReason;

/// A stretch of this many rows does not come twice by chance.
const STRETCH: usize = 8;

pub(in crate::dataset) fn drop_repeats(draft: &mut Draft) {
    // Each row was written as many times as the largest number that divides every run of them.
    let mut copies = 0;
    for run in draft.entries.chunk_by(|a, b| a.identity() == b.identity()) {
        let mut length = run.len();
        while length > 0 {
            (copies, length) = (length, copies % length);
        }
        if copies == 1 {
            break;
        }
    }
    if copies > 1 {
        let mut is_copy = (0..).map(|index| index % copies > 0);
        draft.remove(DropReason::Repeated, |_| is_copy.next() == Some(true));
    }
    let is_copy = stretches_sent_again(&draft.entries);
    if is_copy.contains(&true) {
        let mut is_copy = is_copy.into_iter();
        draft.remove(DropReason::Repeated, |_| is_copy.next() == Some(true));
    }
}

/// What two copies of some rows have in common, in whatever order each holds them.
pub(in crate::dataset) fn signature(entries: &[Entry]) -> (usize, u64) {
    let hasher = foldhash::quality::FixedState::default();
    let hashes = entries.iter().map(|entry| hasher.hash_one(entry.identity()));
    (entries.len(), hashes.fold(0, u64::wrapping_add))
}

/// Marks the rows where the clock goes back, and an earlier stretch follows again.
fn stretches_sent_again(entries: &[Entry]) -> Vec<bool> {
    let goes_back = |&at: &usize| entries[at].time < entries[at - 1].time;
    let starts: Vec<_> = (1..entries.len()).filter(goes_back).collect();
    // Rows in no order at all have no stretches.
    if starts.is_empty() || starts.len() * 3 > entries.len() {
        return Vec::new();
    }
    let mut originals: HashMap<_, _, foldhash::fast::RandomState> =
        starts.iter().map(|&at| (entries[at].identity(), at)).collect();
    let latest = starts.iter().map(|&at| entries[at].time).fold(f64::MIN, f64::max);
    let until = starts[starts.len() - 1];
    for (at, entry) in entries[..until].iter().enumerate().rev().filter(|it| it.1.time <= latest) {
        originals.get_mut(&entry.identity()).into_iter().for_each(|first| *first = at);
    }
    let mut is_copy = vec![false; entries.len()];
    for start in starts {
        let original = originals[&entries[start].identity()];
        if original < start && !is_copy[start] {
            let pairs = entries[original..].iter().zip(&entries[start..]);
            let length = pairs.take_while(|(a, b)| a.identity() == b.identity()).count();
            is_copy[start..start + length].fill(length >= STRETCH.min(start - original));
        }
    }
    is_copy
}
