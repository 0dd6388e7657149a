//! Rows that were written more than once. A single repeated row is left alone: real loggers
//! report the same position twice within a tick of their clock.

use std::collections::HashMap;

use super::entry::{Entry, remove};
use crate::dataset::dropped::{DropReason, Dropped};

/// A stretch of this many rows does not come twice by chance.
const STRETCH: usize = 8;

pub(super) fn drop_repeats(entries: &mut Vec<Entry>, dropped: &mut Dropped) {
    let copies = copies_of_each(entries);
    if copies > 1 {
        let mut is_copy = (0..).map(|index| index % copies > 0);
        remove(entries, dropped, DropReason::Repeated, |_| is_copy.next() == Some(true));
    }
    let mut is_copy = stretches_sent_again(entries).into_iter();
    remove(entries, dropped, DropReason::Repeated, |_| is_copy.next() == Some(true));
}

/// The largest number that divides the length of every run of equal rows.
fn copies_of_each(entries: &[Entry]) -> usize {
    let mut copies = 0;
    for run in entries.chunk_by(|a, b| a.identity() == b.identity()) {
        let mut length = run.len();
        while length > 0 {
            (copies, length) = (length, copies % length);
        }
        if copies == 1 {
            break;
        }
    }
    copies
}

/// Marks the rows where the clock goes back, and an earlier stretch follows again.
fn stretches_sent_again(entries: &[Entry]) -> Vec<bool> {
    let goes_back = |&at: &usize| entries[at].time < entries[at - 1].time;
    let starts: Vec<_> = (1..entries.len()).filter(goes_back).collect();
    // Rows in no order at all have no stretches.
    if starts.is_empty() || starts.len() * 3 > entries.len() {
        return Vec::new();
    }
    let mut originals: HashMap<_, _> =
        starts.iter().map(|&at| (entries[at].identity(), at)).collect();
    for (at, entry) in entries.iter().enumerate() {
        originals.entry(entry.identity()).and_modify(|first| *first = at.min(*first));
    }
    let mut is_copy = vec![false; entries.len()];
    for start in starts {
        if is_copy[start] {
            continue;
        }
        let original = originals[&entries[start].identity()];
        let pairs = entries[original..].iter().zip(&entries[start..]);
        let length = pairs.take(if original < start { usize::MAX } else { 0 });
        let length = length.take_while(|(a, b)| a.identity() == b.identity()).count();
        if length >= STRETCH.min(start - original) {
            is_copy[start..start + length].fill(true);
        }
    }
    is_copy
}
