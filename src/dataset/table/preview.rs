//! A table's first rows, and how each of its columns would be read.

use indexmap::IndexSet;
use serde::Serialize;

use super::roles::Roles;
use super::source::{Row, Sink, Table};
use super::words::{Word, Words};
use crate::dataset::error::Cause;
use crate::dataset::mapping::{ButtonWord, Mapping};
use crate::dataset::names::shorten;
use crate::dataset::path::DataPath;
use crate::dataset::reading::Role;
use crate::event::Button;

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
        let (roles, look) = (Roles::of(table, path, mapping).unwrap_or_default(), Look::at(table));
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
        let columns = look.values.into_iter().enumerate().map(heading).collect();
        Self { named: table.has_header(), columns, rows: look.rows }
    }
}

/// A word's meaning in a column of this role, as a mapping would give it.
fn meaning(word: Word, role: Option<Role>) -> Option<String> {
    let button = match (role?, word.button) {
        (Role::Event, _) => return word.event.map(|it| it.to_string()),
        (Role::Pressed, _) => return word.held.map(|it| it.map_or("release", |_| "press").into()),
        _ if word.is_wheel => ButtonWord::Wheel,
        _ if word.is_none => ButtonWord::None,
        (_, button) => match button? {
            Some(Button::Left) => ButtonWord::Left,
            Some(Button::Right) => ButtonWord::Right,
            Some(Button::Middle) => ButtonWord::Middle,
            None => ButtonWord::None,
        },
    };
    Some(button.to_string())
}

/// The first different values of each of a table's first columns.
pub(super) fn sample_values(table: &impl Table) -> Vec<Vec<String>> {
    Look::at(table).values.into_iter().map(Vec::from_iter).collect()
}

struct Look {
    rows: Vec<Vec<String>>,
    values: Vec<IndexSet<String>>,
    searched: usize,
}

impl Look {
    fn at(table: &impl Table) -> Self {
        let values = vec![IndexSet::new(); table.header().len().min(SHOWN_COLUMNS)];
        let mut look = Self { rows: Vec::new(), values, searched: 0 };
        // The rows above any damage are still worth showing.
        let _ = table.scan(&mut look);
        look
    }
}

impl Sink for Look {
    fn columns(&self) -> (Vec<usize>, Vec<usize>) {
        (Vec::new(), (0..self.values.len()).collect())
    }

    fn push<'a>(&mut self, _: u64, cell: impl Row<'a>) -> Result<bool, Cause> {
        let text = |at| shorten(&cell(at).text(), SHOWN_CHARACTERS);
        if self.rows.len() < SHOWN_ROWS {
            self.rows.push((0..self.values.len()).map(text).collect());
        }
        for (at, values) in self.values.iter_mut().enumerate().filter(|it| it.1.len() < VALUES) {
            values.insert(text(at));
        }
        self.searched += 1;
        Ok(self.searched < SEARCHED_ROWS)
    }
}
