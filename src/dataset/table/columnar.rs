//! Columns that were decoded elsewhere, as the page does with Parquet.

use super::cell::Cell;
use super::fields::Fields;
use super::rows::Rows;
use crate::dataset::checks;
use crate::dataset::draft::Contents;
use crate::dataset::error::{Cause, Fault, ReadError};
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

    #[inline]
    fn cell(&self, row: usize) -> Cell<'_> {
        match self {
            Self::Numbers(values) | Self::Dates(values) if values[row].is_nan() => Cell::Empty,
            Self::Numbers(values) => Cell::Number(values[row]),
            Self::Dates(values) => Cell::Date(values[row]),
            Self::Text { values, codes } => {
                values.get(codes[row] as usize).map_or(Cell::Empty, |v| Cell::Text(v.as_bytes()))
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
) -> Result<Vec<String>, ReadError> {
    let fields = checks::table(rows, unpacked_bytes)
        .and_then(|()| Fields::recognise(header, mapping))
        .map_err(|cause| cause.in_file(file))?;
    Ok(fields.needed().map(|column| header[column].clone()).collect())
}

/// Which of the other columns are worth decoding, where they can be: one may be a label, or show
/// that the rows are several people's.
pub fn spare_columns(header: &[String], mapping: &Mapping) -> Vec<String> {
    let spare = Fields::recognise(header, mapping).map(|fields| fields.spare());
    spare.unwrap_or_default().into_iter().map(|column| header[column].clone()).collect()
}

pub(in crate::dataset) fn read_columns(
    header: &[String],
    columns: &[(String, Column)],
    path: &DataPath,
    mapping: &Mapping,
) -> Result<Contents, Fault> {
    let fields = Fields::recognise(header, mapping)?;
    let count = columns.first().map_or(0, |(_, column)| column.len());
    let mut by_place = vec![None; header.len()];
    let find = |place: usize| {
        let whole = |it: &&(String, Column)| it.0 == header[place] && it.1.len() == count;
        columns.iter().find(whole).map(|(_, column)| column)
    };
    for place in fields.needed() {
        let cut = || Cause::corrupt("Parquet", format!("column `{}` is incomplete", header[place]));
        by_place[place] = Some(find(place).ok_or_else(cut)?);
    }
    for place in fields.spare() {
        by_place[place] = find(place);
    }
    let mut rows = Rows::new(fields, path, mapping, false);
    for row in 0..count {
        rows.push(row as u64 + 1, |at| {
            by_place[at].map_or(Cell::Empty, |column| column.cell(row))
        })?;
    }
    rows.finish()
}
