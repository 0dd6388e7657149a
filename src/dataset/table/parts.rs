//! A table that was written as several files. They are joined first, and cleaned as one.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::rough::Rough;
use super::schema::Places;
use crate::dataset::draft::{Contents, signature};
use crate::dataset::error::Result;
use crate::dataset::mapping::Mapping;
use crate::dataset::path::DataPath;
use crate::dataset::reading::{DropReason, Role};
use crate::parallel::try_map;

/// The files that may be parts, by what those of one table have in common: the folder, the header
/// and each role's column.
#[derive(Default)]
pub(in crate::dataset) struct Parts(BTreeMap<(Vec<String>, Vec<String>, Places), Vec<Rough>>);

impl Parts {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, part: Rough) {
        let likeness = (part.path.folders.clone(), part.roles.header.clone(), part.roles.places);
        self.0.entry(likeness).or_default().push(part);
    }

    /// Each table's files, and what it holds.
    pub fn finish(self, mapping: &Mapping) -> Result<Vec<(Vec<DataPath>, Contents)>> {
        let tables = self.0.into_values().flat_map(tables_among);
        try_map(tables.filter(|parts| !parts.is_empty()).collect(), |parts| join(parts, mapping))
    }
}

/// Files belong together if a program named them as parts, or if a session runs through them.
fn tables_among(mut files: Vec<Rough>) -> Vec<Vec<Rough>> {
    files.sort_by(|a, b| a.path.shown.cmp(&b.path.shown));
    let mut is_part: Vec<_> = files.iter().map(|file| file.path.is_named_as_part()).collect();
    let mut holders = HashMap::new();
    for (place, file) in files.iter().enumerate() {
        for key in file.drafts.keys() {
            let first = *holders.entry((&key.user, &key.name)).or_insert(place);
            if first != place {
                (is_part[first], is_part[place]) = (true, true);
            }
        }
    }
    let mut tables = vec![Vec::new()];
    for (file, is_part) in files.into_iter().zip(is_part) {
        if is_part { tables[0].push(file) } else { tables.push(vec![file]) }
    }
    tables
}

fn join(mut parts: Vec<Rough>, mapping: &Mapping) -> Result<(Vec<DataPath>, Contents)> {
    let paths: Vec<_> = parts.iter().map(|part| part.path.clone()).collect();
    let (mut whole, mut lines_before, mut seen) = (parts.remove(0), vec![0], HashSet::new());
    if !parts.is_empty() {
        seen.extend(whole.drafts.values().map(|draft| signature(&draft.entries)).enumerate());
    }
    for part in parts {
        lines_before.push(u64::from(whole.lines));
        append(&mut whole, part, &mut seen);
    }
    let contents = whole.clean(mapping).map_err(|mut error| {
        let line = error.line.unwrap_or(0);
        let part = lines_before.partition_point(|&before| before < line).saturating_sub(1);
        error.line = error.line.map(|line| line - lines_before[part]);
        error.in_file(&paths[part].shown)
    })?;
    Ok((paths, contents))
}

/// What a part holds of a session is dropped if just the same has been `seen` in that session.
fn append(whole: &mut Rough, part: Rough, seen: &mut HashSet<(usize, (usize, u64))>) {
    let before = whole.lines;
    for (mut key, mut draft) in part.drafts {
        if !whole.roles.has(Role::Session) {
            key.name = whole.path.session();
        }
        let slot = whole.drafts.entry(key);
        let is_new = seen.insert((slot.index(), signature(&draft.entries)));
        let joined = slot.or_default();
        joined.dropped.merge(&draft.dropped);
        if !is_new {
            joined.dropped.add(DropReason::Repeated, draft.entries.len() as u64);
            continue;
        }
        draft.entries.iter_mut().for_each(|it| it.line = it.line.saturating_add(before));
        joined.entries.append(&mut draft.entries);
        joined.height = joined.height.or(draft.height);
    }
    let mut spares = part.spares;
    whole.spares.retain_mut(|own| {
        let place = spares.iter().position(|it| it.column == own.column);
        place.map(|at| own.append(spares.remove(at), before)).is_some()
    });
    whole.joins.extend(part.joins.iter().map(|line| line.saturating_add(before)));
    whole.stray.merge(&part.stray);
    whole.dated |= part.dated;
    whole.lines = before.saturating_add(part.lines);
}
