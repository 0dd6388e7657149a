//! Columns that were decoded elsewhere, as the page does with Parquet.

use std::ops::Range;

use super::cell::Cell;
use super::glance::Glance;
use super::roles::Roles;
use super::source::{Sink, Table};
use crate::dataset::checks::check_table;
use crate::dataset::error::{Cause, Result};
use crate::dataset::limits::BATCH_ROWS;
use crate::dataset::mapping::Mapping;
use crate::dataset::path::DataPath;

/// One decoded column.
#[derive(Clone, Debug, PartialEq)]
pub enum Column {
    /// Numbers, with NaN for a null.
    Numbers(Vec<f64>),
    /// Milliseconds since 1970, with NaN for a null.
    Dates(Vec<f64>),
    /// Text, with each different value stored once.
    Text {
        /// The different values.
        values: Vec<String>,
        /// Each row's index in `values`. One past its end is a null.
        codes: Vec<u32>,
    },
}

impl Column {
    fn len(&self) -> usize {
        match self {
            Self::Numbers(values) | Self::Dates(values) => values.len(),
            Self::Text { codes, .. } => codes.len(),
        }
    }

    fn cells(&self, rows: Range<usize>) -> Vec<Cell<'_>> {
        let known = |value: &f64, cell| if value.is_nan() { Cell::Empty } else { cell };
        match self {
            Self::Numbers(all) => all[rows].iter().map(|it| known(it, Cell::Number(*it))).collect(),
            Self::Dates(all) => all[rows].iter().map(|it| known(it, Cell::Date(*it))).collect(),
            Self::Text { values, codes } => {
                let text = |&code| values.get(code as usize).map_or(&[][..], String::as_bytes);
                codes[rows].iter().map(|code| Cell::of(text(code))).collect()
            }
        }
    }
}

/// Which of a table's columns have to be decoded. `rows` and `unpacked_bytes` come from the
/// file's metadata, so that one past the limits is refused before any work is done.
pub fn needed_columns(
    file: &str,
    header: &[String],
    rows: u64,
    unpacked_bytes: u64,
    mapping: &Mapping,
) -> Result<Vec<String>> {
    check_table(rows, unpacked_bytes).map_err(|cause| cause.in_file(file))?;
    let needed = roles(file, header, mapping).map_err(|cause| cause.in_file(file))?.needed();
    Ok(needed.into_iter().map(|column| header[column].clone()).collect())
}

/// Which of the other columns are worth decoding, where they can be: one may be a label, hold the
/// lists, or show that the rows are several people's.
pub fn spare_columns(file: &str, header: &[String], mapping: &Mapping) -> Vec<String> {
    let spare = roles(file, header, mapping).map(|it| it.spare());
    spare.unwrap_or_default().into_iter().map(|column| header[column].clone()).collect()
}

/// Roles may be missing as yet: the question about them shows the other columns' values.
fn roles(file: &str, header: &[String], mapping: &Mapping) -> Result<Roles, Cause> {
    Roles::new(header, &DataPath::new(file, file), mapping, &Glance::default())
}

pub(in crate::dataset) struct Decoded<'a> {
    pub header: &'a [String],
    pub columns: &'a [(String, Column)],
}

impl Table for Decoded<'_> {
    fn header(&self) -> &[String] {
        self.header
    }

    fn scan(&self, sink: &mut impl Sink) -> Result<()> {
        let count = self.columns.first().map_or(0, |(_, column)| column.len());
        let find = |name| self.columns.iter().find(|it| &it.0 == name && it.1.len() == count);
        let columns: Vec<_> = self.header.iter().map(find).map(|it| Some(&it?.1)).collect();
        if let Some(at) = sink.columns().0.into_iter().find(|&at| columns[at].is_none()) {
            let reason = format!("column `{}` is incomplete", self.header[at]);
            return Err(Cause::corrupt("Parquet", reason).into());
        }
        for rows in (0..count).step_by(BATCH_ROWS).map(|at| at..count.min(at + BATCH_ROWS)) {
            let cells = columns.iter().map(|it| it.map_or(vec![], |it| it.cells(rows.clone())));
            let cells: Vec<_> = cells.collect();
            if !sink.push_batch(rows, &cells.iter().map(Vec::as_slice).collect::<Vec<_>>())? {
                break;
            }
        }
        Ok(())
    }
}
