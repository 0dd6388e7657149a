//! What is computed from packed events: features, samples, embeddings and trails.

use std::sync::atomic::{AtomicUsize, Ordering};

use cursorprint::event::{Event, Session};
use cursorprint::features::{FeatureSet, extract};
use cursorprint::observe::{self, Observer, Span};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use rayon::prelude::*;

use crate::convert::value_error;
use crate::job::Job;
use crate::matcher::Matcher;
use crate::packed::unpack;

#[pyfunction]
pub fn feature_names(set: &str) -> PyResult<Vec<String>> {
    Ok(set.parse::<FeatureSet>().map_err(value_error)?.names())
}

/// A row of `float64` for each recording.
#[pyfunction]
pub fn features(recordings: Vec<PyBackedBytes>, set: &str) -> PyResult<Job> {
    let set = set.parse().map_err(value_error)?;
    rows(recordings, move |events| {
        extract(set, events).into_iter().flat_map(f64::to_ne_bytes).collect()
    })
}

/// A row of `float32` for each recording.
#[pyfunction]
pub fn embeddings(recordings: Vec<PyBackedBytes>, matcher: &Matcher) -> PyResult<Job> {
    let matcher = matcher.clone();
    rows(recordings, move |events| matcher.embedding(&observe::sample(events)))
}

#[pyfunction]
pub fn sample(py: Python, recording: &[u8], span: &str) -> PyResult<Vec<u8>> {
    let span = match span {
        "session" => Span::Session,
        "recent" => Span::Recent,
        _ => return Err(value_error("span must be `session` or `recent`")),
    };
    py.detach(|| Ok(Observer::after(&unpack(recording)?).sample(span).to_bytes()))
}

#[pyfunction]
pub fn plot(py: Python, user: Option<String>, recording: &[u8]) -> PyResult<String> {
    let session = Session::new(user, String::new(), unpack(recording)?);
    py.detach(|| cursorprint::report::plot(&session).map_err(value_error))
}

fn rows(
    recordings: Vec<PyBackedBytes>,
    row: impl Fn(&[Event]) -> Vec<u8> + Send + Sync + 'static,
) -> PyResult<Job> {
    Job::start(move |progress| {
        let done = AtomicUsize::new(1);
        let rows = recordings.par_iter().map(|packed| {
            let row = row(&unpack(packed)?);
            progress(
                "Extracting",
                done.fetch_add(1, Ordering::Relaxed) as f32 / recordings.len() as f32,
            );
            Ok(row)
        });
        Ok(rows.collect::<PyResult<Vec<_>>>()?.concat())
    })
}
