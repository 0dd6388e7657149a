//! Our metrics from anybody's table of scores, and the difference between two such tables.

use std::collections::{HashMap, HashSet};

use serde::Serialize;

use super::charts::Charts;
use super::error::EvalError;
use super::ranking::{Ranked, Ranking, UNSCORED};
use super::summary::{Comparison, Identification};
use crate::dataset::ScoreTable;
use crate::dataset::names::printable;

/// A table's figures, as `score --json` prints them.
#[derive(Clone, Debug, Serialize)]
pub struct Scored {
    /// The seed of the intervals.
    pub seed: u64,
    /// How many people have a score.
    pub users: usize,
    /// Top-1 by guessing.
    pub chance: f64,
    /// The metrics. Where the scores are no probabilities, `ece` is NaN.
    #[serde(flatten)]
    pub headline: Identification,
    /// The numbers behind the report's charts.
    #[serde(skip)]
    pub charts: Charts,
}

/// The seven metrics and their intervals.
pub fn score(table: &ScoreTable, seed: u64) -> Scored {
    let ranking = in_order(table);
    let (mut headline, mut charts) =
        (ranking.identification(seed), Charts::of_ranking(&ranking, None));
    let stated = are_probabilities(table).then(|| ranking_of(table, |score| score as f32));
    headline.ece = stated.as_ref().map_or(f64::NAN, Ranking::calibration_error);
    charts.calibration = stated.as_ref().map(Ranking::calibration).unwrap_or_default();
    let users = table.scores.iter().map(|it| it.candidate).collect::<HashSet<_>>().len().max(1);
    Scored { seed, users, chance: 1.0 / users as f64, headline, charts }
}

/// How much better `b` is than `a`. Both must have the same probes, of the same people.
pub fn compare(a: &ScoreTable, b: &ScoreTable, seed: u64) -> Result<Comparison, EvalError> {
    for (one, other) in [(a, b), (b, a)] {
        let truths: HashMap<_, _> =
            other.probes.iter().map(|(id, at)| (id, &other.people[*at])).collect();
        let differs = |(id, at): &&(String, usize)| truths.get(id) != Some(&&one.people[*at]);
        if let Some((id, person)) = one.probes.iter().find(differs) {
            return Err(EvalError::OtherProbes(printable(&format!(
                "{} has the probe `{id}` of `{}`, and {} does not",
                one.name, one.people[*person], other.name
            ))));
        }
    }
    Ok(in_order(a).compare(&in_order(b), seed))
}

fn are_probabilities(table: &ScoreTable) -> bool {
    table.scores.iter().all(|it| (0.0..=1.0).contains(&it.score))
}

/// Rounding scores to an `f32` would make ties of them. The metrics need only their order, so
/// each becomes the `f32` whose bits count its place. A probability of zero stays as low as no
/// answer.
fn in_order(table: &ScoreTable) -> Ranking {
    let floor = if are_probabilities(table) { 0.0 } else { f64::NEG_INFINITY };
    let mut sorted: Vec<_> = table.scores.iter().map(|it| it.score).collect();
    sorted.sort_unstable_by(f64::total_cmp);
    ranking_of(table, |score| {
        let place = sorted.partition_point(|&lower| lower < score) as u32;
        if score == floor { 0.0 } else { f32::from_bits(f32::MIN_POSITIVE.to_bits() + place) }
    })
}

fn ranking_of(table: &ScoreTable, convert: impl Fn(f64) -> f32) -> Ranking {
    let unanswered = |&(_, person): &(String, usize)| Ranked { person, scores: Vec::new() };
    let mut probes: Vec<_> = table.probes.iter().map(unanswered).collect();
    for score in &table.scores {
        let scores = &mut probes[score.probe as usize].scores;
        scores.resize(table.people.len(), UNSCORED);
        scores[score.candidate as usize] = convert(score.score);
    }
    Ranking { people: table.people.clone(), probes }
}
