//! Presses and releases, from the ways in which sources record buttons.

use super::entry::Entry;
use super::session::Draft;
use crate::dataset::dropped::DropReason;
use crate::dataset::mapping::{Meaning, TimeUnit};
use crate::event::Button;

/// The menu opens on the press, or under Windows on the release. Any later, a key opened it.
const MENU_MS: f64 = 200.0;

/// The draft is in time order.
pub(super) fn settle(draft: &mut Draft, unit: TimeUnit) {
    follow_held_buttons(&mut draft.entries);
    if draft.has_rare_entries {
        find_right_clicks(&mut draft.entries, unit);
    }
    if draft.entries.iter().any(|entry| entry.meaning == Meaning::Press) {
        let is_echo = |entry: &Entry| matches!(entry.meaning, Meaning::Click | Meaning::Menu);
        draft.remove(DropReason::RepeatsPress, is_echo);
    } else if draft.has_rare_entries {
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
