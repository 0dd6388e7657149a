//! Columns that were decoded elsewhere, as the page does with Parquet.

use super::cell::Column;
use super::roles::Roles;
use super::source::{Batch, Need, Sink, Table};
use crate::dataset::error::{Cause, Result, check_table};
use crate::dataset::limits::BATCH_ROWS;
use crate::dataset::mapping::Mapping;
use crate::dataset::path::DataPath;

/// Which of a table's columns have to be decoded. `rows` and `unpacked_bytes` come from the
/// file's metadata, so that one past the limits is refused before any work is done.
pub fn needed_columns(
    file: &str,
    header: &[String],
    rows: u64,
    unpacked_bytes: u64,
    mapping: &Mapping,
) -> Result<Vec<String>> {
    check_table(rows, unpacked_bytes)
        .and_then(|()| columns(file, header, mapping, |need| need >= Need::Read))
        .map_err(|cause| cause.in_file(file))
}

/// Which of the other columns are worth decoding, where they can be: one may be a label, hold the
/// lists, or show that the rows are several people's.
pub fn spare_columns(file: &str, header: &[String], mapping: &Mapping) -> Vec<String> {
    columns(file, header, mapping, |need| need == Need::Watched).unwrap_or_default()
}

/// Roles may be missing as yet: the question about them shows the other columns' values.
fn columns(
    file: &str,
    header: &[String],
    mapping: &Mapping,
    is_wanted: fn(Need) -> bool,
) -> Result<Vec<String>, Cause> {
    let needs = Roles::by_name(header, &DataPath::new(file, file), mapping)?.needs();
    Ok(header.iter().zip(needs).filter(|it| is_wanted(it.1)).map(|it| it.0.clone()).collect())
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
        let is_absent = |&at: &usize| columns[at].is_none() && sink.needs()[at] >= Need::Read;
        if let Some(at) = (0..columns.len()).find(is_absent) {
            let reason = format!("column `{}` is incomplete", self.header[at]);
            return Err(Cause::corrupt("Parquet", reason).into());
        }
        for rows in (0..count).step_by(BATCH_ROWS).map(|at| at..count.min(at + BATCH_ROWS)) {
            if !sink.push_batch(&Batch { columns: &columns, rows, lines_before: 0 })? {
                break;
            }
        }
        Ok(())
    }
}
