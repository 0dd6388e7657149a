//! A method that is written in Python.
//!
//! No Rust thread may call Python code (see `job.rs`). So the work leaves its question here, and
//! waits while `_evaluation.py` calls the function.

use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};

use cursorprint::eval::{self, Method};
use pyo3::prelude::*;

use crate::dataset::Recording;
use crate::packed;

/// The enrolments and the probes, and where their scores go.
type Asked = ([Vec<Recording>; 2], Sender<Vec<f64>>);

#[pyclass(frozen, module = "cursorprint._native")]
#[derive(Default)]
pub struct Questions(Arc<Mutex<Option<Asked>>>);

/// Dropping it unanswered ends the work.
#[pyclass(frozen, module = "cursorprint._native")]
pub struct Answer(Sender<Vec<f64>>);

impl Questions {
    pub fn method(&self) -> Method {
        let waiting = Arc::downgrade(&self.0);
        Method::Given(Arc::new(move |enrolments, probes| {
            let fields = |eval::Recording { session: it, start_ms }: &eval::Recording| {
                let events = packed::pack(&it.events);
                (it.user.clone(), it.name.clone(), *start_ms, it.labels.clone(), events)
            };
            let (sender, scores) = mpsc::channel();
            let asked = ([enrolments, probes].map(|it| it.iter().map(fields).collect()), sender);
            _ = waiting.upgrade().map(move |it| it.lock().map(|mut it| *it = Some(asked)).is_ok());
            scores.recv().map_err(|_| "it was stopped".into())
        }))
    }
}

#[pymethods]
impl Questions {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn take(&self) -> Option<(Vec<Recording>, Vec<Recording>, Answer)> {
        let ([enrolments, probes], sender) = self.0.lock().ok()?.take()?;
        Some((enrolments, probes, Answer(sender)))
    }
}

#[pymethods]
impl Answer {
    /// Takes `float64`, row by row.
    fn give(&self, scores: &[u8]) {
        _ = self.0.send(scores.as_chunks().0.iter().copied().map(f64::from_ne_bytes).collect());
    }
}
