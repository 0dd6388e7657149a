//! A table has an event in each row, or a trial.

use super::cell::Cell;
use super::fields::Fields;
use super::rows::Rows;
use super::tracks::Tracks;
use super::trials::Trials;
use crate::dataset::draft::Contents;
use crate::dataset::error::{Cause, Fault};
use crate::dataset::mapping::Mapping;
use crate::dataset::path::DataPath;

/// What a header says.
pub(in crate::dataset) struct Shape {
    pub(super) fields: Fields,
    tracks: Option<Tracks>,
}

/// A table being read.
pub(in crate::dataset) enum Table<'m> {
    Events(Box<Rows<'m>>),
    Trials(Box<Trials<'m>>),
}

impl Shape {
    pub fn recognise(header: &[String], mapping: &Mapping) -> Result<Self, Cause> {
        let tracks = Tracks::find(header).filter(|_| mapping.time.is_none());
        let fields = match &tracks {
            Some(tracks) => Fields::with_format(tracks.format, header, mapping)?,
            None => Fields::recognise(header, mapping)?,
        };
        Ok(Self { fields, tracks })
    }

    /// The columns that are looked at.
    pub fn used(&self) -> Vec<usize> {
        let others = self.tracks.as_ref().map_or_else(|| self.fields.spare(), Tracks::columns);
        self.fields.needed().chain(others).collect()
    }

    pub fn open<'m>(self, path: &DataPath, mapping: &'m Mapping, semicolons: bool) -> Table<'m> {
        let Self { fields, tracks } = self;
        match tracks {
            Some(tracks) => {
                Table::Trials(Trials::new(fields, tracks, path, mapping, semicolons).into())
            }
            None => Table::Events(Rows::new(fields, path, mapping, semicolons).into()),
        }
    }
}

impl Table<'_> {
    /// Reads one row. `cell` gives the value in a column.
    #[inline(always)]
    pub fn push<'a>(&mut self, line: u64, cell: impl Fn(usize) -> Cell<'a>) -> Result<(), Fault> {
        match self {
            Self::Events(rows) => rows.push(line, cell),
            Self::Trials(trials) => trials.push(line, cell).map_err(|cause| cause.on_line(line)),
        }
    }

    /// Notes that another file's rows follow this line.
    pub fn join(&mut self, line: u64) {
        if let Self::Events(rows) = self {
            rows.joins.push(line as u32);
        }
    }

    pub fn finish(self) -> Result<Contents, Fault> {
        match self {
            Self::Events(rows) => rows.finish(),
            Self::Trials(trials) => trials.finish(),
        }
    }
}
