//! The columns that have no role. They are watched all the same: one may say whose rows these
//! are or which button is down, and one that holds still is a label.

use indexmap::IndexSet;

use super::cell::same;
use super::sorter::tidy;
use super::source::Row;
use crate::dataset::draft::{Draft, Entry};
use crate::dataset::limits::NAME_BYTES;

/// A column with more different values than this, and a new one in most rows, is a measurement.
const MANY_VALUES: usize = 1024;

#[derive(Default)]
pub(super) struct Spare {
    pub column: usize,
    pub values: IndexSet<Vec<u8>>,
    /// Each line on which the value changes, and the new one's place in `values`.
    pub changes: Vec<(u32, u32)>,
    pub rows: usize,
}

impl Spare {
    /// Notes a row's value, and says whether the column is still worth watching.
    #[inline]
    pub fn watch<'a>(&mut self, line: u32, cell: impl Row<'a>) -> bool {
        let value = cell.bytes(self.column);
        self.rows += 1;
        if !self.changes.last().is_some_and(|last| same(&self.values[last.1 as usize], &value)) {
            self.changes.push((line, self.values.insert_full(value.to_vec()).0 as u32));
        }
        value.len() <= NAME_BYTES && self.values.len() <= MANY_VALUES.max(self.rows / 3)
    }

    /// Takes the same column of the table's next part, whose lines come after so many.
    pub fn append(&mut self, next: Self, lines_before: u32) {
        let codes: Vec<_> =
            next.values.into_iter().map(|it| self.values.insert_full(it).0).collect();
        for (line, code) in next.changes {
            self.changes.push((line.saturating_add(lines_before), codes[code as usize] as u32));
        }
        self.rows += next.rows;
    }

    pub fn texts(&self) -> impl Iterator<Item = String> {
        self.values.iter().map(|value| String::from_utf8_lossy(value).into_owned())
    }

    /// The place in `values` of what it holds on an entry's line.
    pub fn code(&self, entry: &Entry) -> usize {
        let after = self.changes.partition_point(|change| change.0 <= entry.line);
        self.changes[after.saturating_sub(1)].1 as usize
    }

    pub fn value(&self, entry: &Entry) -> &[u8] {
        &self.values[self.code(entry)]
    }

    pub fn holds_still(&self, draft: &Draft) -> bool {
        let is_same = |pair: &[Entry]| self.code(&pair[0]) == self.code(&pair[1]);
        self.values.len() == 1 || draft.entries.windows(2).all(is_same)
    }

    /// Labels a session with the value that it holds throughout.
    pub fn label(&self, draft: &mut Draft, name: &str) {
        let first = draft.entries.first().filter(|_| self.holds_still(draft));
        let value = first.map(|entry| tidy(&String::from_utf8_lossy(self.value(entry))));
        if let Some(value) = value.filter(|value| !value.is_empty()) {
            draft.labels.entry(name.to_lowercase()).or_insert(value);
        }
    }
}
