//! Browsers report touches and pens as mouse events too. These are told by their neighbours.

use super::entry::Entry;
use super::session::Draft;
use crate::dataset::dropped::DropReason;
use crate::dataset::mapping::{Meaning, TimeUnit};

/// The mouse events that a browser makes up for a tap come within this time of it.
const ECHO_MS: f64 = 400.0;

/// The draft is in time order.
pub(super) fn keep_the_mouse(draft: &mut Draft, unit: TimeUnit) {
    let is_other = |entry: &Entry| matches!(entry.meaning, Meaning::Touch | Meaning::Pen);
    if !draft.has_rare_entries {
        return;
    }
    // Only a press says which device it is from, so a move goes with the nearest one.
    let says_device = |it: &&Entry| matches!(it.meaning, Meaning::Pen | Meaning::Press);
    let presses: Vec<_> = draft.entries.iter().filter(says_device).copied().collect();
    let is_pens = |time: f64| {
        let next = presses.partition_point(|press| press.time < time);
        let around = &presses[next.saturating_sub(1)..presses.len().min(next + 1)];
        let away = |press: &Entry| (press.time - time).abs();
        around.iter().min_by(|a, b| away(a).total_cmp(&away(b))).is_some_and(is_other)
    };
    let mut touched = f64::NEG_INFINITY;
    draft.remove(DropReason::OtherDevice, |entry| {
        if entry.meaning == Meaning::Touch {
            touched = entry.time;
        }
        let is_echo = entry.has_position() && (entry.time - touched) * unit.in_ms() <= ECHO_MS;
        is_other(entry) || is_echo || entry.meaning == Meaning::Move && is_pens(entry.time)
    });
}
