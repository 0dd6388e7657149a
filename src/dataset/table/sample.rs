//! One sample's cells, read as a time, a position and what happened.

use super::buttons::unclear_numbers;
use super::cell::Cell;
use super::clock;
use super::number::{Numbers, Quantity};
use super::roles::Roles;
use super::schema::Places;
use super::source::Row;
use super::words::Words;
use crate::dataset::draft::Entry;
use crate::dataset::error::{Cause, Open, Result, list, quote};
use crate::dataset::mapping::Meaning::{self, Click, Ignore, Menu, Move, Press, Release, Touch};
use crate::dataset::names::shorten;
use crate::dataset::question::{Question, Sampled, Setting};
use crate::dataset::reading::{DropReason, Dropped, Format, Role};
use crate::event::Button;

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
    /// The words in the event and the button column that mean nothing yet.
    unknown: [Unknown; 2],
}

impl<'r> Samples<'r> {
    pub fn new(roles: &'r Roles, numbers: Numbers<'r>, words: Words<'r>) -> Self {
        let (stray, dated, pressed_left, pressed_one, unknown) = Default::default();
        Self { roles, numbers, words, stray, dated, pressed_left, pressed_one, unknown }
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
        let Self { roles, numbers, words, unknown, .. } = self;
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
            Some(at) => match words.read(&cell.bytes(at)).event {
                Some(meaning) => meaning,
                None => unknown[0].note(cell(at), at, line, Move),
            },
            None => Move,
        };
        let button = match (meaning, word) {
            (Press | Release | Click, Some((at, word))) => {
                self.pressed_left |= word.button == Some(Some(Button::Left));
                self.pressed_one |= word.is_one;
                word.button.unwrap_or_else(|| unknown[1].note(cell(at), at, line, None))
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

    /// Asks what the words mean that were not understood.
    pub fn ask_about_words(&mut self, open: &mut Open) -> Result<()> {
        let [events, buttons] = std::mem::take(&mut self.unknown);
        for (unknown, role, option) in [
            (events, Role::Event, Setting::EventWord),
            (buttons, Role::Button, Setting::ButtonWord),
        ] {
            let Some((at, line, words)) = unknown.0 else { continue };
            let (name, shown) = (&self.roles.header[at], shorten(&self.roles.header[at], 60));
            let mut problem =
                format!("column `{shown}`: {} is not a known {role}", quote(&words.values[0]));
            if words.values.len() > 1 {
                problem += &format!(", nor is {}", list(&words.values[1..]));
            }
            let question = Question::new(problem)
                .about(name, words.values)
                .ask_for("Say what each value means with", &[option])
                .offer("If the column is about something else, give", Setting::IgnoreColumn, name);
            open.step(Err::<(), _>(Cause::from(question).on_line(line)))?;
        }
        Ok(())
    }

    /// Asks about numbers that could be read in two ways. Gives the rows that were dropped, and
    /// whether the times are dates.
    pub fn finish(self, open: &mut Open) -> Result<(Dropped, bool)> {
        if self.pressed_one && !self.pressed_left {
            open.add([unclear_numbers(self.roles, ONE, "1", ["left", "middle"])]);
        }
        open.step(self.numbers.finish())?;
        Ok((self.stray, self.dated == Some(true)))
    }
}

/// The column and the line of the first word that was not understood, and all such words.
#[derive(Default)]
struct Unknown(Option<(usize, u64, Sampled)>);

impl Unknown {
    /// Gives back `stand_in`, with which the reading goes on to find the other questions.
    #[cold]
    fn note<T>(&mut self, word: Cell, column: usize, line: u64, stand_in: T) -> T {
        self.0.get_or_insert_with(|| (column, line, Sampled::default())).2.add(&word.text());
        stand_in
    }
}
