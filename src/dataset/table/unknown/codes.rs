//! Columns that may say what happened. Unread, they would let clicks vanish, turn left or count
//! twice, and other rows pass for moves.

use super::scene::{Scene, Sign};
use crate::dataset::draft::{Draft, Entry};
use crate::dataset::mapping::{Mapping, Meaning};
use crate::dataset::reading::DropReason;
use crate::dataset::reading::Role::{self, Button, Device, Event, Pressed};
use crate::dataset::table::buttons::{entries, has_releases};
use crate::dataset::table::cell::Cell;
use crate::dataset::table::roles::Roles;
use crate::dataset::table::spare::Spare;
use crate::dataset::table::words::{Word, Words};
use crate::event::Button::Left;

pub(super) const ROLES: [Role; 3] = [Event, Button, Pressed];

/// A column of codes has no more different ones than this.
const FEW_VALUES: usize = 32;
/// A button is seldom held on one spot for more rows than this. A rest is longer.
const CLICK_ROWS: usize = 12;
/// Nor is it held for more than this on average, drags included.
const HELD_ROWS: usize = 30;
/// A row lies off the path if the way to it is so much longer than the way past it, plus so far.
const DETOUR: f64 = 4.0;
const DETOUR_PX: f64 = 50.0;

const EVENTS: Sign = ("seems to say what happened", &[Event]);
const BUTTONS: Sign = ("seems to say which button was pressed", &[Button]);
const DEVICES: Sign = ("seems to say whether a row is a mouse's or a finger's", &[Device]);
const WAY: Sign = ("seems to say whether a button went down or up, or which", &[Pressed, Button]);
const HELD: Sign = ("seems to say when a button is held", &[Pressed, Button, Event]);
const CLICKS: Sign = ("seems to say what the buttons did", &[Event, Pressed]);
const STRAYS: Sign = ("marks rows that leave the path, and so may be no moves", &[Event]);

/// An empty name for one of these roles says that no other column tells of the buttons.
fn is_passed(mapping: &Mapping) -> bool {
    ROLES.into_iter().any(|role| mapping.lacks(role))
}

/// What a column's different values say by themselves.
pub(super) fn of_words<'a>(
    values: impl Iterator<Item = &'a [u8]>,
    roles: &Roles,
    mapping: &Mapping,
) -> Option<Sign> {
    let (mut words, mut has_blanks) = (Words::new(mapping), false);
    let filled = values.filter(|value| {
        has_blanks |= Cell::of(value).is_missing();
        !Cell::of(value).is_missing()
    });
    let all: Vec<Word> = filled.map(|value| words.read(value)).collect();
    let means = |meaning| all.iter().any(|word| word.event == Some(meaning));
    let is_open = |role| !roles.has(role) && !mapping.lacks(role);
    let names_devices = all.iter().any(|word| word.is_other_device)
        && all.iter().all(|word| word.is_other_device || word.is_mouse);
    // `up` and `down`, or `left` and `right`, may be directions, so more must be among the words.
    let names_events = means(Meaning::Move) && all.len() > 1 || means(Meaning::Click) && has_blanks;
    let names_buttons = all.iter().any(|word| word.is_none)
        && all.iter().any(|word| !word.is_none)
        && all.iter().all(|word| word.button.is_some() || word.is_wheel);
    match () {
        () if names_devices && is_open(Device) => Some(DEVICES),
        () if is_passed(mapping) => None,
        () if names_events && mapping.column(Event).is_none() => Some(EVENTS),
        () if names_buttons && is_open(Button) => Some(BUTTONS),
        () => None,
    }
}

/// The same, unless the table shows that the words are about something else.
pub(super) fn by_words(spare: &Spare, scene: &Scene) -> Option<Sign> {
    let Scene { drafts, roles, mapping, .. } = *scene;
    let values = spare.values.iter().map(Vec::as_slice);
    let sign = (values.len() <= FEW_VALUES).then(|| of_words(values, roles, mapping))??;
    // A task may be called `drag`. Rows without a position, such as a leave, are gone by now.
    let has_lost_rows = drafts.iter().any(|it| it.dropped.count(DropReason::NoPosition) > 0);
    let varies = || {
        has_lost_rows && spare.changes.len() > drafts.len()
            || !drafts.iter().all(|draft| spare.holds_still(draft))
    };
    let is_told = || roles.has(Event) && entries(drafts).any(Entry::is_press);
    (sign == DEVICES || varies() && (sign != EVENTS || !is_told())).then_some(sign)
}

/// What the rows on which its values stand say of them.
pub(super) fn by_rows(spare: &Spare, scene: &Scene) -> Option<Sign> {
    let Scene { drafts, roles, mapping, .. } = *scene;
    if !(2..=FEW_VALUES).contains(&spare.values.len())
        || is_passed(mapping)
        || !scene.are_words_known
    {
        return None;
    }
    let mut words = Words::new(mapping);
    let codes = Code::all(drafts, spare, |value| words.read(value));
    let has_clicks = codes.iter().any(|code| code.presses > 0);
    let is_open = |role| !roles.has(role);
    let are_buttons = is_open(Button) && names_buttons(&codes);
    let are_codes = 2 * codes.len() <= spare.rows;
    match () {
        () if are_buttons && !codes.iter().any(|code| code.is_number) => Some(BUTTONS),
        () if has_clicks && is_open(Pressed) && alternates(drafts, spare, &codes) => Some(WAY),
        () if are_buttons => Some(BUTTONS),
        () if !has_clicks && is_open(Pressed) && is_held_briefly(&codes) => Some(HELD),
        () if !are_codes => None,
        () if !has_clicks && is_open(Pressed) && marks_stops(&codes) => Some(CLICKS),
        () if !is_open(Event) => None,
        () if codes.iter().any(|code| 2 * code.detours > code.runs) => Some(STRAYS),
        () if !has_clicks && is_open(Pressed) && marks_single_rows(&codes) => Some(CLICKS),
        () => None,
    }
}

/// The rows on which a column holds one of its values.
struct Code {
    word: Word,
    is_blank: bool,
    is_number: bool,
    rows: usize,
    presses: usize,
    /// The rows that repeat the position before them.
    stops: usize,
    /// Its runs of rows that begin within a session, and its runs that lie off the path.
    runs: usize,
    detours: usize,
}

impl Code {
    fn all(drafts: &[Draft], spare: &Spare, mut read: impl FnMut(&[u8]) -> Word) -> Vec<Self> {
        let new = |value: &Vec<u8>| {
            let (word, is_blank) = (read(value), Cell::of(value).is_missing());
            let is_number = value.first().is_some_and(u8::is_ascii_digit);
            Self { word, is_blank, is_number, rows: 0, presses: 0, stops: 0, runs: 0, detours: 0 }
        };
        let mut codes: Vec<_> = spare.values.iter().map(new).collect();
        for draft in drafts {
            // The row before this one, and those before and at the start of its run.
            let (mut last, mut start) = (None::<(usize, &Entry)>, None::<[&Entry; 2]>);
            let path = draft.entries.iter().filter(|entry| entry.has_position());
            for entry in path.clone() {
                let code = spare.code(entry);
                codes[code].rows += 1;
                codes[code].presses += usize::from(entry.is_press());
                let Some((last_code, before)) = last.replace((code, entry)) else { continue };
                codes[code].stops += usize::from(entry.distance(before) == 0.0);
                if code == last_code {
                    continue;
                }
                codes[code].runs += 1;
                if let Some([outside, first]) = start.replace([before, entry]) {
                    let away = outside.distance(first).min(before.distance(entry));
                    codes[last_code].detours +=
                        usize::from(is_detour(away, outside.distance(entry)));
                }
            }
            // The first and the last row have the path on one side only.
            let ends = [path.clone().take(3).collect::<Vec<_>>(), path.rev().take(3).collect()];
            for end in ends {
                if let [end, next, further] = end[..]
                    && spare.code(end) != spare.code(next)
                {
                    let is_off = is_detour(end.distance(next), next.distance(further));
                    codes[spare.code(end)].detours += usize::from(is_off);
                }
            }
        }
        codes
    }
}

fn is_detour(way_to_it: f64, way_past_it: f64) -> bool {
    way_to_it > DETOUR * way_past_it + DETOUR_PX
}

fn total<'a>(codes: impl IntoIterator<Item = &'a Code>, count: fn(&Code) -> usize) -> usize {
    codes.into_iter().map(count).sum()
}

/// Whether its two values take turns from click to click. A label that does so, such as the next
/// target, has its value on the row before the click too.
fn alternates(drafts: &[Draft], spare: &Spare, codes: &[Code]) -> bool {
    if codes.iter().filter(|code| code.presses > 0).count() != 2 || has_releases(drafts) {
        return false;
    }
    let clicks = entries(drafts).zip(entries(drafts).skip(1)).filter(|(_, entry)| entry.is_press());
    let codes: Vec<_> = clicks.map(|(before, it)| [spare.code(before), spare.code(it)]).collect();
    let turns = codes.windows(2).filter(|pair| pair[0][1] != pair[1][1]).count();
    let sudden = codes.iter().filter(|[before, own]| before != own).count();
    turns > 0 && (turns + 1) * 10 >= codes.len() * 9 && (sudden * 2 + 1) >= codes.len().max(3)
}

/// Whether every click has a button's name, and some have another than the left one's. The side
/// that a target is on has the same words, but on the moves too.
fn names_buttons(codes: &[Code]) -> bool {
    let clicked: Vec<_> = codes.iter().filter(|code| code.presses > 0).collect();
    let others = total(codes, |code| code.rows - code.presses);
    let is_another = |code: &&Code| {
        let is_named =
            code.word.is_wheel || code.word.button.flatten().is_some_and(|it| it != Left);
        let is_rare = (code.rows - code.presses).saturating_sub(code.presses) * 10 <= others;
        is_named && is_rare && (!code.is_number || clicked.len() > 1)
    };
    clicked.iter().all(|code| code.word.button.is_some() || code.word.is_wheel)
        && clicked.iter().any(is_another)
}

/// Whether it says yes or no, and yes only now and then, for about as long as a click.
fn is_held_briefly(codes: &[Code]) -> bool {
    let down = || codes.iter().filter(|code| code.word.held.flatten().is_some());
    let (all, rows, runs) =
        (total(codes, |it| it.rows), total(down(), |it| it.rows), total(down(), |it| it.runs));
    let lets_go = codes.iter().any(|code| code.word.held == Some(None) && code.runs > 0);
    codes.iter().all(|code| code.word.held.is_some())
        && lets_go
        && (1..=runs * HELD_ROWS).contains(&rows)
        && 3 * rows < all
        && 4 * runs <= all
}

/// Whether some of its values come briefly, and on rows that repeat a position more often than
/// chance would have it. A press or a release is written where the last move ended.
fn marks_stops(codes: &[Code]) -> bool {
    let all = total(codes, |code| code.rows);
    let (marked, others): (Vec<_>, Vec<_>) = codes.iter().partition(|it| {
        it.rows * 3 <= all && it.stops * 4 >= it.rows * 3 && it.rows <= it.runs * CLICK_ROWS
    });
    let (rows, stops) = (total(others.clone(), |it| it.rows), total(others, |it| it.stops));
    ((stops + 1) as f64 / (rows + 2) as f64).powf(total(marked, |it| it.runs) as f64) < 0.05
}

/// Whether one code stands on most rows, and two others time and again on single ones, as those of
/// moves, presses and releases do.
fn marks_single_rows(codes: &[Code]) -> bool {
    let all = total(codes, |code| code.rows);
    codes.iter().any(|code| !code.is_blank && 2 * code.rows > all)
        && codes.iter().filter(|code| code.runs > 1 && code.rows == code.runs).count() >= 2
}
