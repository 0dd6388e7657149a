//! A protocol's results.

use std::sync::Arc;

use cursorprint::eval::{self, Options, Selection};
use cursorprint::matcher::FalseAccept;
use cursorprint::{dataset, report};
use pyo3::prelude::*;

use crate::convert::{self, Batch, Report, batches, to_json, value_error};
use crate::dataset::Dataset;
use crate::job::Job;
use crate::matcher::Matcher;

/// The arguments of `evaluate`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Choices<'py> {
    protocol: String,
    set: Option<String>,
    seed: u64,
    train_sessions: Option<String>,
    test_sessions: Option<String>,
    test_last: bool,
    model: Option<Bound<'py, Matcher>>,
    model_file: Option<String>,
    circumstance: String,
    false_accept: f32,
    against: Option<String>,
    calibrate: bool,
    same_computer: bool,
    without: Vec<String>,
    ablate: bool,
    by: Option<String>,
    report: bool,
}

impl TryFrom<Choices<'_>> for Options {
    type Error = PyErr;

    fn try_from(it: Choices) -> PyResult<Self> {
        Ok(Self {
            protocol: it.protocol.parse().map_err(value_error)?,
            set: it.set.as_deref().map(str::parse).transpose().map_err(value_error)?,
            seed: it.seed,
            selection: Selection {
                train: it.train_sessions,
                test: it.test_sessions,
                test_last: it.test_last,
            },
            model: it.model.map(|model| model.get().0.clone()),
            model_file: it.model_file,
            circumstance: it.circumstance.parse().map_err(value_error)?,
            false_accept: FalseAccept::new(it.false_accept).map_err(value_error)?,
            against: it.against.as_deref().map(str::parse).transpose().map_err(value_error)?,
            calibrate: it.calibrate,
            same_computer: it.same_computer,
            without: it.without,
            ablate: it.ablate,
            by: it.by.map(|label| label.to_lowercase()),
            charts: it.report,
            ..Self::default()
        })
    }
}

#[pyclass(frozen, module = "cursorprint._native")]
pub struct Evaluation {
    results: eval::Evaluation,
    dataset: Arc<dataset::Dataset>,
    options: Options,
}

#[pymethods]
impl Evaluation {
    #[staticmethod]
    fn start(py: Python, dataset: &Dataset, choices: Choices) -> PyResult<Job> {
        let (dataset, mut options) = (dataset.0.clone(), Options::try_from(choices)?);
        if options.protocol.needs_model() && options.model.is_none() {
            options.model = Some(Matcher::new(py, None)?.0);
        }
        Job::start(move |progress| {
            let results =
                eval::evaluate(&dataset.sessions, &options, progress).map_err(value_error)?;
            Ok(Self { results, dataset, options })
        })
    }

    fn figures(&self) -> PyResult<String> {
        to_json(&self.results.summary)
    }

    fn is_simulated(&self) -> bool {
        self.dataset.is_simulated()
    }

    fn scores(&self) -> Vec<Batch> {
        batches(self.results.scores())
    }

    fn splits(&self) -> Vec<Batch> {
        batches(self.results.splits())
    }

    fn report(&self, py: Python) -> PyResult<Report> {
        py.detach(|| {
            let page =
                report::render(&self.results, &self.dataset, &self.options).map_err(value_error)?;
            Ok(convert::report(
                page,
                report::charts(&self.results, &self.dataset).map_err(value_error)?,
            ))
        })
    }
}
