//! What the event, button and device columns say.

use super::cell::{Cell, same};
use super::fields::Fields;
use super::schema::{BUTTONS, EVENTS, Field, HELD, OTHER_DEVICES, WHEEL, look_up, plain};
use crate::dataset::error::{Cause, shorten};
use crate::dataset::mapping::{Mapping, Meaning};
use crate::event::Button;

pub(super) const UNKNOWN_EVENT: &str = "is not a known event; say what it means with \
                                        --event-word WORD=MEANING, or choose another --event-column";
const UNKNOWN_BUTTON: &str = "is not a known button; use Left, Right or Middle";

const UNKNOWN_HELD: &str = "does not say which button is held; name the column that says what \
                            happened with --event-column, or pass it over with --button-column ''";

/// A column holds a handful of different words. Beyond this many, they are looked up each time.
const REMEMBERED: usize = 32;

/// What a button cell holds.
#[derive(Clone, Copy, PartialEq)]
enum Control {
    Button(Button),
    /// The DOM's number for the wheel, and most other systems' for the left button.
    One,
    Unsaid,
    Wheel,
    Unknown,
}

#[derive(Default)]
pub(super) struct Words {
    mapped: Vec<(String, Meaning)>,
    events: Vec<(Vec<u8>, Option<Meaning>)>,
    buttons: Vec<(Vec<u8>, Control)>,
    held: Vec<(Vec<u8>, Option<Option<Button>>)>,
    devices: Vec<(Vec<u8>, bool)>,
    pressed_left: bool,
    pressed_one: bool,
}

impl Words {
    pub fn new(mapping: &Mapping) -> Self {
        let mapped = mapping.words.iter().map(|(word, &meaning)| (word.to_lowercase(), meaning));
        Self { mapped: mapped.collect(), ..Self::default() }
    }

    /// Without an event column, each row is a move, and the button column says what is held.
    #[inline(always)]
    pub fn what_happened(
        &mut self,
        event: Cell,
        button: Cell,
        fields: &Fields,
    ) -> Result<(Meaning, Option<Button>), Cause> {
        let bad_event = |problem| Err(event.rejected(fields.name(Field::Event), problem));
        let bad_button = |problem| button.rejected(fields.name(Field::Button), problem);
        let control = self.button(button);
        if control == Control::Wheel {
            return Ok((Meaning::Wheel, None));
        }
        if fields.column(Field::Event).is_none() {
            let read = |text: &str| look_up(&HELD, &button_word(text));
            let held = remembered(&mut self.held, button, read);
            return Ok((Meaning::Move, held.ok_or_else(|| bad_button(UNKNOWN_HELD))?));
        }
        let meaning = match self.event(event) {
            Some(meaning @ (Meaning::Press | Meaning::Release | Meaning::Click)) => meaning,
            Some(meaning) => return Ok((meaning, None)),
            None if event == Cell::Empty => return bad_event("does not say what happened"),
            None => return bad_event(UNKNOWN_EVENT),
        };
        self.pressed_left |= control == Control::Button(Button::Left);
        self.pressed_one |= control == Control::One;
        match control {
            Control::Button(button) => Ok((meaning, Some(button))),
            Control::One => Ok((meaning, Some(Button::Middle))),
            Control::Unsaid => Ok((meaning, None)),
            _ => Err(bad_button(UNKNOWN_BUTTON)),
        }
    }

    #[inline(always)]
    pub fn is_other_device(&mut self, cell: Cell) -> bool {
        let is_other = |text: &str| OTHER_DEVICES.contains(&&*plain(text));
        cell != Cell::Empty && remembered(&mut self.devices, cell, is_other)
    }

    /// Refuses a button column whose numbers could be read in two ways.
    pub fn finish(self, fields: &Fields) -> Result<(), Cause> {
        let holds = |word: &[u8]| self.held.iter().any(|(held, _)| held.starts_with(word));
        let has_gaps = self.held.iter().any(|(held, _)| held.is_empty() || held.starts_with(b"-"));
        let column = shorten(fields.name(Field::Button), 60);
        let doubt = if self.pressed_one && !self.pressed_left {
            "has presses of button 1 and none of 0, and 1 is the wheel in a browser but the left \
             button elsewhere"
        } else if plain(&column) == "button" && has_gaps && holds(b"0") {
            "has zeros beside other cells for no button, and 0 may be the left button or none"
        } else {
            return Ok(());
        };
        Err(fields.ignored(format!(
            "column `{column}` {doubt}. Write Left, Right and Middle, or pass it over with \
             --button-column ''"
        )))
    }

    #[inline(always)]
    pub fn event(&mut self, cell: Cell) -> Option<Meaning> {
        remembered(&mut self.events, cell, |text| {
            let typed = text.trim().to_lowercase();
            let mapped = self.mapped.iter().find(|(word, _)| *word == typed);
            let word = plain(text);
            let bare = word.strip_prefix("mouse").or(word.strip_prefix("pointer")).unwrap_or(&word);
            mapped.map(|&(_, meaning)| meaning).or_else(|| look_up(&EVENTS, bare))
        })
    }

    #[inline(always)]
    fn button(&mut self, cell: Cell) -> Control {
        remembered(&mut self.buttons, cell, |text| match &*button_word(text) {
            "" | "na" | "nan" => Control::Unsaid,
            "1" => Control::One,
            word if WHEEL.contains(&word) => Control::Wheel,
            word => look_up(&BUTTONS, word).map_or(Control::Unknown, Control::Button),
        })
    }
}

fn button_word(text: &str) -> String {
    // Data frames write a column of whole numbers with gaps as `2.0`.
    let text = text.trim();
    let word = plain(text.strip_suffix(".0").or(text.strip_suffix(",0")).unwrap_or(text));
    // Pointer events give -1 where no button changed.
    if text.starts_with('-') { "none".into() } else { word.trim_start_matches("button").into() }
}

#[inline(always)]
fn remembered<T: Copy>(seen: &mut Vec<(Vec<u8>, T)>, cell: Cell, read: impl Fn(&str) -> T) -> T {
    let mut buffer = String::new();
    let bytes = cell.as_bytes(&mut buffer);
    let known = seen.iter().find(|(word, _)| same(word, bytes)).map(|&(_, value)| value);
    known.unwrap_or_else(|| learn(seen, bytes, read))
}

#[cold]
fn learn<T: Copy>(seen: &mut Vec<(Vec<u8>, T)>, word: &[u8], read: impl Fn(&str) -> T) -> T {
    let value = read(&String::from_utf8_lossy(word));
    if seen.len() < REMEMBERED {
        seen.push((word.to_vec(), value));
    }
    value
}
