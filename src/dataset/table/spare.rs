//! The columns that no field is read from. They are watched all the same: one may say whose rows
//! these are or which button is down, and one that holds still is a label.

use std::collections::HashMap;

use super::cell::{Cell, same};
use super::sorter::tidy;
use crate::dataset::draft::Draft;
use crate::dataset::limits::NAME_BYTES;

/// A column with more different values than this, and a new one in most rows, is a measurement.
const MANY_VALUES: usize = 1024;

pub(super) struct Spare {
    pub column: usize,
    /// Its different values, in the order in which they came.
    pub values: Vec<Vec<u8>>,
    codes: HashMap<Vec<u8>, u32>,
    /// Each line on which the value changes, and the new one's place in `values`.
    changes: Vec<(u32, u32)>,
    pub rows: usize,
}

impl Spare {
    pub fn new(column: usize) -> Self {
        Self { column, values: Vec::new(), codes: HashMap::new(), changes: Vec::new(), rows: 0 }
    }

    /// Notes a row's value, and says whether the column is still worth watching.
    #[inline]
    pub fn watch(&mut self, line: u64, cell: Cell) -> bool {
        let mut digits = String::new();
        let value = cell.as_bytes(&mut digits);
        self.rows += 1;
        if self.changes.last().is_some_and(|last| same(&self.values[last.1 as usize], value)) {
            return true;
        }
        let code = self.codes.get(value).copied().unwrap_or_else(|| {
            self.codes.insert(value.to_vec(), self.values.len() as u32);
            self.values.push(value.to_vec());
            self.values.len() as u32 - 1
        });
        self.changes.push((line as u32, code));
        value.len() <= NAME_BYTES && self.values.len() <= MANY_VALUES.max(self.rows / 3)
    }

    /// The place in `values` of what it holds on a line.
    pub fn code(&self, line: u32) -> u32 {
        let after = self.changes.partition_point(|change| change.0 <= line);
        self.changes[after.saturating_sub(1)].1
    }

    /// The value that it holds throughout a session.
    pub fn label(&self, draft: &Draft) -> Option<String> {
        let mut codes = draft.entries.iter().map(|entry| self.code(entry.line));
        let first = codes.next()?;
        let holds_still = self.values.len() == 1 || codes.all(|code| code == first);
        let value =
            holds_still.then(|| tidy(&String::from_utf8_lossy(&self.values[first as usize])));
        value.filter(|value| !value.is_empty())
    }
}
