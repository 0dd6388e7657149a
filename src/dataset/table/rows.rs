//! Gathering a table's rows by session, the same for every format.

use super::cell::Cell;
use super::lists::Lists;
use super::number::{Numbers, Quantity, with_one_mark};
use super::preview::sample_values;
use super::roles::Roles;
use super::rough::{Found, Rough};
use super::sample::Samples;
use super::sorter::Sorter;
use super::source::{Row, Sink, Table};
use super::spare::Spare;
use super::unknown;
use super::words::Words;
use crate::dataset::draft::Entry;
use crate::dataset::dropped::DropReason;
use crate::dataset::error::{Cause, ReadError, Result};
use crate::dataset::mapping::{Mapping, Meaning, TimeUnit};
use crate::dataset::open::Open;
use crate::dataset::path::DataPath;
use crate::dataset::question::{Question, Setting};
use crate::dataset::reading::{Format, Role};

pub(in crate::dataset) fn read_table(
    table: &impl Table,
    path: &DataPath,
    mapping: &Mapping,
) -> Result<Found> {
    let roles = &settled_roles(table, path, mapping)?;
    let fine_times = roles.stated_unit.is_some_and(|unit| unit != TimeUnit::S);
    let rough = with_one_mark(mapping.decimal, |mark| {
        let numbers = Numbers::new(&roles.header, mark, table.has_semicolons() || fine_times);
        let samples = Samples::new(roles, numbers, Words::new(mapping));
        let watched = roles.column(Role::Pressed).into_iter().chain(roles.spare());
        let (sorter, spares) = (Sorter::new(roles, path), watched.map(Spare::new).collect());
        let (joins, trials, listed, lines) = Default::default();
        let mut rows = Rows { roles, samples, sorter, spares, joins, trials, listed, lines };
        let (scanned, mut open) = (table.scan(&mut rows), Open::default());
        if !matches!(scanned, Err(ReadError { cause: Cause::OtherMark(_), .. })) {
            rows.samples.ask_about_words(&mut open)?;
        }
        open.step(scanned)?;
        rows.finish(path, open)
    })?;
    match rough.may_be_part(mapping) {
        true => Ok(Found::Part(Box::new(rough))),
        false => rough.clean(mapping).map(Found::Sessions),
    }
}

/// The roles, unless something has to be asked before any row can be read.
fn settled_roles(table: &impl Table, path: &DataPath, mapping: &Mapping) -> Result<Roles> {
    let roles = match table.has_header() {
        true => Roles::of(table, path, mapping)?,
        false => Roles::of(table, path, &Mapping::default())?,
    };
    let (lack, rivals) = (roles.lack(), roles.rivals());
    if lack.is_none() && rivals.is_empty() {
        return Ok(roles);
    }
    let cause = if lack.is_some() { Cause::Unrecognised } else { Cause::Unclear };
    let mut questions: Vec<_> = lack.into_iter().chain(rivals).collect();
    let values = sample_values(table);
    for column in questions.iter_mut().flat_map(|question| &mut question.columns) {
        let place = roles.header.iter().position(|name| *name == column.name);
        column.values = place.and_then(|at| values.get(at)).cloned().unwrap_or_default();
    }
    if table.has_header() {
        questions.extend(unknown::questions_on_words(&values, &roles, mapping));
    } else {
        let question = Question::new("has no header, so no column has a name");
        let question = question.ask_for("List them, as in `time,x,y`, with", &[Setting::Header]);
        questions = vec![Question { columns: questions.swap_remove(0).columns, ..question }];
    }
    Err(cause(questions).into())
}

struct Rows<'r> {
    roles: &'r Roles,
    samples: Samples<'r>,
    sorter: Sorter<'r>,
    spares: Vec<Spare>,
    /// The lines on which the header comes again.
    joins: Vec<u32>,
    trials: u64,
    /// How many samples the lists have held. Such samples are numbered in place of lines.
    listed: u32,
    /// The line of the last row that was kept.
    lines: u32,
}

impl Sink for Rows<'_> {
    fn columns(&self) -> (Vec<usize>, Vec<usize>) {
        let watched = self.spares.iter().map(|spare| spare.column);
        (self.roles.needed(), watched.filter(|&at| at < self.roles.own).collect())
    }

    #[inline(always)]
    fn push<'a>(&mut self, line: u64, cell: impl Row<'a>) -> Result<bool, Cause> {
        let is_plain = self.roles.tracks.is_empty() && self.roles.partitions.is_empty();
        let taken = if is_plain { self.take(line, cell) } else { self.widen(line, cell) };
        taken.map(|()| true)
    }

    fn join(&mut self, line: u64) {
        self.joins.extend(self.roles.tracks.is_empty().then_some(line as u32));
    }
}

impl Rows<'_> {
    #[inline(always)]
    fn take<'a>(&mut self, line: u64, cell: impl Row<'a>) -> Result<(), Cause> {
        let mut entry = Entry::new(Meaning::Ignore, line, [None; 4]);
        let is_read = self.samples.read(line, &self.roles.places, cell, &mut entry)?;
        if is_read { self.keep(entry, cell) } else { Ok(()) }
    }

    /// Takes a row with the values that its folders give.
    #[inline(never)]
    fn widen<'a>(&mut self, line: u64, own: impl Row<'a>) -> Result<(), Cause> {
        let roles = self.roles;
        let cell = |at: usize| match at.checked_sub(roles.own) {
            Some(at) => Cell::of(roles.partitions[at].as_bytes()),
            None => own(at),
        };
        if roles.tracks.is_empty() { self.take(line, cell) } else { self.expand(line, &cell) }
    }

    /// Takes a trial. It is a session of its own, because its clock may start at zero.
    fn expand<'a>(&mut self, line: u64, trial: &dyn Fn(usize) -> Cell<'a>) -> Result<(), Cause> {
        let (roles, mut last) = (self.roles, None::<Entry>);
        self.trials += 1;
        for track in &roles.tracks {
            let places = std::array::from_fn(|role| track.places[role].or(roles.places[role]));
            let (lists, earlier) = (Lists::of(track, roles, trial)?, self.listed);
            for sample in 0..lists.len() {
                let cell = &|at| lists.get(at, sample).unwrap_or_else(|| trial(at));
                // Wide tables pad their shorter trials with missing values.
                let is_padding = places[..3].iter().flatten().all(|&at| cell(at).is_missing());
                let mut entry = Entry::new(Meaning::Ignore, line, [None; 4]);
                if is_padding || !self.samples.read(line, &places, cell, &mut entry)? {
                    continue;
                }
                let words = &mut self.samples.words;
                let mut is_held = |at| words.read(&cell.bytes(at)).held.flatten().is_some();
                let held = track.buttons.iter().find(|it| is_held(it.1)).map(|it| it.0);
                (entry.line, entry.button) = (self.listed + 1, held.or(entry.button));
                // mousetrap's tracks are parts of one trial, for as long as the clock goes on.
                match last.filter(|_| roles.format == Format::Mousetrap) {
                    _ if self.listed > earlier => {}
                    Some(_) if lists.len() == 1 => {}
                    Some(last) if last.time < entry.time => {
                        self.keep(Entry { meaning: Meaning::Interrupt, ..entry }, cell)?;
                    }
                    _ => {
                        let own = track.number.map(trial).filter(|cell| !cell.is_missing());
                        self.sorter.start(own.map_or(self.trials.to_string(), Cell::text), line);
                    }
                }
                self.listed += 1;
                self.keep(*last.insert(entry), cell)?;
            }
        }
        self.samples.stray.add(DropReason::Empty, last.is_none().into());
        Ok(())
    }

    #[inline(always)]
    fn keep<'a>(&mut self, entry: Entry, cell: impl Row<'a>) -> Result<(), Cause> {
        let (roles, numbers, line) = (self.roles, &mut self.samples.numbers, entry.line);
        self.lines = line;
        let is_read = |column| Some(column) == roles.column(Role::Pressed);
        if !self.spares.is_empty() {
            self.spares.retain_mut(|it| it.watch(line, cell) || is_read(it.column));
        }
        let draft = self.sorter.find(cell)?;
        if let (Some(at), None) = (roles.column(Role::Height), draft.height) {
            draft.height = numbers.read(cell, at, Quantity::Length, line.into())?;
        }
        draft.push(entry)
    }

    fn finish(self, path: &DataPath, mut open: Open) -> Result<Rough> {
        let (stray, dated) = self.samples.finish(&mut open)?;
        let Self { roles, sorter, spares, joins, trials, lines, .. } = self;
        let (roles, path, drafts) = (roles.clone(), path.clone(), sorter.finish());
        Ok(Rough { roles, path, drafts, spares, joins, trials, lines, stray, dated, open })
    }
}
