//! The first row that has a position, which shows what the columns' names alone cannot.

use super::source::{Row, Sink};
use crate::dataset::error::Cause;

#[derive(Default)]
pub(super) struct Glance {
    /// The columns that may hold the x.
    pub xs: Vec<usize>,
    /// The columns to look at. Afterwards, those that are filled in that row.
    pub filled: Vec<usize>,
    /// Those that hold lists, if the position is one.
    pub lists: Vec<usize>,
}

impl Sink for Glance {
    fn columns(&self) -> (Vec<usize>, Vec<usize>) {
        (Vec::new(), self.filled.clone())
    }

    fn push<'a>(&mut self, _: u64, cell: impl Row<'a>) -> Result<bool, Cause> {
        if self.xs.iter().all(|&at| cell(at).is_missing()) {
            return Ok(!self.xs.is_empty());
        }
        self.filled.retain(|&at| !cell(at).is_missing());
        if self.xs.iter().any(|&at| cell(at).is_list()) {
            self.lists = self.filled.iter().copied().filter(|&at| cell(at).is_list()).collect();
        }
        Ok(false)
    }
}
