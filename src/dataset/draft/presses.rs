//! Presses and releases, from the ways in which sources record them. Browsers report touches and
//! pens as mouse events too, and these are told by the presses around them.

use super::session::{Draft, Entry};
use crate::dataset::mapping::{Meaning, TimeUnit};
use crate::dataset::reading::DropReason;
use crate::event::Button;

/// The menu opens on the press, or under Windows on the release. Any later, a key opened it.
const MENU_MS: f64 = 200.0;
/// The mouse events that a browser makes up for a tap come within this time of it.
const ECHO_MS: f64 = 400.0;

/// The draft is in time order.
pub(super) fn settle(draft: &mut Draft, unit: TimeUnit) {
    // Few sessions have any of these.
    let is_rare = |it: &Entry| matches!(it.meaning, Meaning::Touch | Meaning::Pen | Meaning::Menu);
    let has_rare_entries = draft.entries.iter().any(is_rare);
    if has_rare_entries {
        keep_the_mouse(draft, unit);
    }
    follow_held_buttons(&mut draft.entries);
    if has_rare_entries {
        find_right_clicks(&mut draft.entries, unit);
    }
    if draft.entries.iter().any(|entry| entry.meaning == Meaning::Press) {
        let is_echo = |entry: &Entry| matches!(entry.meaning, Meaning::Click | Meaning::Menu);
        draft.remove(DropReason::RepeatsPress, is_echo);
    } else if has_rare_entries {
        draft.remove(DropReason::NotMouse, |entry| entry.meaning == Meaning::Menu);
    }
}

/// A button that is down from the first sample on was pressed before the session.
fn follow_held_buttons(entries: &mut [Entry]) {
    let mut samples = entries.iter_mut().filter(|entry| entry.meaning == Meaning::Move);
    let mut held = samples.next().and_then(|first| first.button);
    for sample in samples {
        match (held, sample.button) {
            (None, Some(button)) => (sample.meaning, held) = (Meaning::Press, Some(button)),
            (Some(button), now) if now != held => {
                (sample.meaning, sample.button, held) = (Meaning::Release, Some(button), None);
            }
            _ => {}
        }
    }
}

fn find_right_clicks(entries: &mut [Entry], unit: TimeUnit) {
    let (mut press, mut release, mut opened_menu) = (None, None, false);
    for at in 0..entries.len() {
        match entries[at].meaning {
            Meaning::Press => (press, release, opened_menu) = (Some(at), None, false),
            Meaning::Release if release.is_none() => release = Some(at),
            Meaning::Click => press = None,
            Meaning::Menu => {
                let since = |last: usize| (entries[at].time - entries[last].time) * unit.in_ms();
                opened_menu = press.is_some() && release.is_none_or(|last| since(last) <= MENU_MS);
            }
            _ => continue,
        }
        for part in [press, release].into_iter().flatten().filter(|_| opened_menu) {
            entries[part].button.get_or_insert(Button::Right);
        }
    }
}

fn keep_the_mouse(draft: &mut Draft, unit: TimeUnit) {
    let is_other = |entry: &Entry| matches!(entry.meaning, Meaning::Touch | Meaning::Pen);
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
