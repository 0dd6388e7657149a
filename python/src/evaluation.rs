//! A protocol's results.

use std::sync::Arc;

use cursorprint::eval::{self, Labelled, Options};
use cursorprint::{dataset, report};
use pyo3::prelude::*;

use crate::convert::{self, Batch, Report, batches, from_json, to_json, value_error};
use crate::dataset::Dataset;
use crate::job::Job;
use crate::matcher::Matcher;
use crate::method::Questions;

#[pyclass(frozen, module = "cursorprint._native")]
pub struct Evaluation {
    results: eval::Evaluation,
    dataset: Arc<dataset::Dataset>,
    options: Options,
}

#[pymethods]
impl Evaluation {
    #[staticmethod]
    fn start(
        py: Python,
        dataset: &Dataset,
        options: &str,
        model: Option<&Matcher>,
        questions: Option<&Questions>,
    ) -> PyResult<Job> {
        let (dataset, mut options) = (dataset.0.clone(), from_json::<Options>(options)?);
        options.method = questions.map_or(options.method, Questions::method);
        options.model = model.map(|model| model.0.clone());
        if options.needs_model() && options.model.is_none() {
            options.model = Some(Matcher::new(py, None)?.0);
        }
        Job::start(move |progress| {
            let results =
                eval::evaluate(&dataset.sessions, &options, progress).map_err(value_error)?;
            Ok(Self { results, dataset, options })
        })
    }

    fn figures(&self) -> PyResult<String> {
        to_json(&Labelled {
            summary: &self.results.summary,
            simulated: self.dataset.is_simulated(),
        })
    }

    fn scores(&self) -> Vec<Batch> {
        batches(self.results.scores())
    }

    fn splits(&self) -> Vec<Batch> {
        batches(self.results.splits())
    }

    fn report(&self, py: Python) -> PyResult<Report> {
        py.detach(|| {
            convert::report(&report::Report::new(&self.results, &self.dataset, &self.options))
        })
    }
}
