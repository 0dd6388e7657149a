//! Columns beside the event column that tell of the buttons. Unread, they would let clicks vanish,
//! turn left, or count twice.

use std::collections::HashSet;

use super::cell::Cell;
use super::roles::Roles;
use super::schema::{BUTTON_HINTS, EVENT_HINTS, plain};
use super::spare::Spare;
use super::words::Words;
use crate::dataset::draft::{Draft, Entry};
use crate::dataset::error::{Cause, Result, shorten};
use crate::dataset::mapping::{Mapping, Meaning};
use crate::dataset::reading::Role;
use crate::event::Button;

/// A column of codes has no more different ones than this.
const FEW_VALUES: usize = 16;
/// A button is seldom held on one spot for more rows than this. A rest is longer.
const CLICK_ROWS: usize = 12;

const UNKNOWN_HELD: &str = "does not say whether a button is down; say what it means with \
                            --event-word WORD=MEANING, name the column that says what happened \
                            with --event-column, or pass it over with --pressed-column ''";
const ZERO: &str =
    "has zeros beside other cells for no button, and 0 may be the left button or none";

/// Reads the column that says whether a button is down, and says whether it did tell anything.
/// On the rows of clicks, it says which way the button went. In a table without clicks, it says
/// on every row which button is held, or it is blank but where one goes down or up.
pub(super) fn read(
    drafts: &mut [Draft],
    spare: &Spare,
    roles: &Roles,
    mapping: &Mapping,
) -> Result<bool> {
    let (name, mut words) = (roles.name(Role::Pressed), Words::new(mapping));
    let is_chosen = mapping.column(Role::Pressed).is_some();
    let is_certain = is_chosen || !roles.has(Role::Event);
    let has_clicks = entries(drafts).any(Entry::is_press);
    let is_told = |it: &Entry| if has_clicks { it.is_press() } else { it.meaning == Meaning::Move };
    let [mut blanks, mut ups, mut downs] = [0; 3];
    for entry in entries(drafts).filter(|entry| is_told(entry)) {
        let cell = Cell::of(spare.value(entry));
        match words.read(spare.value(entry)).held {
            Some(Some(_)) => downs += 1,
            Some(None) if cell.is_missing() => blanks += 1,
            Some(None) => ups += 1,
            None if !is_certain => return Ok(false),
            None => return Err(cell.rejected(name, UNKNOWN_HELD).on_line(entry.line.into())),
        }
    }
    let is_button = roles.column(Role::Button) == Some(spare.column);
    let holds = |start: u8| spare.values.iter().any(|value| value.first() == Some(&start));
    if is_button && plain(name) == "button" && holds(b'0') && (blanks > 0 || holds(b'-')) {
        return Err(unclear_numbers(roles, ZERO).into());
    } else if is_chosen && downs > 1 && ups + blanks == 0 {
        let problem =
            "never says that a button is up. Say which of its values do with --event-word";
        return Err(roles.ask(format!("column `{name}` {problem} WORD=release")).into());
    } else if has_releases(drafts) || !is_certain && (downs == 0 || ups + blanks == 0) {
        return Ok(false);
    }
    let marks_changes = blanks > ups + downs && (1..=downs + 1).contains(&ups);
    for entry in drafts.iter_mut().flat_map(|draft| &mut draft.entries).filter(|it| is_told(it)) {
        let (value, named) = (spare.value(entry), entry.button.filter(|_| !is_button));
        let held = words.read(value).held.flatten();
        // `true` and `1` leave it to the button column to say which.
        entry.button = held.map(|held| named.filter(|_| held == Button::Left).unwrap_or(held));
        if has_clicks || marks_changes && !Cell::of(value).is_missing() {
            entry.meaning = if held.is_some() { Meaning::Press } else { Meaning::Release };
            entry.button = entry.button.or(named);
        }
    }
    Ok(true)
}

pub(super) fn unclear_numbers(roles: &Roles, doubt: &str) -> Cause {
    let column = shorten(roles.name(Role::Button), 60);
    let advice = "Write Left, Right and Middle, or pass it over with --button-column ''";
    roles.ask(format!("column `{column}` {doubt}. {advice}"))
}

/// Asks about an unread column that seems to tell of the buttons. The drafts are in time order.
pub(super) fn check(drafts: &[Draft], spare: &Spare, roles: &Roles, to: &Mapping) -> Result<()> {
    if !(2..=2 * FEW_VALUES).contains(&spare.values.len()) {
        return Ok(());
    }
    let (name, is_open) = (&roles.header[spare.column], |role| to.column(role).is_none());
    let is_coded = spare.values.len() <= FEW_VALUES.min(spare.rows / 2);
    let is_named = |hints: &[&str]| is_coded && hints.iter().any(|hint| plain(name).contains(hint));
    let ask = |what, read, pass| {
        let (name, pass) = (shorten(name, 60), format!("pass it over with --{pass}-column ''"));
        let problem =
            format!("column `{name}` seems to say {what}. Read it with {read}, or {pass}");
        Err(roles.ask(problem).into())
    };
    let at_presses = entries(drafts).filter(|it| it.is_press()).map(|entry| spare.code(entry));
    let pass = if roles.has(Role::Event) { Role::Button } else { Role::Event };
    let is_hinted = pass == Role::Event && (is_named(&EVENT_HINTS) || is_named(&BUTTON_HINTS));
    match at_presses.collect::<HashSet<_>>().len() {
        2.. if is_open(Role::Button) && !roles.has(Role::Button) && is_named(&BUTTON_HINTS) => {
            ask("which button was pressed", "--button-column", Role::Button)
        }
        2 if is_open(Role::Pressed) && !has_releases(drafts) && alternates(drafts, spare) => {
            ask("whether a button went down or up", "--pressed-column", Role::Pressed)
        }
        1.. => Ok(()),
        _ if ![Role::Event, Role::Button, Role::Pressed].into_iter().all(is_open) => Ok(()),
        _ if drafts.iter().all(|draft| spare.holds_still(draft)) => Ok(()),
        _ if holds_event_words(spare, to) => ask("what happened", "--event-column", pass),
        _ if !roles.has(Role::Pressed) && (is_hinted || is_coded && marks_stops(drafts, spare)) => {
            let read = "--event-column, or with --pressed-column if it says whether one is down";
            ask("what the buttons did", read, pass)
        }
        _ => Ok(()),
    }
}

/// `up` and `down` alone may be directions, so a move or a click must be among the words.
fn holds_event_words(spare: &Spare, mapping: &Mapping) -> bool {
    let mut words = Words::new(mapping);
    spare.values.iter().filter_map(|value| words.read(value).event).any(|meaning| {
        meaning == Meaning::Move || meaning == Meaning::Click && spare.values.contains(&Vec::new())
    })
}

/// Whether its two values take turns from click to click. A label that does so, such as the next
/// target, has its value on the row before the click too.
fn alternates(drafts: &[Draft], spare: &Spare) -> bool {
    let clicks = steps(drafts).filter(|(_, entry)| entry.is_press());
    let codes: Vec<_> = clicks.map(|(before, it)| [spare.code(before), spare.code(it)]).collect();
    let turns = codes.windows(2).filter(|pair| pair[0][1] != pair[1][1]).count();
    let sudden = codes.iter().filter(|[before, own]| before != own).count();
    turns > 0 && (turns + 1) * 10 >= codes.len() * 9 && (sudden * 2 + 1) >= codes.len().max(3)
}

/// Whether some of its values come briefly, and on rows that repeat a position more often than
/// chance would have it. A press or a release is written where the last move ended.
fn marks_stops(drafts: &[Draft], spare: &Spare) -> bool {
    // For each value: its rows, those that repeat a position, and its runs of rows.
    let mut counts = vec![[0; 3]; spare.values.len()];
    for (before, entry) in steps(drafts) {
        let [rows, stops, runs] = &mut counts[spare.code(entry)];
        *rows += 1;
        *stops += usize::from(entry.has_position() && entry.distance(before) == 0.0);
        *runs += usize::from(spare.code(entry) != spare.code(before));
    }
    let sum = |counts: &[[usize; 3]]| [0, 1, 2].map(|at| counts.iter().map(|it| it[at]).sum());
    let [all, ..]: [usize; 3] = sum(&counts);
    let (marked, others): (Vec<_>, Vec<_>) = counts.iter().partition(|&&[rows, stops, runs]| {
        rows * 3 <= all && stops * 4 >= rows * 3 && rows <= runs * CLICK_ROWS
    });
    let ([.., runs], [rows, stops, _]) = (sum(&marked), sum(&others));
    ((stops + 1) as f64 / (rows + 2) as f64).powf(runs as f64) < 0.05
}

fn entries(drafts: &[Draft]) -> impl Iterator<Item = &Entry> {
    drafts.iter().flat_map(|draft| &draft.entries)
}

fn steps(drafts: &[Draft]) -> impl Iterator<Item = (&Entry, &Entry)> {
    entries(drafts).zip(entries(drafts).skip(1))
}

fn has_releases(drafts: &[Draft]) -> bool {
    entries(drafts).any(|entry| entry.meaning == Meaning::Release)
}
