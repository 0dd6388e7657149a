//! Turning a table's rows into sessions, the same for CSV, Parquet and the page's columns.

use super::cell::Cell;
use super::clock::{self, NOT_A_TIME};
use super::layout::Layout;
use super::mapping::{Mapping, Meaning};
use super::number::Numbers;
use super::schema::Field;
use super::sorter::Sorter;
use super::words::{Control, UNKNOWN_BUTTON, UNKNOWN_EVENT, Words};
use crate::dataset::draft::{Contents, DropReason, Dropped, Row};
use crate::dataset::error::{Cause, Fault};
use crate::dataset::path::DataPath;
use crate::event::Button;

/// Reads a table with one event in each row.
pub(in crate::dataset) struct Rows {
    layout: Layout,
    sorter: Sorter,
    numbers: Numbers,
    words: Words,
    stray: Dropped,
    /// Whether the times are dates, once one has been read.
    dated: Option<bool>,
}

impl Rows {
    pub fn new(layout: Layout, path: &DataPath, mapping: &Mapping, semicolons: bool) -> Self {
        Self {
            sorter: Sorter::new(&layout, path),
            layout,
            numbers: Numbers::new(mapping.decimal, semicolons),
            words: Words::new(mapping),
            stray: Dropped::default(),
            dated: None,
        }
    }

    /// Reads one row. `cell` gives the value in a column.
    #[inline(always)]
    pub fn push<'a>(&mut self, line: u64, cell: impl Fn(usize) -> Cell<'a>) -> Result<(), Fault> {
        self.read(line, cell).map_err(|cause| cause.on_line(line))
    }

    pub fn finish(self) -> Result<Contents, Fault> {
        self.numbers.finish()?;
        let drafts = self.sorter.finish();
        let unit = clock::unit(&self.layout, self.dated == Some(true), &drafts)?;
        let sessions = drafts.into_iter().map(|draft| draft.finish(unit.in_ms()));
        let sessions = sessions.collect::<Result<_, _>>()?;
        Ok(Contents { format: self.layout.format, sessions, stray: self.stray })
    }

    #[inline(always)]
    fn read<'a>(&mut self, line: u64, cell: impl Fn(usize) -> Cell<'a>) -> Result<(), Cause> {
        let get = |field| self.layout.column(field).map_or(Cell::Empty, &cell);
        let [time, x, y, width] =
            [get(Field::Time), get(Field::X), get(Field::Y), get(Field::Width)];
        let [event, button] = [get(Field::Event), get(Field::Button)];
        let [user, session] = [get(Field::User), get(Field::Session)];
        if [time, x, y, event].iter().all(|cell| *cell == Cell::Empty) {
            self.stray.add(DropReason::Empty, 1);
            return Ok(());
        }

        let time = self.time(time, line)?;
        let (meaning, button) = self.what_happened(event, button)?;
        let (numbers, layout) = (&mut self.numbers, &self.layout);
        // Rows about something else may hold anything where the position would be.
        let (x, y, width) = match meaning {
            Meaning::Ignore => (None, None, None),
            _ => (
                numbers.read(x, layout.name(Field::X), line)?,
                numbers.read(y, layout.name(Field::Y), line)?,
                numbers.read(width, layout.name(Field::Width), line)?,
            ),
        };
        let draft = self.sorter.find(&self.layout, user, session)?;
        draft.push(Row { time, meaning, button, x, y, width })
    }

    #[inline(always)]
    fn what_happened(&mut self, event: Cell, button: Cell) -> Result<(Meaning, Button), Cause> {
        let meaning = match self.layout.column(Field::Event) {
            Some(_) => self.words.event(event),
            None => Some(Meaning::Move),
        };
        match (meaning, self.words.button(button)) {
            (_, Control::Wheel) => Ok((Meaning::Wheel, Button::Middle)),
            (None, _) if event == Cell::Empty => {
                Err(event.rejected(self.layout.name(Field::Event), "does not say what happened"))
            }
            (None, _) => Err(event.rejected(self.layout.name(Field::Event), UNKNOWN_EVENT)),
            (Some(meaning), Control::Button(button)) => Ok((meaning, button)),
            (Some(Meaning::Press | Meaning::Release | Meaning::Click), Control::Unknown) => {
                Err(button.rejected(self.layout.name(Field::Button), UNKNOWN_BUTTON))
            }
            (Some(meaning), Control::Unknown) => Ok((meaning, Button::Left)),
        }
    }

    #[inline(always)]
    fn time(&mut self, cell: Cell, line: u64) -> Result<Option<f64>, Cause> {
        let column = self.layout.name(Field::Time);
        let date = match cell {
            Cell::Date(ms) => Some(ms),
            Cell::Text(text) if text.contains(&b':') => clock::parse_date(text),
            _ => None,
        };
        let time = match date {
            Some(_) => date,
            None => self
                .numbers
                .read(cell, column, line)
                .map_err(|_| cell.rejected(column, NOT_A_TIME))?,
        };
        if time.is_some() && *self.dated.get_or_insert(date.is_some()) != date.is_some() {
            return Err(cell.rejected(column, "mixes dates with plain numbers"));
        }
        Ok(time)
    }
}
