//! A table's columns, as `_tables.py` hands them over.

use cursorprint::dataset::{self, Builder, Column, Dataset, ReadOptions};
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;

use crate::convert::{from_json, read_error};

/// What messages and reports call a table, which has no path.
const NAME: &str = "table";

/// The columns that a reader wants, and whether each is needed. The others are never converted.
#[pyfunction]
pub fn wanted_columns(
    header: Vec<String>,
    rows: u64,
    options: &str,
) -> PyResult<Vec<(String, bool)>> {
    let mapping = from_json::<ReadOptions>(options)?.mapping;
    let needed = dataset::needed_columns(NAME, &header, rows, 0, &mapping).map_err(read_error)?;
    let spare = dataset::spare_columns(NAME, &header, &mapping).into_iter().map(|it| (it, false));
    Ok(needed.into_iter().map(|it| (it, true)).chain(spare).collect())
}

#[derive(FromPyObject)]
pub enum Given {
    Numbers(PyBuffer<f64>, bool),
    Text(PyBuffer<u32>, Vec<String>),
}

pub struct Table {
    header: Vec<String>,
    columns: Vec<(String, Column)>,
}

impl Table {
    pub fn new(header: Vec<String>, given: Vec<(String, Given)>, py: Python) -> PyResult<Self> {
        let mut columns = Vec::new();
        for (name, column) in given {
            let column = match column {
                Given::Numbers(ms, true) => Column::Dates(ms.to_vec(py)?),
                Given::Numbers(numbers, false) => Column::Numbers(numbers.to_vec(py)?),
                Given::Text(codes, values) => Column::Text { values, codes: codes.to_vec(py)? },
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
