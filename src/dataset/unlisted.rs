//! Files whose extension is none that is known, such as Inquisit's `.iqdat`. They are the data
//! only where nothing else is, since beside known files they are copies, notes or pictures.

use std::collections::BTreeMap;
use std::io::Read;

use super::error::{Cause, ReadError, Result};
use super::file::{Outcome, read_file};
use super::limits::LINE_BYTES;
use super::mapping::Mapping;
use super::path::DataPath;
use super::table::{Table, open_csv};

/// Fewer columns hold no time and position.
const FEWEST_COLUMNS: usize = 3;

#[derive(Default)]
pub(super) struct Unlisted {
    /// By extension, what came of the files that begin as tables do.
    tables: BTreeMap<String, Vec<(DataPath, Result<Outcome>)>>,
    /// The files that are not read.
    pub others: Vec<DataPath>,
}

impl Unlisted {
    /// Reads a file, if it begins as a table does.
    pub fn try_file(&mut self, path: &DataPath, bytes: &mut dyn Read, to: &Mapping) -> Result<()> {
        let mut start = Vec::new();
        bytes.take(LINE_BYTES as u64).read_to_end(&mut start)?;
        let text = super::file::decode(&start[..])?;
        if !open_csv(&text, path, to).is_ok_and(|it| it.header().len() >= FEWEST_COLUMNS) {
            self.others.push(path.clone());
            return Ok(());
        }
        let path = DataPath { is_unlisted_table: true, ..path.clone() };
        let outcome = read_file(&mut (&start[..]).chain(bytes), &path, to);
        let extension = path.name.rsplit('.').next().unwrap_or_default().to_lowercase();
        self.tables.entry(extension).or_default().push((path, outcome));
        Ok(())
    }

    /// What came of each file. Where tables are `wanted`, those of the likeliest extension count.
    pub fn outcomes(mut self, wanted: bool) -> Vec<(DataPath, Result<Outcome>)> {
        let merit = |files: &[(DataPath, Result<Outcome>)]| {
            let recognised = files.iter().filter(|it| !matches!(it.1, Ok(Outcome::Foreign(_))));
            (recognised.count(), files.len())
        };
        let best = self.tables.iter().max_by_key(|it| merit(it.1)).map(|it| it.0.clone());
        let chosen = best.filter(|_| wanted).and_then(|it| self.tables.remove(&it));
        let unchosen = self.tables.into_values().flatten().map(|it| it.0);
        let foreign = |path| {
            let why = ReadError::from(Cause::Unsupported("only tables, JSON, zip and gzip are"));
            (DataPath { is_unlisted_table: false, ..path }, Ok(Outcome::Foreign(why)))
        };
        let foreign = unchosen.chain(self.others).map(foreign);
        chosen.into_iter().flatten().chain(foreign).collect()
    }
}
