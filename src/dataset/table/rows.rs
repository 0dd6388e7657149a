//! Gathering a table's rows by session, the same for every format.

use super::cell::{Cell, Column};
use super::lists::Lists;
use super::number::{Numbers, Quantity, with_one_mark};
use super::preview::look;
use super::roles::Roles;
use super::rough::Rough;
use super::sample::Samples;
use super::sorter::Sorter;
use super::source::{Batch, Need, Row, Sink, Table};
use super::spare::Spare;
use super::unknown;
use super::words::Words;
use crate::dataset::draft::{Contents, Entry};
use crate::dataset::error::{Cause, ReadError, Result};
use crate::dataset::mapping::{Mapping, Meaning, TimeUnit};
use crate::dataset::path::DataPath;
use crate::dataset::question::{Question, Setting};
use crate::dataset::reading::{DropReason, Format, Role};

/// The mouse data in a file.
pub(in crate::dataset) enum Found {
    Sessions(Contents),
    /// A table that other files may go on with.
    Part(Box<Rough>),
}

pub(in crate::dataset) fn read_table(
    table: &impl Table,
    path: &DataPath,
    mapping: &Mapping,
) -> Result<Found> {
    let roles = &settled_roles(table, path, mapping)?;
    let fine_times = roles.stated_unit.is_some_and(|unit| unit != TimeUnit::S);
    let rough = with_one_mark(mapping.decimal, |mark| {
        let numbers = Numbers::new(&roles.header, mark, table.has_semicolons() || fine_times);
        let (samples, needs) = (Samples::new(roles, numbers, Words::new(mapping)), roles.needs());
        let spares = roles.column(Role::Pressed).into_iter().chain(roles.spare());
        let spares = spares.map(|column| Spare { column, ..Spare::default() }).collect();
        let rough = Rough { roles: roles.clone(), path: path.clone(), spares, ..Rough::default() };
        let mut rows =
            Rows { roles, needs, samples, sorter: Sorter::new(roles, path), rough, listed: 0 };
        let scanned = table.scan(&mut rows);
        let Rows { mut samples, sorter, mut rough, .. } = rows;
        if !matches!(scanned, Err(ReadError { cause: Cause::OtherMark(_), .. })) {
            samples.ask_about_words(&mut rough.open)?;
        }
        rough.open.step(scanned)?;
        let (stray, dated) = samples.finish(&mut rough.open)?;
        Ok(Rough { drafts: sorter.drafts, stray, dated, ..rough })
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
    let values: Vec<_> = look(table).1.into_iter().map(Vec::from_iter).collect();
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
    needs: Vec<Need>,
    samples: Samples<'r>,
    sorter: Sorter<'r>,
    rough: Rough,
    /// How many samples the lists have held. Such samples are numbered in place of lines.
    listed: u32,
}

impl Sink for Rows<'_> {
    fn needs(&self) -> &[Need] {
        &self.needs
    }

    #[inline(always)]
    fn push<'a>(&mut self, line: u64, cell: impl Row<'a>) -> Result<bool, Cause> {
        let is_plain = self.roles.tracks.is_empty() && self.roles.partitions.is_empty();
        let taken = if is_plain { self.take(line, cell) } else { self.widen(line, cell) };
        taken.map(|()| true)
    }

    /// Most rows differ from the one before only in their time and position. Those need no reading:
    /// their entry is the one before, with the new numbers.
    fn push_batch(&mut self, batch: &Batch) -> Result<bool> {
        let (numbers, is_new) = self.news(batch);
        let mut end = 0;
        for run in is_new.chunk_by(|_, &is_new| !is_new) {
            end += run.len();
            for row in end - run.len()..end {
                let line = self.rough.lines;
                batch.push_row(batch.rows.start + row, self)?;
                let has_more = row + 1 < end && self.rough.lines != line;
                if has_more && self.repeat(numbers.map(|all| &all[row + 1..end]))? {
                    break;
                }
            }
        }
        Ok(true)
    }

    fn join(&mut self, line: u64) {
        self.rough.joins.extend(self.roles.tracks.is_empty().then_some(line as u32));
    }
}

impl Rows<'_> {
    /// A batch's times and positions, and the rows that hold anything else that is new.
    fn news<'b>(&self, batch: &Batch<'b>) -> ([&'b [f64]; 3], Vec<bool>) {
        let column = |at: usize| *batch.columns.get(at)?;
        let numbers = |role| match column(self.roles.column(role)?)? {
            Column::Numbers(all) => all.get(batch.rows.clone()),
            Column::Dates(all) if role == Role::Time => all.get(batch.rows.clone()),
            _ => None,
        };
        let is_plain = self.roles.tracks.is_empty() && self.roles.format != Format::Evtrack;
        let ([Some(times), Some(xs), Some(ys)], true) =
            ([Role::Time, Role::X, Role::Y].map(numbers), is_plain)
        else {
            return ([&[]; 3], vec![true; batch.rows.len()]);
        };
        let samples = times.iter().zip(xs).zip(ys);
        let mut is_new: Vec<_> =
            samples.map(|((time, x), y)| !(time + x + y).is_finite()).collect();
        let others = (0..).zip(&self.needs).filter(|it| matches!(it.1, Need::Watched | Need::Read));
        for column in others.filter_map(|(at, _)| column(at)) {
            column.mark_changes(batch.rows.clone(), &mut is_new);
        }
        ([times, xs, ys], is_new)
    }

    /// Repeats the last row's entry at these times and positions, if it gave one.
    fn repeat(&mut self, [times, xs, ys]: [&[f64]; 3]) -> Result<bool, Cause> {
        let (Rough { lines, spares, .. }, draft) = (&mut self.rough, self.sorter.latest());
        let Some(&entry) = draft.entries.last().filter(|it| it.line == *lines) else {
            return Ok(false);
        };
        for (((&time, &x), &y), line) in times.iter().zip(xs).zip(ys).zip(entry.line + 1..) {
            draft.push(Entry { time, x: x as f32, y: y as f32, line, ..entry })?;
        }
        spares.iter_mut().for_each(|spare| spare.rows += times.len());
        *lines += times.len() as u32;
        Ok(true)
    }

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
        self.rough.trials += 1;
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
                        self.sorter
                            .start(own.map_or(self.rough.trials.to_string(), Cell::text), line);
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
        self.rough.lines = line;
        let is_read = |column| Some(column) == roles.column(Role::Pressed);
        let is_spent = |spare: &mut Spare| !spare.watch(line, cell) && !is_read(spare.column);
        if !self.rough.spares.is_empty() {
            let spent = self.rough.spares.extract_if(.., is_spent);
            spent.for_each(|spare| self.needs[spare.column] = Need::Unused);
        }
        let draft = self.sorter.find(cell)?;
        if let (Some(at), None) = (roles.column(Role::Height), draft.height) {
            draft.height = numbers.read(cell, at, Quantity::Length, line.into())?;
        }
        draft.push(entry)
    }
}
