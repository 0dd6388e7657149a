//! Turning a table's rows into sessions, the same for every format.

use super::cell::Cell;
use super::lists::Lists;
use super::number::{Numbers, Quantity, with_one_mark};
use super::roles::Roles;
use super::sample::Samples;
use super::schema::{TOTALS, plain};
use super::sorter::Sorter;
use super::source::{Row, Sink, Table};
use super::spare::Spare;
use super::words::Words;
use super::{buttons, clock, streams};
use crate::dataset::draft::{Contents, Draft, Entry, drop_repeats};
use crate::dataset::dropped::DropReason;
use crate::dataset::error::{Cause, Result};
use crate::dataset::mapping::{Mapping, Meaning, TimeUnit};
use crate::dataset::path::DataPath;
use crate::dataset::reading::{Format, Role};
use crate::parallel::try_map;

pub(in crate::dataset) fn read_table(
    table: &impl Table,
    path: &DataPath,
    mapping: &Mapping,
) -> Result<Contents> {
    let roles = &Roles::of(table, path, mapping)?;
    let fine_times = roles.stated_unit.is_some_and(|unit| unit != TimeUnit::S);
    with_one_mark(mapping.decimal, |mark| {
        let numbers = Numbers::new(&roles.header, mark, table.has_semicolons() || fine_times);
        let samples = Samples::new(roles, numbers, Words::new(mapping));
        let watched = roles.column(Role::Pressed).into_iter().chain(roles.spare());
        let (sorter, spares) = (Sorter::new(roles, path), watched.map(Spare::new).collect());
        let mut rows = Rows { roles, samples, sorter, spares, joins: vec![], trials: 0, listed: 0 };
        table.scan(&mut rows)?;
        rows.finish(mapping)
    })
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

    fn finish(self, mapping: &Mapping) -> Result<Contents> {
        let (mut stray, dated) = self.samples.finish()?;
        let (mut roles, mut spares) = (self.roles.clone(), self.spares);
        let is_one_stream = mapping.column(Role::Session) == Some("");
        let mut found = self.sorter.finish();
        let totals = found.extract_if(found.len().min(1).., |draft| is_row_of_totals(draft));
        stray.add(DropReason::NotMouse, totals.count() as u64);
        let sorted = try_map(found, |mut draft| -> Result<_> {
            if dated {
                clock::pass_midnight(&mut draft.entries);
            }
            if !is_one_stream {
                streams::check_columns(&draft, &spares, &roles)?;
            }
            drop_repeats(&mut draft);
            let mut parts = streams::split_joined(draft, &self.joins);
            let sort = |part: &mut Draft| streams::sort_one_movement(part, &spares, &roles);
            match is_one_stream || self.trials > 1 {
                true => parts.iter_mut().for_each(Draft::sort),
                false => parts.iter_mut().try_for_each(sort)?,
            }
            Ok(parts)
        })?;
        let mut drafts: Vec<_> = sorted.into_iter().flatten().collect();
        if roles.has(Role::Pressed) && buttons::read(&mut drafts, &spares[0], &roles, mapping)? {
            spares.remove(0);
        } else {
            roles.places[Role::Pressed as usize] = None;
        }
        for spare in &spares {
            buttons::check(&drafts, spare, &roles, mapping)?;
            drafts.iter_mut().for_each(|draft| spare.label(draft, &roles.header[spare.column]));
        }
        let unit = clock::unit(&roles, dated, &drafts)?;
        let reading = roles.reading(if dated { "clock".into() } else { unit.to_string() });
        Ok(Contents { stray, ..Contents::new(reading, drafts, unit, mapping)? })
    }
}

fn is_row_of_totals(draft: &Draft) -> bool {
    let mut names = draft.user.iter().chain([&draft.name]);
    draft.entries.len() == 1 && names.any(|name| TOTALS.contains(&&*plain(name)))
}
