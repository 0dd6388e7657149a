//! Results and errors as Python sees them.

use std::collections::BTreeMap;

use cursorprint::dataset::{Cause, ReadError, Role, Setting, Sheet, Value};
use cursorprint::gallery::EnrolError;
use cursorprint::report;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};
use serde::Serialize;
use serde::de::DeserializeOwned;

const ROWS_AT_ONCE: usize = 1 << 16;

mod exceptions {
    pyo3::import_exception!(cursorprint._errors, ReadError);
    pyo3::import_exception!(cursorprint._errors, Refusal);
}

/// An error with the message that the command line would print.
pub fn value_error(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub fn refusal(error: EnrolError) -> PyErr {
    exceptions::Refusal::new_err((error.to_string(), error.reason(), error.seconds_needed()))
}

/// The system's own errors keep their class, such as `FileNotFoundError`.
pub fn read_error(error: ReadError) -> PyErr {
    match &error.cause {
        Cause::Io(cause) if cause.raw_os_error().is_some() => {
            std::io::Error::new(cause.kind(), error.to_string()).into()
        }
        _ => {
            let questions = serde_json::to_string(error.questions()).unwrap_or_default();
            exceptions::ReadError::new_err((
                error.worded(keyword),
                error.file,
                error.line,
                questions,
            ))
        }
    }
}

/// An option as a keyword argument.
fn keyword(option: Setting, value: Option<&str>) -> String {
    let name = option.to_string().replace('-', "_");
    match (option, value.map(|it| (it, it.rsplit_once('=')))) {
        (_, None) => format!("`{name}`"),
        (Setting::EventWord | Setting::ButtonWord, Some((_, Some((word, meaning))))) => {
            format!("`{name}={{{word:?}: {meaning:?}}}`")
        }
        (Setting::IgnoreColumn | Setting::Column(Role::Label), Some((value, _))) => {
            format!("`{name}=[{value:?}]`")
        }
        (_, Some((value, _))) => format!("`{name}={value:?}`"),
    }
}

pub fn to_json(value: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(value_error)
}

pub fn from_json<T: DeserializeOwned>(text: &str) -> PyResult<T> {
    // By way of a value, so that an error names no line of a text that the caller never saw.
    serde_json::from_str(text).and_then(serde_json::from_value).map_err(value_error)
}

/// A report's HTML, and the SVG of each of its charts by name.
pub type Report = (String, BTreeMap<&'static str, String>);

pub fn report(report: &report::Report) -> PyResult<Report> {
    Ok((report.html().map_err(value_error)?, report.charts().map_err(value_error)?))
}

/// One column of a table of results.
#[derive(IntoPyObject)]
enum Cells {
    Text(Vec<Option<String>>),
    Integers(Vec<Option<i64>>),
    Numbers(Vec<Option<f64>>),
}

/// Some of a sheet's rows. All at once, millions of scores would take gigabytes as Python's objects.
#[pyclass(module = "cursorprint._native")]
pub struct Batch(Vec<(String, Cells)>);

#[pymethods]
impl Batch {
    /// Hands over its columns, by name.
    fn take<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        std::mem::take(&mut self.0).into_py_dict(py)
    }
}

pub fn batches(sheet: Sheet) -> Vec<Batch> {
    let (mut rows, mut batches) = (sheet.rows.peekable(), Vec::new());
    while rows.peek().is_some() {
        let names = sheet.columns.iter().map(ToString::to_string);
        batches.push(Batch(names.zip(columns(rows.by_ref().take(ROWS_AT_ONCE))).collect()));
    }
    batches
}

fn columns(rows: impl Iterator<Item = Vec<Value>>) -> Vec<Cells> {
    let mut rows = rows.peekable();
    let empty = |value: &Value| match value {
        Value::Text(_) => Cells::Text(Vec::new()),
        Value::Integer(_) => Cells::Integers(Vec::new()),
        Value::Number(_) => Cells::Numbers(Vec::new()),
    };
    let mut columns: Vec<_> = rows.peek().into_iter().flatten().map(empty).collect();
    for row in rows {
        for (column, value) in columns.iter_mut().zip(row) {
            match column {
                Cells::Text(cells) => cells.push(value.as_text().map(String::from)),
                Cells::Integers(cells) => cells.push(value.integer()),
                Cells::Numbers(cells) => cells.push(value.number()),
            }
        }
    }
    columns
}
