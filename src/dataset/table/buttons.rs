//! The column that says whether a button is down.

use super::cell::Cell;
use super::roles::Roles;
use super::schema::plain;
use super::spare::Spare;
use super::words::Words;
use crate::dataset::draft::{Draft, Entry};
use crate::dataset::error::{Cause, Result};
use crate::dataset::mapping::{Mapping, Meaning};
use crate::dataset::names::shorten;
use crate::dataset::question::{Question, Setting};
use crate::dataset::reading::Role;
use crate::event::Button;

const EVENT: Setting = Setting::Column(Role::Event);
const UNKNOWN_HELD: &str = "does not say whether a button is down";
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
    let ask = |problem| {
        Question::new(problem)
            .about(name, spare.texts())
            .ask_for("Say which values mean `press` and `release` with", &[Setting::EventWord])
            .offer("To pass it over, give", Setting::Column(Role::Pressed), "")
    };
    let [mut blanks, mut ups, mut downs] = [0; 3];
    for entry in entries(drafts).filter(|entry| is_told(entry)) {
        let cell = Cell::of(spare.value(entry));
        match words.read(spare.value(entry)).held {
            Some(Some(_)) => downs += 1,
            Some(None) if cell.is_missing() => blanks += 1,
            Some(None) => ups += 1,
            None if !is_certain => return Ok(false),
            None => {
                let question = ask(cell.rejected(name, UNKNOWN_HELD).to_string())
                    .ask_for("If another column says what happened, name it with", &[EVENT]);
                return Err(Cause::from(question).on_line(entry.line.into()));
            }
        }
    }
    let is_button = roles.column(Role::Button) == Some(spare.column);
    let holds = |start: u8| spare.values.iter().any(|value| value.first() == Some(&start));
    let has_zeros = holds(b'0') && !mapping.buttons.contains_key("0");
    if is_button && plain(name) == "button" && has_zeros && (blanks > 0 || holds(b'-')) {
        return Err(unclear_numbers(roles, ZERO, "0", ["left", "none"]).into());
    } else if is_chosen && downs > 1 && ups + blanks == 0 {
        return Err(ask(format!("column `{name}` never says that a button is up")).into());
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

/// Asks which of two buttons a number in the button column stands for.
pub(super) fn unclear_numbers(roles: &Roles, doubt: &str, number: &str, is: [&str; 2]) -> Question {
    let (name, [one, other]) = (roles.name(Role::Button), is.map(|it| format!("{number}={it}")));
    Question::new(format!("column `{}` {doubt}", shorten(name, 60)))
        .about(name, [number.to_owned()])
        .offer("Say which it is with", Setting::ButtonWord, &one)
        .offer("Or give", Setting::ButtonWord, &other)
        .offer("To pass the column over, give", Setting::Column(Role::Button), "")
}

pub(super) fn entries(drafts: &[Draft]) -> impl Iterator<Item = &Entry> {
    drafts.iter().flat_map(|draft| &draft.entries)
}

pub(super) fn has_releases(drafts: &[Draft]) -> bool {
    entries(drafts).any(|entry| entry.meaning == Meaning::Release)
}
