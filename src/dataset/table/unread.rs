//! Spare columns that hold events or buttons. Without them, clicks would vanish or turn left.

use std::collections::HashSet;

use super::cell::Cell;
use super::fields::Fields;
use super::schema::{Field, plain};
use super::spare::Spare;
use super::words::Words;
use crate::dataset::draft::{Draft, Entry};
use crate::dataset::error::{Cause, shorten};
use crate::dataset::mapping::{Mapping, Meaning};

/// A column of codes has no more different ones than this.
const FEW_VALUES: usize = 8;

const EVENT_NAMES: [&str; 5] = ["event", "evt", "click", "pressed", "mousestate"];
const BUTTON_NAMES: [&str; 3] = ["button", "btn", "which"];

pub(super) fn check(
    spare: &Spare,
    fields: &Fields,
    drafts: &[Draft],
    mapping: &Mapping,
) -> Result<(), Cause> {
    let (name, has) = (plain(&fields.header[spare.column]), |field| fields.column(field).is_some());
    let is_coded = (2..=FEW_VALUES.min(spare.rows / 2)).contains(&spare.values.len());
    let is_named = |hints: &[&str]| is_coded && hints.iter().any(|hint| name.contains(hint));
    let advice = if has(Field::Event) {
        let is_press = |entry: &&Entry| matches!(entry.meaning, Meaning::Press | Meaning::Click);
        let presses = drafts.iter().flat_map(|draft| &draft.entries).filter(is_press);
        let differ = || presses.map(|it| spare.code(it.line)).collect::<HashSet<_>>().len() > 1;
        if has(Field::Button) || mapping.button.is_some() || !is_named(&BUTTON_NAMES) || !differ() {
            return Ok(());
        }
        "which button was pressed. Read it with --button-column, or pass it over with \
         --button-column ''"
    } else if mapping.event.is_some() || mapping.button.is_some() {
        return Ok(());
    } else if holds_event_words(spare, mapping) {
        "what happened. Read it with --event-column, or pass it over with --event-column ''"
    } else if !has(Field::Button) && (is_named(&EVENT_NAMES) || is_named(&BUTTON_NAMES)) {
        "what the buttons did. Read it with --event-column, or with --button-column if it says \
         which is held, or pass it over with --event-column ''"
    } else {
        return Ok(());
    };
    let name = shorten(&fields.header[spare.column], 60);
    Err(fields.ignored(format!("column `{name}` seems to say {advice}")))
}

/// `up` and `down` alone may be directions, so a move or a click must be among the words.
fn holds_event_words(spare: &Spare, mapping: &Mapping) -> bool {
    let mut words = Words::new(mapping);
    let few = spare.values.iter().filter(|_| spare.values.len() <= 4 * FEW_VALUES);
    let meanings: Vec<_> = few.filter_map(|value| words.event(Cell::of(value))).collect();
    let has = |meaning| meanings.contains(&meaning);
    spare.values.len() > 1 && has(Meaning::Move)
        || has(Meaning::Click) && spare.values.iter().any(Vec::is_empty)
}
