//! Tables with a trial in each row, as mousetrap, PsychoPy and jsPsych write them. Each trial is
//! a session, because its clock may start at zero.

use serde::Deserialize;

use super::cell::Cell;
use super::fields::Fields;
use super::number::{Numbers, Quantity};
use super::schema::{Field, MISSING};
use super::sorter::Sorter;
use super::tracks::{Track, Tracks};
use super::words::{UNKNOWN_EVENT, Words};
use crate::dataset::draft::{Contents, Draft, Row};
use crate::dataset::dropped::{DropReason, Dropped};
use crate::dataset::error::{Cause, Fault};
use crate::dataset::format::Format;
use crate::dataset::mapping::{Decimal, Mapping, Meaning, TimeUnit};
use crate::dataset::path::DataPath;
use crate::event::Button;

const ONE_POSITION: &str = "is not a list; have PsychoPy save the mouse's state on every frame, \
                            or give --time-column if each row is a sample";

pub(in crate::dataset) struct Trials<'m> {
    fields: Fields,
    tracks: Tracks,
    mapping: &'m Mapping,
    sorter: Sorter,
    samples: Samples,
    rows: u64,
    stray: Dropped,
}

impl<'m> Trials<'m> {
    pub(super) fn new(
        fields: Fields,
        tracks: Tracks,
        path: &DataPath,
        mapping: &'m Mapping,
        semicolons: bool,
    ) -> Self {
        let numbers = Numbers::new(mapping.decimal, semicolons, false);
        let samples = Samples { numbers, words: Words::new(mapping) };
        let sorter = Sorter::new(&fields, path);
        Self { fields, tracks, mapping, sorter, samples, rows: 0, stray: Dropped::default() }
    }

    pub fn push<'a>(&mut self, line: u64, cell: impl Fn(usize) -> Cell<'a>) -> Result<(), Cause> {
        let Self { fields, tracks, samples, .. } = self;
        self.rows += 1;
        let mut stretches = Vec::<Vec<Row>>::new();
        for track in &tracks.all {
            let rows = samples.read(track, fields, &cell, line)?;
            let (Some(first), Some(earlier)) = (rows.first(), stretches.last_mut()) else {
                stretches.extend(Some(rows).filter(|rows| !rows.is_empty()));
                continue;
            };
            // A list with a clock of its own is a trial of its own.
            let goes_on = earlier.last().is_some_and(|last| last.time < first.time);
            match rows.len() {
                1 if fields.format == Format::Mousetrap => earlier.extend(rows),
                _ if goes_on && fields.format == Format::Mousetrap => {
                    earlier.push(Row { meaning: Meaning::Interrupt, ..*first });
                    earlier.extend(rows);
                }
                _ => stretches.push(rows),
            }
        }
        if stretches.is_empty() {
            self.stray.add(DropReason::Empty, 1);
            return Ok(());
        }
        let mut size = |field| {
            let cell = fields.column(field).map_or(Cell::Empty, &cell);
            samples.numbers.read(cell, Quantity::Length, fields.name(field), line)
        };
        let (width, height) = (size(Field::Width)?, size(Field::Height)?);
        let mut key = self.sorter.key(fields, &cell)?;
        if fields.format != Format::Mousetrap {
            let number = tracks.number.map(|at| cell(at).text()).filter(|text| !text.is_empty());
            key.name = format!("{}/{}", key.name, number.unwrap_or(self.rows.to_string()));
        }
        for rows in stretches {
            let draft = self.sorter.start(key.clone(), line)?;
            draft.height = height;
            rows.into_iter().try_for_each(|row| draft.push(Row { width, ..row }))?;
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Contents, Fault> {
        self.samples.numbers.finish()?;
        let format = self.fields.format;
        let usual = if format == Format::PsychoPy { TimeUnit::S } else { TimeUnit::Ms };
        let mut drafts = self.sorter.finish(&self.fields);
        drafts.iter_mut().for_each(Draft::drop_repeats);
        let mut fields = self.fields;
        (fields.stated_unit, fields.usual_unit) = (self.mapping.unit, Some(usual));
        let unit = super::clock::unit(&fields, false, &drafts)?;
        let names_people = fields.column(Field::User).is_some();
        let contents = Contents::new(format, drafts, unit, self.mapping)?;
        Ok(Contents { stray: self.stray, names_people, ..contents })
    }
}

/// One of jsPsych's samples.
#[derive(Deserialize)]
struct Sample {
    t: Option<f64>,
    x: Option<f64>,
    y: Option<f64>,
    event: Option<String>,
}

struct Samples {
    numbers: Numbers,
    words: Words,
}

impl Samples {
    fn read<'a>(
        &mut self,
        track: &Track,
        fields: &Fields,
        cell: impl Fn(usize) -> Cell<'a>,
        line: u64,
    ) -> Result<Vec<Row>, Cause> {
        let (time, x, y, width, button) = (None, None, None, None, None);
        let blank = Row { time, meaning: Meaning::Move, button, x, y, width, line };
        let (time_x_y, buttons) = match track {
            Track::Objects(at) => return self.objects(cell(*at), &fields.header[*at], blank),
            Track::Lists { time_x_y, buttons } => (time_x_y, buttons),
        };
        let reject = |at: usize, problem| cell(at).rejected(&fields.header[at], problem);
        let mut list = |at: usize, what| self.list(cell(at), what, &fields.header[at], line);
        let times = list(time_x_y[0], Quantity::Time)?;
        let is_list = matches!(cell(time_x_y[0]), Cell::Text([b'[', ..]));
        if fields.format == Format::PsychoPy && !is_list && times[0].is_some() {
            return Err(reject(time_x_y[0], ONE_POSITION));
        }
        let mut beside = |at: usize| match list(at, Quantity::Length)? {
            values if values.len() == times.len() => Ok(values),
            _ => Err(reject(at, "does not hold as many values as there are times")),
        };
        let (xs, ys) = (beside(time_x_y[1])?, beside(time_x_y[2])?);
        let buttons = buttons.iter().map(|&(button, at)| Ok((button, beside(at)?)));
        let buttons: Vec<(Button, _)> = buttons.collect::<Result<_, Cause>>()?;
        let row = |i: usize| {
            let held = buttons.iter().find(|(_, states)| states[i].is_some_and(|down| down > 0.0));
            Row { time: times[i], x: xs[i], y: ys[i], button: held.map(|held| held.0), ..blank }
        };
        // Wide tables pad their shorter trials with missing values.
        Ok((0..times.len()).map(row).filter(|row| row.time.or(row.x).or(row.y).is_some()).collect())
    }

    fn objects(&mut self, cell: Cell, column: &str, blank: Row) -> Result<Vec<Row>, Cause> {
        let text = cell.text();
        if MISSING.contains(&&*text.to_lowercase()) {
            return Ok(Vec::new());
        }
        let unreadable = |_| cell.rejected(column, "is not a whole JSON list of samples");
        let samples: Vec<Sample> = serde_json::from_str(&text).map_err(unreadable)?;
        let row = |Sample { t, x, y, event }| {
            let word = Cell::of(event.as_deref().unwrap_or("move").as_bytes());
            let meaning =
                self.words.event(word).ok_or_else(|| word.rejected(column, UNKNOWN_EVENT));
            Ok(Row { time: t, x, y, meaning: meaning?, ..blank })
        };
        samples.into_iter().map(row).collect()
    }

    /// The numbers in a cell that holds one, or a Python list of them.
    fn list(
        &mut self,
        cell: Cell,
        quantity: Quantity,
        column: &str,
        line: u64,
    ) -> Result<Vec<Option<f64>>, Cause> {
        let Cell::Text([b'[', list @ .., b']']) = cell else {
            return Ok(vec![self.numbers.read(cell, quantity, column, line)?]);
        };
        // A list is one text to a spreadsheet, so its decimal points survive any locale.
        let mut numbers = Numbers::new(Some(Decimal::Point), false, false);
        let read = |item: &[u8]| {
            // NumPy 2 prints its numbers as `np.float64(0.5)`.
            let wrapped = item.trim_ascii().strip_suffix(b")");
            let inner = wrapped.and_then(|item| item.rsplit(|&byte| byte == b'(').next());
            numbers.read(Cell::of(inner.unwrap_or(item)), quantity, column, line)
        };
        list.split(|&byte| byte == b',').map(read).collect()
    }
}
