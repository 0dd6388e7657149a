//! One sample's cells, read as a time, a position and what happened.

use super::buttons::unclear_numbers;
use super::cell::Cell;
use super::clock;
use super::number::{Numbers, Quantity};
use super::roles::{Places, Roles};
use super::source::Row;
use super::words::Words;
use crate::dataset::draft::Entry;
use crate::dataset::dropped::{DropReason, Dropped};
use crate::dataset::error::{Cause, Result};
use crate::dataset::mapping::Meaning::{self, Click, Ignore, Menu, Move, Press, Release, Touch};
use crate::dataset::reading::Format;
use crate::event::Button;

const UNKNOWN_EVENT: &str = "is not a known event; say what it means with --event-word \
                             WORD=MEANING, or choose another --event-column";
const UNKNOWN_BUTTON: &str = "is not a known button; use Left, Right or Middle";
const ONE: &str = "has presses of button 1 and none of 0, and 1 is the wheel in a browser but the \
                   left button elsewhere";

pub(super) struct Samples<'r> {
    roles: &'r Roles,
    pub numbers: Numbers<'r>,
    pub words: Words<'r>,
    pub stray: Dropped,
    /// Whether the times are dates, once one has been read.
    dated: Option<bool>,
    pressed_left: bool,
    pressed_one: bool,
}

impl<'r> Samples<'r> {
    pub fn new(roles: &'r Roles, numbers: Numbers<'r>, words: Words<'r>) -> Self {
        let (stray, dated, pressed_left, pressed_one) = Default::default();
        Self { roles, numbers, words, stray, dated, pressed_left, pressed_one }
    }

    /// Fills `entry`, and says so, unless the row is empty or another device's. Returned inside a
    /// `Result`, an entry would go through memory, which takes a sixth of a row's time.
    #[inline(always)]
    pub fn read<'a>(
        &mut self,
        line: u64,
        places: &Places,
        cell: impl Row<'a>,
        entry: &mut Entry,
    ) -> Result<bool, Cause> {
        let Self { roles, numbers, words, .. } = self;
        let [Some(time), Some(x), Some(y), event, button, .., width, _, device] = *places else {
            unreachable!("a table without a time and a position has been refused");
        };
        let reject = |at: usize, problem| cell(at).rejected(&roles.header[at], problem);
        let is_empty = |at| matches!(cell(at), Cell::Empty);
        if is_empty(time) && is_empty(x) && is_empty(y) && event.is_none_or(is_empty) {
            self.stray.add(DropReason::Empty, 1);
            return Ok(false);
        } else if device.is_some_and(|at| words.read(&cell.bytes(at)).is_other_device) {
            self.stray.add(DropReason::OtherDevice, 1);
            return Ok(false);
        }

        let mut values = [clock::date(cell(time)), None, None, None];
        let is_date = values[0].is_some();
        if !is_date {
            values[0] = numbers.read(cell, time, Quantity::Time, line)?;
        }
        if values[0].is_some() && *self.dated.get_or_insert(is_date) != is_date {
            return Err(reject(time, "mixes dates with plain numbers"));
        }

        let word = button.map(|at| (at, words.read(&cell.bytes(at))));
        let meaning = match event {
            _ if word.is_some_and(|(_, word)| word.is_wheel) => Meaning::Wheel,
            Some(at) => {
                words.read(&cell.bytes(at)).event.ok_or_else(|| reject(at, UNKNOWN_EVENT))?
            }
            None => Move,
        };
        let button = match (meaning, word) {
            (Press | Release | Click, Some((at, word))) => {
                self.pressed_left |= word.button == Some(Some(Button::Left));
                self.pressed_one |= word.is_one;
                word.button.ok_or_else(|| reject(at, UNKNOWN_BUTTON))?
            }
            (_, Some((_, word))) if event.is_none() && !word.is_one => word.button.flatten(),
            _ => None,
        };

        // Rows about something else may hold anything where the position would be.
        if !matches!(meaning, Ignore | Touch | Menu) {
            values[1] = numbers.read(cell, x, Quantity::Length, line)?;
            values[2] = numbers.read(cell, y, Quantity::Length, line)?;
            if let Some(at) = width {
                values[3] = numbers.read(cell, at, Quantity::Length, line)?;
            }
        }
        // evtrack writes zeros for an event without a position, such as a click by the keyboard.
        if roles.format == Format::Evtrack && (values[1], values[2]) == (Some(0.0), Some(0.0)) {
            values[1] = None;
        }
        *entry = Entry { button, ..Entry::new(meaning, line, values) };
        Ok(true)
    }

    /// Refuses numbers that could be read in two ways. Gives the rows that were dropped, and
    /// whether the times are dates.
    pub fn finish(self) -> Result<(Dropped, bool)> {
        if self.pressed_one && !self.pressed_left {
            return Err(unclear_numbers(self.roles, ONE).into());
        }
        self.numbers.finish().map(|()| (self.stray, self.dated == Some(true)))
    }
}
