//! A protocol's results, and the tables behind them.

use std::collections::BTreeSet;

use super::charts::Charts;
use super::ranking::{Ranking, UNSCORED};
use super::stretch::{Role, Stretch};
use super::summary::Summary;
use crate::dataset::{SCORE_COLUMNS, Sheet, Value};

/// The first columns of [`Evaluation::splits`]. The sessions' labels follow.
pub const SPLIT_COLUMNS: [&str; 6] = ["user", "session", "start_ms", "end_ms", "role", "probe"];

/// A protocol's results.
#[derive(Clone, Debug)]
pub struct Evaluation {
    /// The figures.
    pub summary: Summary,
    /// The numbers behind the report's charts, if [`Options::charts`](super::Options) asked for them.
    pub charts: Charts,
    /// What trained, and the headline's probes in the order of their scores.
    pub stretches: Vec<Stretch>,
    pub(super) ranking: Ranking,
}

impl Evaluation {
    /// How many rows [`Self::scores`] has.
    pub fn score_rows(&self) -> usize {
        self.ranking.probes.len() * self.ranking.people.len()
    }

    /// A row for each candidate of each of the headline's probes. Under `claims` and `visits` its
    /// score is the one that decided, and elsewhere a probability.
    pub fn scores(&self) -> Sheet<'_> {
        let people = &self.ranking.people;
        let probes = self.stretches.iter().filter(|stretch| stretch.role == Role::Probe);
        let rows = probes.zip(&self.ranking.probes).flat_map(move |(stretch, probe)| {
            let id = stretch.id();
            people.iter().enumerate().map(move |(place, candidate)| {
                let score = probe.scores.get(place).filter(|&&score| score != UNSCORED);
                let score = score.map(|&score| f64::from(score));
                let names = [&id, &stretch.user, candidate].map(|name| Value::text(name));
                names.into_iter().chain([Value::Number(score)]).collect()
            })
        });
        Sheet::new(SCORE_COLUMNS, rows)
    }

    /// A row for each stretch that trained, enrolled or probed.
    pub fn splits(&self) -> Sheet<'_> {
        let labels = self.stretches.iter().flat_map(|stretch| stretch.labels.keys());
        let labels: BTreeSet<_> =
            labels.map(String::as_str).filter(|it| !SPLIT_COLUMNS.contains(it)).collect();
        let columns: Vec<_> = SPLIT_COLUMNS.into_iter().chain(labels.clone()).collect();
        let row = move |stretch: &Stretch| {
            let role = match stretch.role {
                Role::Train => "train",
                Role::Enrol => "enrol",
                Role::Probe => "probe",
            };
            let mut row = vec![
                Value::text(&stretch.user),
                Value::text(&stretch.session),
                Value::Integer(stretch.start_ms),
                Value::Integer(stretch.end_ms),
                Value::text(role),
                Value::Text((stretch.role == Role::Probe).then(|| stretch.id())),
            ];
            row.extend(labels.iter().map(|&label| Value::Text(stretch.labels.get(label).cloned())));
            row
        };
        Sheet::new(columns, self.stretches.iter().map(row))
    }
}
