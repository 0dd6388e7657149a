//! Anybody's table of scores.

use std::sync::Arc;

use cursorprint::dataset::ScoreTable;
use cursorprint::matcher::FalseAccept;
use cursorprint::{eval, report};
use pyo3::prelude::*;

use crate::convert::{self, Report, read_error, to_json, value_error};
use crate::job;

#[pyclass(frozen, module = "cursorprint._native")]
pub struct Scores(Arc<ScoreTable>);

#[pymethods]
impl Scores {
    /// Reads CSV or Parquet.
    #[new]
    fn new(py: Python, name: String, file: &[u8]) -> PyResult<Self> {
        let file = file.to_vec();
        job::run(py, move || Ok(Self(ScoreTable::read(&name, file).map_err(read_error)?.into())))
    }

    /// The figures, and the report on them.
    fn score(&self, py: Python, false_accept: f32, seed: u64) -> PyResult<(String, Report)> {
        let (table, rate) = (self.0.clone(), FalseAccept::new(false_accept).map_err(value_error)?);
        job::run(py, move || {
            let scored = eval::score(&table, rate, seed);
            let report = convert::report(&report::Report::of_scores(&scored, &table))?;
            let figures =
                eval::Labelled { summary: &scored.summary, simulated: table.is_simulated() };
            Ok((to_json(&figures)?, report))
        })
    }

    fn compare(&self, py: Python, other: &Self, false_accept: f32, seed: u64) -> PyResult<String> {
        let (a, b) = (self.0.clone(), other.0.clone());
        let rate = FalseAccept::new(false_accept).map_err(value_error)?;
        job::run(py, move || to_json(&eval::compare(&a, &b, rate, seed).map_err(value_error)?))
    }
}
