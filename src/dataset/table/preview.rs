//! A table's first rows, and how each of its columns would be read.

use indexmap::IndexSet;
use serde::Serialize;

use super::roles::Roles;
use super::source::{Need, Table};
use super::words::{Word, Words};
use crate::dataset::mapping::Mapping;
use crate::dataset::names::shorten;
use crate::dataset::path::DataPath;
use crate::dataset::reading::Role;

const SHOWN_ROWS: usize = 6;
const SHOWN_COLUMNS: usize = 200;
const SHOWN_CHARACTERS: usize = 60;

/// So many different values of a column are looked for, in so many rows.
const VALUES: usize = 32;
const SEARCHED_ROWS: usize = 20_000;

/// A look at a table.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Preview {
    /// Whether the names are the file's or the mapping's, and not numbers that stand in for them.
    pub named: bool,
    /// Its first columns.
    pub columns: Vec<Heading>,
    /// Their cells in its first rows, cut short.
    pub rows: Vec<Vec<String>>,
}

/// How a column would be read.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Heading {
    /// Its name.
    pub name: String,
    /// Its role, unless it is not read.
    pub role: Option<Role>,
    /// In a column of events or buttons, each value with its meaning, where that is known.
    pub words: Vec<(String, Option<String>)>,
}

impl Preview {
    pub(in crate::dataset) fn of(table: &impl Table, path: &DataPath, mapping: &Mapping) -> Self {
        let roles = Roles::of(table, path, mapping).unwrap_or_default();
        let (rows, values) = look(table);
        let mut words = Words::new(mapping);
        let heading = |(at, values): (usize, IndexSet<String>)| {
            let role = roles.all().find(|it| it.0 == at).map(|it| it.1);
            let has_words = matches!(role, Some(Role::Event | Role::Button | Role::Pressed));
            let values = values.into_iter().filter(|_| has_words && roles.tracks.is_empty());
            let explained = |value: String| {
                let meaning = meaning(words.read(value.as_bytes()), role);
                (value, meaning)
            };
            let name = roles.header.get(at).unwrap_or(&table.header()[at]).clone();
            Heading { name, role, words: values.map(explained).collect() }
        };
        let columns = values.into_iter().enumerate().map(heading).collect();
        Self { named: table.has_header(), columns, rows }
    }
}

/// A word's meaning in a column of this role, as a mapping would give it.
fn meaning(word: Word, role: Option<Role>) -> Option<String> {
    match role? {
        Role::Event => word.event.map(|it| it.to_string()),
        Role::Pressed => word.held.map(|it| it.map_or("release", |_| "press").into()),
        _ if word.is_wheel => Some("wheel".into()),
        _ => match word.button?.filter(|_| !word.is_none) {
            Some(button) => Some(format!("{button:?}").to_lowercase()),
            None => Some("none".into()),
        },
    }
}

/// The first rows of a table's first columns, and the first different values of each column.
pub(super) fn look(table: &impl Table) -> (Vec<Vec<String>>, Vec<IndexSet<String>>) {
    let shown = table.header().len().min(SHOWN_COLUMNS);
    let (mut rows, mut values, mut searched) = (Vec::new(), vec![IndexSet::new(); shown], 0);
    let mut needs = vec![Need::Watched; shown];
    needs.resize(table.header().len(), Need::Unused);
    // The rows above any damage are still worth showing.
    let _ = table.visit(needs, &mut |_, cell| {
        let text = |at| shorten(&cell(at).text(), SHOWN_CHARACTERS);
        if rows.len() < SHOWN_ROWS {
            rows.push((0..shown).map(text).collect());
        }
        for (at, values) in values.iter_mut().enumerate().filter(|it| it.1.len() < VALUES) {
            values.insert(text(at));
        }
        searched += 1;
        Ok(searched < SEARCHED_ROWS)
    });
    (rows, values)
}
