//! A table that was written as several files. They are joined first, and cleaned as one.

use std::collections::{BTreeMap, HashMap};

use super::draft::Contents;
use super::error::Result;
use super::mapping::Mapping;
use super::path::DataPath;
use super::table::Rough;
use crate::parallel::try_map;

type Part = (DataPath, Box<Rough>);

/// What the parts of one table have in common: the folder, the header and each role's column.
type Likeness = (Vec<String>, Vec<String>, Vec<Option<usize>>);

/// The files that may be parts.
#[derive(Default)]
pub(super) struct Parts(BTreeMap<Likeness, Vec<Part>>);

impl Parts {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, path: &DataPath, rough: Box<Rough>) {
        let (header, places) = rough.columns();
        self.0
            .entry((path.folders.clone(), header, places))
            .or_default()
            .push((path.clone(), rough));
    }

    /// Each table's files, and what it holds.
    pub fn finish(self, mapping: &Mapping) -> Result<Vec<(Vec<DataPath>, Contents)>> {
        let tables = self.0.into_values().flat_map(tables_among);
        try_map(tables.filter(|parts| !parts.is_empty()).collect(), |parts| join(parts, mapping))
    }
}

/// Files belong together if a program named them as parts, or if a session runs through them.
fn tables_among(mut files: Vec<Part>) -> Vec<Vec<Part>> {
    files.sort_by(|a, b| a.0.shown.cmp(&b.0.shown));
    let mut holders = HashMap::<_, Vec<usize>>::new();
    for (place, (_, rough)) in files.iter().enumerate() {
        rough.sessions().for_each(|session| holders.entry(session).or_default().push(place));
    }
    let mut is_part: Vec<_> = files.iter().map(|(path, _)| path.is_named_as_part()).collect();
    for places in holders.values().filter(|places| places.first() != places.last()) {
        places.iter().for_each(|&place| is_part[place] = true);
    }
    let mut tables = vec![Vec::new()];
    for (file, is_part) in files.into_iter().zip(is_part) {
        if is_part { tables[0].push(file) } else { tables.push(vec![file]) }
    }
    tables
}

fn join(parts: Vec<Part>, mapping: &Mapping) -> Result<(Vec<DataPath>, Contents)> {
    let (paths, roughs): (Vec<_>, Vec<_>) = parts.into_iter().map(|it| (it.0, *it.1)).unzip();
    let (whole, lines_before) = Rough::join(roughs);
    match whole.clean(mapping) {
        Ok(contents) => Ok((paths, contents)),
        Err(mut error) => {
            let line = error.line.unwrap_or(0);
            let part = lines_before.partition_point(|&before| before < line).saturating_sub(1);
            error.line = error.line.map(|line| line - lines_before[part]);
            Err(error.in_file(&paths[part].shown))
        }
    }
}
