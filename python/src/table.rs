//! A table's columns, as `_tables.py` hands them over.

use cursorprint::dataset::{self, Builder, Column, Dataset, ReadOptions};
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;

use crate::convert::read_error;

/// What messages and reports call a table, which has no path.
const NAME: &str = "table";

/// The columns that a reader wants of a table.
pub struct Table {
    header: Vec<String>,
    columns: Vec<(String, Column)>,
}

#[derive(FromPyObject)]
enum Given {
    Numbers(PyBuffer<f64>, bool),
    Text(PyBuffer<u32>, Vec<String>),
}

impl Table {
    /// `decode` gives a column by its name, so those that nobody reads cost nothing.
    pub fn new(
        header: Vec<String>,
        rows: u64,
        decode: &Bound<PyAny>,
        options: &ReadOptions,
    ) -> PyResult<Self> {
        let (py, mapping) = (decode.py(), &options.mapping);
        let needed =
            dataset::needed_columns(NAME, &header, rows, 0, mapping).map_err(read_error)?;
        let spare = dataset::spare_columns(NAME, &header, mapping);
        let mut columns = Vec::new();
        for (name, is_needed) in
            needed.into_iter().map(|it| (it, true)).chain(spare.into_iter().map(|it| (it, false)))
        {
            let column = match decode.call1((&name, is_needed))?.extract()? {
                Some(Given::Numbers(ms, true)) => Column::Dates(ms.to_vec(py)?),
                Some(Given::Numbers(numbers, false)) => Column::Numbers(numbers.to_vec(py)?),
                Some(Given::Text(codes, values)) => {
                    Column::Text { values, codes: codes.to_vec(py)? }
                }
                None => continue,
            };
            columns.push((name, column));
        }
        Ok(Self { header, columns })
    }

    pub fn read(self, options: ReadOptions) -> PyResult<Dataset> {
        let mut builder = Builder::new(options);
        builder.add_columns(NAME, &self.header, &self.columns).map_err(read_error)?;
        builder.finish(NAME).map_err(read_error)
    }
}
