//! Enrol on each day or task, and probe on each other.

use std::collections::BTreeSet;

use super::copies::Seen;
use super::error::EvalError;
use super::options::Options;
use super::probes::{whole, windows};
use super::ranking::Ranking;
use super::split::{self, Selection};
use super::summary::{Matrix, MatrixCell};
use crate::dataset::names::printable;
use crate::event::Session;
use crate::model::Recogniser;
use crate::observe::window::WINDOW_MS;
use crate::progress::{Progress, SILENT};

/// Each value costs two fits.
const MOST_VALUES: usize = 30;

/// The label's values among the named people's sessions.
pub(super) fn values(sessions: &[Session], label: &str) -> Result<Vec<String>, EvalError> {
    let owned = || sessions.iter().filter(|session| session.owner().is_some());
    let values: BTreeSet<_> = owned().filter_map(|session| session.labels.get(label)).collect();
    if !(2..=MOST_VALUES).contains(&values.len()) {
        let known: BTreeSet<_> = owned().flat_map(|session| session.labels.keys()).collect();
        return Err(EvalError::BadLabel(printable(&format!(
            "comparing by a label needs one with 2 to {MOST_VALUES} values, and `{label}` has {}. The labels of \
             named people here are {known:?}; a layout and label columns give others",
            values.len()
        ))));
    }
    let mut values: Vec<_> = values.into_iter().cloned().collect();
    values.sort_by_cached_key(|value| super::order::natural(value));
    Ok(values)
}

pub(super) fn measure(
    sessions: &[Session],
    label: &str,
    options: &Options,
    progress: Progress,
) -> Result<Matrix, EvalError> {
    let values = values(sessions, label)?;
    let having = |value: &String| -> Vec<&Session> {
        let has = |it: &&Session| it.owner().is_some() && it.labels.get(label) == Some(value);
        sessions.iter().filter(has).collect()
    };
    let mut cells = Vec::new();
    for (done, enrolled) in values.iter().enumerate() {
        progress("Training a model for each row of the matrix", done as f32 / values.len() as f32);
        let own = having(enrolled);
        let across = Fitted::on(&own, options);
        for probed in &values {
            let cell = if probed == enrolled {
                within(&own, options)
            } else {
                across.as_ref().and_then(|fitted| fitted.probe(having(probed), options))
            };
            let name =
                |cell| MatrixCell { enrolled: enrolled.clone(), probed: probed.clone(), ..cell };
            cells.extend(cell.map(name));
        }
    }
    Ok(Matrix { label: label.to_owned(), values, cells })
}

/// On the diagonal, each person's longest session enrols, and their others probe.
fn within(sessions: &[&Session], options: &Options) -> Option<MatrixCell> {
    let sessions: Vec<_> = sessions.iter().copied().cloned().collect();
    let people = Selection::default().split(&sessions).ok()?;
    let cell =
        Fitted::on(&split::training(&people), options)?.probe(split::testing(&people), options)?;
    Some(MatrixCell { copies: split::copies(&people), ..cell })
}

struct Fitted<'a> {
    recogniser: Recogniser,
    seen: Seen,
    people: BTreeSet<Option<&'a str>>,
}

impl<'a> Fitted<'a> {
    /// Too few people or too little movement leave the cells empty.
    fn on(sessions: &[&'a Session], options: &Options) -> Option<Self> {
        Some(Self {
            recogniser: options.train(sessions.iter().copied(), SILENT).ok()?.into(),
            seen: Seen::of(sessions.iter().map(|session| &session.events[..])),
            people: sessions.iter().map(|session| session.owner()).collect(),
        })
    }

    fn probe(&self, mut sessions: Vec<&Session>, options: &Options) -> Option<MatrixCell> {
        sessions.retain(|session| self.people.contains(&session.owner()));
        let offered = sessions.len();
        sessions.retain(|session| !self.seen.overlaps(&session.events));
        let probes = whole(&sessions);
        let identify = |probes: &[_]| {
            (!probes.is_empty())
                .then(|| Ranking::of(&self.recogniser, probes).identification(options.seed))
        };
        Some(MatrixCell {
            enrolled: String::new(),
            probed: String::new(),
            users: self.recogniser.people().len(),
            session: identify(&probes)?,
            window: identify(&windows(&probes, WINDOW_MS)),
            copies: offered - sessions.len(),
        })
    }
}
