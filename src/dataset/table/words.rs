//! What the event and button columns say.

use super::cell::{Cell, same};
use super::mapping::{Mapping, Meaning};
use super::schema::{BUTTONS, EVENTS, WHEEL, look_up, plain};
use crate::event::Button;

pub(super) const UNKNOWN_EVENT: &str = "is not a known event; say what it means with \
                                        --event-word WORD=MEANING, or choose another --event-column";
pub(super) const UNKNOWN_BUTTON: &str = "is not a known button; use Left, Right or Middle";

/// A column holds a handful of different words. Beyond this many, they are looked up each time.
const REMEMBERED: usize = 32;

/// What a button cell holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Control {
    Button(Button),
    Wheel,
    Unknown,
}

pub(super) struct Words {
    mapped: Vec<(String, Meaning)>,
    events: Vec<(Vec<u8>, Option<Meaning>)>,
    buttons: Vec<(Vec<u8>, Control)>,
}

impl Words {
    pub fn new(mapping: &Mapping) -> Self {
        let mapped = mapping.words.iter().map(|(word, &meaning)| (word.to_lowercase(), meaning));
        Self { mapped: mapped.collect(), events: Vec::new(), buttons: Vec::new() }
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
    pub fn button(&mut self, cell: Cell) -> Control {
        remembered(&mut self.buttons, cell, |text| {
            // Data frames write a column of whole numbers with gaps as `2.0`.
            let word = plain(text.trim().strip_suffix(".0").unwrap_or(text));
            match look_up(&BUTTONS, word.strip_prefix("button").unwrap_or(&word)) {
                Some(button) => Control::Button(button),
                None if WHEEL.contains(&word.as_str()) => Control::Wheel,
                None => Control::Unknown,
            }
        })
    }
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
