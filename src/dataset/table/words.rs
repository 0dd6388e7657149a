//! What the words in the event, button and device columns mean.

use super::cell::same;
use super::schema::{BUTTONS, EVENTS, HELD, MICE, OTHER_DEVICES, WHEEL, look_up, plain};
use crate::dataset::mapping::{Mapping, Meaning};
use crate::event::Button;

/// A table holds a handful of different words. Beyond this many, they are looked up each time.
const REMEMBERED: usize = 64;

/// What a word means in each column that it could stand in, where it is understood there.
#[derive(Clone, Copy)]
pub(super) struct Word {
    pub event: Option<Meaning>,
    /// The button that it names, if any.
    pub button: Option<Option<Button>>,
    /// The button that it says is down, if any.
    pub held: Option<Option<Button>>,
    /// The DOM's number for the wheel, and most other systems' for the left button.
    pub is_one: bool,
    /// Whether it says in so many words that no button is meant.
    pub is_none: bool,
    pub is_wheel: bool,
    pub is_mouse: bool,
    pub is_other_device: bool,
}

pub(super) struct Words<'m> {
    mapping: &'m Mapping,
    seen: Vec<(Vec<u8>, Word)>,
}

impl<'m> Words<'m> {
    pub fn new(mapping: &'m Mapping) -> Self {
        Self { mapping, seen: Vec::new() }
    }

    #[inline(always)]
    pub fn read(&mut self, bytes: &[u8]) -> Word {
        for (word, known) in &self.seen {
            if same(word, bytes) {
                return *known;
            }
        }
        self.learn(bytes)
    }

    #[cold]
    fn learn(&mut self, bytes: &[u8]) -> Word {
        let text = String::from_utf8_lossy(bytes).trim().to_lowercase();
        let mapped = self.mapping.words.iter().find(|(word, _)| word.to_lowercase() == text);
        // Data frames write a column of whole numbers with gaps as `2.0`.
        let word = plain(text.strip_suffix(".0").or(text.strip_suffix(",0")).unwrap_or(&text));
        let bare = word.strip_prefix("mouse").or(word.strip_prefix("pointer")).unwrap_or(&word);
        let event = mapped.map(|(_, &meaning)| meaning).or_else(|| look_up(&EVENTS, bare));
        // Pointer events give -1 where no button changed.
        let button = match &*word {
            _ if text.starts_with('-') => "none",
            "nobutton" => "none",
            _ => bare.trim_start_matches("button").trim_end_matches("button"),
        };
        let told = self.mapping.buttons.iter().find(|(word, _)| word.to_lowercase() == text);
        let told = told.map(|(_, meaning)| meaning.to_string());
        let said = told.as_deref().unwrap_or(button);
        let word = Word {
            event,
            button: if told.is_some() && said == "none" {
                Some(None)
            } else {
                look_up(&BUTTONS, said)
            },
            held: match event {
                Some(Meaning::Press) => Some(Some(Button::Left)),
                Some(Meaning::Release) => Some(None),
                _ => look_up(&HELD, said),
            },
            is_one: said == "1",
            is_none: said == "none",
            is_wheel: WHEEL.contains(&said),
            is_mouse: MICE.contains(&&*word),
            is_other_device: OTHER_DEVICES.contains(&&*word),
        };
        if self.seen.len() < REMEMBERED {
            self.seen.push((bytes.to_vec(), word));
        }
        word
    }
}
