//! Turning a table's rows into sessions, the same for CSV, JSON, Parquet and the page's columns.

use super::cell::Cell;
use super::clock::{self, NOT_A_TIME};
use super::fields::Fields;
use super::number::{Numbers, Quantity};
use super::schema::{Field, TOTALS, plain};
use super::sorter::Sorter;
use super::spare::Spare;
use super::words::Words;
use super::{streams, unread};
use crate::dataset::draft::{Contents, Draft, Row};
use crate::dataset::dropped::{DropReason, Dropped};
use crate::dataset::error::{Cause, Fault};
use crate::dataset::format::Format;
use crate::dataset::mapping::{Mapping, Meaning, TimeUnit};
use crate::dataset::path::DataPath;

/// Reads a table with one event in each row.
pub(in crate::dataset) struct Rows<'m> {
    fields: Fields,
    mapping: &'m Mapping,
    sorter: Sorter,
    numbers: Numbers,
    words: Words,
    spares: Vec<Spare>,
    stray: Dropped,
    /// Whether the times are dates, once one has been read.
    dated: Option<bool>,
    /// The lines on which the header comes again.
    pub(super) joins: Vec<u32>,
}

impl<'m> Rows<'m> {
    pub fn new(fields: Fields, path: &DataPath, mapping: &'m Mapping, semicolons: bool) -> Self {
        let fine_times = fields.stated_unit.is_some_and(|unit| unit != TimeUnit::S);
        Self {
            sorter: Sorter::new(&fields, path),
            spares: fields.spare().into_iter().map(Spare::new).collect(),
            fields,
            mapping,
            numbers: Numbers::new(mapping.decimal, semicolons, fine_times),
            words: Words::new(mapping),
            stray: Dropped::default(),
            dated: None,
            joins: Vec::new(),
        }
    }

    /// Whether a spare column's cells are still looked at.
    #[cfg(feature = "parquet")]
    pub fn watches(&self, column: usize) -> bool {
        self.spares.iter().any(|spare| spare.column == column)
    }

    /// Reads one row. `cell` gives the value in a column.
    #[inline(always)]
    pub fn push<'a>(&mut self, line: u64, cell: impl Fn(usize) -> Cell<'a>) -> Result<(), Fault> {
        self.read(line, cell).map_err(|cause| cause.on_line(line))
    }

    pub fn finish(self) -> Result<Contents, Fault> {
        let Self { fields, mapping, spares, mut stray, .. } = self;
        self.numbers.finish()?;
        self.words.finish(&fields)?;
        let is_one_stream = mapping.session.as_deref() == Some("");
        let mut drafts = Vec::new();
        for mut draft in self.sorter.finish(&fields) {
            if !drafts.is_empty() && is_row_of_totals(&draft) {
                stray.add(DropReason::NotMouse, 1);
                continue;
            }
            if !is_one_stream {
                streams::check_columns(&draft, &spares, &fields)?;
            }
            draft.drop_repeats();
            drafts.extend(streams::split_joined(draft, &self.joins));
        }
        for draft in &mut drafts {
            if !is_one_stream {
                streams::check_restarts(draft, &spares, &fields)?;
            }
            label(draft, &spares, &fields);
        }
        spares.iter().try_for_each(|spare| unread::check(spare, &fields, &drafts, mapping))?;
        let dated = self.dated == Some(true);
        if dated {
            drafts.iter_mut().for_each(clock::pass_midnight);
        }
        let unit = clock::unit(&fields, dated, &drafts)?;
        let names_people = fields.column(Field::User).is_some();
        let contents = Contents::new(fields.format, drafts, unit, mapping)?;
        Ok(Contents { stray, names_people, ..contents })
    }

    #[inline(always)]
    fn read<'a>(&mut self, line: u64, cell: impl Fn(usize) -> Cell<'a>) -> Result<(), Cause> {
        let get = |field| self.fields.column(field).map_or(Cell::Empty, &cell);
        let [time, x, y] = [get(Field::Time), get(Field::X), get(Field::Y)];
        let [width, height] = [get(Field::Width), get(Field::Height)];
        let [event, button, device] = [get(Field::Event), get(Field::Button), get(Field::Device)];
        if [time, x, y, event].iter().all(|cell| *cell == Cell::Empty) {
            self.stray.add(DropReason::Empty, 1);
            return Ok(());
        }
        if self.words.is_other_device(device) {
            return self.sorter.find(&self.fields, &cell)?.drop_row(DropReason::OtherDevice);
        }

        let time = self.time(time, line)?;
        let (numbers, fields) = (&mut self.numbers, &self.fields);
        let (meaning, button) = self.words.what_happened(event, button, fields)?;
        let mut length =
            |cell, field| numbers.read(cell, Quantity::Length, fields.name(field), line);
        // Rows about something else may hold anything where the position would be.
        let (mut x, y, width) = match meaning {
            Meaning::Ignore | Meaning::Touch | Meaning::Menu => (None, None, None),
            _ => (length(x, Field::X)?, length(y, Field::Y)?, length(width, Field::Width)?),
        };
        // evtrack writes zeros for an event without a position, such as a click by the keyboard.
        x.take_if(|x| fields.format == Format::Evtrack && (*x, y) == (0.0, Some(0.0)));
        self.spares.retain_mut(|spare| spare.watch(line, cell(spare.column)));
        let draft = self.sorter.find(fields, &cell)?;
        draft.height = draft.height.or(length(height, Field::Height)?);
        draft.push(Row { time, meaning, button, x, y, width, line })
    }

    #[inline(always)]
    fn time(&mut self, cell: Cell, line: u64) -> Result<Option<f64>, Cause> {
        let column = self.fields.name(Field::Time);
        let date = match cell {
            Cell::Date(ms) => Some(ms),
            Cell::Text(text) if text.contains(&b':') => clock::parse_date(text),
            _ => None,
        };
        let time = match date {
            Some(_) => date,
            None => self
                .numbers
                .read(cell, Quantity::Time, column, line)
                .map_err(|_| cell.rejected(column, NOT_A_TIME))?,
        };
        if time.is_some() && *self.dated.get_or_insert(date.is_some()) != date.is_some() {
            return Err(cell.rejected(column, "mixes dates with plain numbers"));
        }
        Ok(time)
    }
}

fn is_row_of_totals(draft: &Draft) -> bool {
    let mut names = draft.user.iter().chain([&draft.name]);
    draft.entries.len() == 1 && names.any(|name| TOTALS.contains(&&*plain(name)))
}

fn label(draft: &mut Draft, spares: &[Spare], fields: &Fields) {
    for spare in spares {
        if let Some(value) = spare.label(draft) {
            draft.labels.entry(fields.header[spare.column].to_lowercase()).or_insert(value);
        }
    }
}
