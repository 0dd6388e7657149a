//! Data that has been read.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use cursorprint::dataset::{self, Population, ReadOptions, limits};
use cursorprint::eval::Cut;
use cursorprint::event::{Claim, Session};
use pyo3::prelude::*;

use crate::convert::{from_json, read_error, to_json, value_error};
use crate::table::{Given, Table};
use crate::{job, packed};

/// In a table that `read` gave, the label that keeps an impostor's session from being trained on.
const CLAIM: &str = "claim";
const CLAIMS: [(Claim, &str); 3] =
    [(Claim::Genuine, "genuine"), (Claim::Impostor, "impostor"), (Claim::Unlabelled, "unlabelled")];

/// The fields of a `Recording`: person, session, start, labels and events.
pub type Recording = (Option<String>, String, i64, BTreeMap<String, String>, Vec<u8>);

#[pyclass(frozen, module = "cursorprint._native")]
pub struct Dataset(pub Arc<dataset::Dataset>);

#[pymethods]
impl Dataset {
    #[staticmethod]
    fn from_path(py: Python, path: PathBuf, options: &str, skip_flagged: bool) -> PyResult<Self> {
        let options = from_json(options)?;
        Self::read(py, skip_flagged, move || {
            dataset::read_path(&path, &options).map_err(read_error)
        })
    }

    /// `nobody` is given for a table that `read` gave, where it stands in for a null person.
    #[staticmethod]
    fn from_table(
        py: Python,
        header: Vec<String>,
        columns: Vec<(String, Given)>,
        nobody: Option<String>,
        options: &str,
        skip_flagged: bool,
    ) -> PyResult<Self> {
        let options: ReadOptions = from_json(options)?;
        let table = Table::new(header, columns, py)?;
        Self::read(py, skip_flagged, move || {
            let mut dataset = table.read(options)?;
            if let Some(nobody) = nobody {
                dataset.sessions.iter_mut().for_each(|session| restore(session, &nobody));
            }
            Ok(dataset)
        })
    }

    #[staticmethod]
    fn simulate(py: Python, people: usize, seconds: Vec<u32>, seed: u64) -> PyResult<Self> {
        let lengths_fit = !seconds.is_empty() && seconds.iter().all(|it| (1..=3600).contains(it));
        if !lengths_fit || !(1..=limits::PEOPLE).contains(&people) {
            let most = limits::PEOPLE;
            return Err(value_error(format!(
                "give 1 to {most} people, and sessions of 1 to 3600 seconds"
            )));
        }
        Self::read(py, false, move || {
            Ok(dataset::simulate(&Population { people, seconds, seed }).into())
        })
    }

    fn inspect(&self, py: Python) -> PyResult<String> {
        let dataset = self.0.clone();
        job::run(py, move || to_json(&dataset.inspect()))
    }

    /// The rows that were dropped, by reason, and the files that were skipped.
    fn losses(&self) -> PyResult<String> {
        to_json(&(self.0.dropped(), &self.0.skipped))
    }

    fn chosen_labels(&self) -> Vec<String> {
        self.0.chosen_labels()
    }

    fn cut(&self, py: Python, window: Option<f64>, chunks: bool) -> PyResult<Vec<Recording>> {
        let cut = match (window, chunks) {
            (Some(_), true) => return Err(value_error("give a window or chunks, and not both")),
            (Some(seconds), false) => Cut::windows(seconds).map_err(value_error)?,
            (None, true) => Cut::Chunks,
            (None, false) => Cut::Whole,
        };
        Ok(py.detach(|| self.0.sessions.iter().flat_map(|it| recordings(it, cut)).collect()))
    }
}

impl Dataset {
    fn read(
        py: Python,
        skip_flagged: bool,
        read: impl FnOnce() -> PyResult<dataset::Dataset> + Send + 'static,
    ) -> PyResult<Self> {
        job::run(py, move || {
            let mut dataset = read()?;
            if skip_flagged && dataset.sessions.len() == dataset.leave_out_flagged() {
                return Err(value_error(format!("{}: every session is flagged", dataset.name)));
            }
            Ok(Self(dataset.into()))
        })
    }
}

fn recordings(session: &Session, cut: Cut) -> impl Iterator<Item = Recording> {
    let mut labels = session.labels.clone();
    let claim = CLAIMS.iter().find(|known| Some(known.0) == session.claim);
    labels.extend(claim.map(|(_, word)| (CLAIM.to_owned(), word.to_string())));
    cut.stretches(&session.events).map(move |(start_ms, events)| {
        (session.user.clone(), session.name.clone(), start_ms, labels.clone(), packed::pack(events))
    })
}

/// Gives a session back what the readers take from no column.
fn restore(session: &mut Session, nobody: &str) {
    session.user.take_if(|user| user == nobody);
    let word = session.labels.get(CLAIM).map(String::as_str);
    if let Some(&(claim, _)) = CLAIMS.iter().find(|known| Some(known.1) == word) {
        session.claim = Some(claim);
        session.labels.remove(CLAIM);
    }
}
