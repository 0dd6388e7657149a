//! A protocol's results, and the tables behind them.

use std::collections::BTreeSet;

use super::charts::Charts;
use super::piece::Stretch;
use super::summary::Summary;
use super::table::{Claim, Table};
use crate::dataset::{SCORE_COLUMNS, Sheet, Value};

/// The first columns of [`Evaluation::splits`]. The sessions' labels follow.
pub const SPLIT_COLUMNS: [&str; 6] = ["user", "session", "start_ms", "end_ms", "role", "probe"];

/// A protocol's results, or those of a table of scores.
#[derive(Clone, Debug)]
pub struct Evaluation {
    /// The figures.
    pub summary: Summary,
    /// The numbers behind the report's charts, if [`Options::charts`](super::Options) asked for them.
    pub charts: Charts,
    pub(super) stretches: Vec<Stretch>,
    pub(super) table: Table,
}

impl Evaluation {
    /// A row for each trial of the headline's probes.
    pub fn scores(&self) -> Sheet<'_> {
        let Table { people, rows, .. } = &self.table;
        let rows = rows.iter().enumerate().flat_map(move |(probe, row)| {
            self.table.claims(probe).into_owned().into_iter().map(move |claim: Claim| {
                let names = [&row.id, &people[row.truth], &people[claim.account as usize]];
                let score = Value::Number(claim.is_answered().then_some(claim.score));
                names.into_iter().map(|name| Value::text(name)).chain([score]).collect()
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
            let mut row = vec![
                Value::text(&stretch.user),
                Value::text(&stretch.session),
                Value::Integer(stretch.span_ms[0]),
                Value::Integer(stretch.span_ms[1]),
                Value::text(stretch.role),
                Value::Text(stretch.probe.clone()),
            ];
            row.extend(labels.iter().map(|&label| Value::Text(stretch.labels.get(label).cloned())));
            row
        };
        Sheet::new(columns, self.stretches.iter().map(row))
    }
}
