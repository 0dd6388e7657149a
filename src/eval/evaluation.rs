//! A protocol's results, and the tables behind them.

use std::collections::{BTreeMap, BTreeSet};
use std::convert::identity;

use super::charts::Charts;
use super::options::Protocol;
use super::piece::Piece;
use super::plan::Plan;
use super::summary::Summary;
use super::table::{Scores, Table};
use crate::dataset::{RANK_COLUMNS, SCORE_COLUMNS, Sheet, Value};
use crate::observe::window::WINDOW_MS;

/// The first columns of [`Evaluation::splits`]. The sessions' labels follow.
pub const SPLIT_COLUMNS: [&str; 6] = ["user", "session", "start_ms", "end_ms", "role", "probe"];

const MOST_CONFUSIONS: usize = 10;

/// The columns, and the rows.
type Splits = (Vec<String>, Vec<Vec<Value>>);

/// A protocol's results, or those of a table of scores.
pub struct Evaluation {
    /// The figures.
    pub summary: Summary,
    pub(crate) charts: Charts,
    pub(super) splits: Splits,
    pub(super) table: Table,
}

impl Evaluation {
    /// A row for each trial of the headline's probes.
    pub fn scores(&self) -> Sheet<'_> {
        let Table { people, rows, ranking, scores, .. } = &self.table;
        // Across sessions, our model ranks by more than the score of each pair.
        let extra = if let Scores::OnDemand(_) = scores { &RANK_COLUMNS[..] } else { &[] };
        let places: BTreeMap<_, _> = ranking.people.iter().zip(0_usize..).collect();
        let rows = rows.iter().enumerate().flat_map(move |(probe, row)| -> Vec<_> {
            let claims = self.table.claims(probe, identity).into_iter().map(|claim| {
                let name = &people[claim.account as usize];
                let score = claim.is_answered().then_some(claim.score);
                let probability =
                    || Some(f64::from(*ranking.probes.get(probe)?.scores.get(*places.get(name)?)?));
                let numbers = [score, score, probability()].into_iter().take(1 + extra.len());
                let names = [&row.id, &people[row.truth], name].map(|it| Value::text(it));
                names.into_iter().chain(numbers.map(Value::Number)).collect()
            });
            claims.collect()
        });
        Sheet::new([&SCORE_COLUMNS, extra].concat(), rows)
    }

    /// A row for each stretch that trained, enrolled or probed.
    pub fn splits(&self) -> Sheet<'_> {
        Sheet::new(self.splits.0.iter().map(String::as_str), self.splits.1.iter().cloned())
    }

    /// The commonest mistakes: whose the probes were, who was ranked first, and how often.
    pub(crate) fn confusions(&self) -> impl Iterator<Item = (&String, &String, usize)> {
        let (ranking, mut counts) = (&self.table.ranking, BTreeMap::<_, usize>::new());
        for probe in &ranking.probes {
            let first = probe.first().filter(|&first| first != probe.person);
            first.into_iter().for_each(|it| *counts.entry((probe.person, it)).or_default() += 1);
        }
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|(_, times)| std::cmp::Reverse(*times));
        let named = |((own, first), times)| (&ranking.people[own], &ranking.people[first], times);
        counts.into_iter().take(MOST_CONFUSIONS).map(named)
    }
}

/// They are keyed as `features --window` keys its rows. Beside probes that are windows, what trains
/// is listed in windows too.
pub(super) fn splits(plan: &Plan, protocol: Protocol) -> Splits {
    let mut stretches = Vec::new();
    for (place, piece) in plan.training().into_iter().enumerate() {
        let is_enrolled = place >= plan.background[0].len() && protocol.enrols();
        let role = if is_enrolled { "enrol" } else { "train" };
        let parts = if plan.has_windows() { piece.cut_or_whole(WINDOW_MS) } else { vec![piece] };
        stretches.extend(parts.into_iter().map(|part| (role, part)));
    }
    stretches.extend(plan.probes.iter().map(|probe| ("probe", probe.clone())));
    let labels = stretches.iter().flat_map(|(_, it)| it.session.labels.keys());
    let labels: BTreeSet<_> = labels.filter(|it| !SPLIT_COLUMNS.contains(&it.as_str())).collect();
    let row = |(role, piece): &(&str, Piece)| {
        let mut row = vec![Value::text(piece.user()), Value::text(&piece.session.name)];
        row.extend(piece.span_ms().map(Value::Integer));
        row.extend([Value::text(role), Value::Text((*role == "probe").then(|| piece.id()))]);
        row.extend(labels.iter().map(|&it| Value::Text(piece.session.labels.get(it).cloned())));
        row
    };
    let columns = SPLIT_COLUMNS.into_iter().chain(labels.iter().map(|it| it.as_str()));
    (columns.map(String::from).collect(), stretches.iter().map(row).collect())
}
