//! Our metrics from anybody's table of scores, and the difference between two such tables.

use std::collections::{HashMap, HashSet};

use serde::Serialize;

use super::bootstrap;
use super::charts::Charts;
use super::curves::Curves;
use super::error::EvalError;
use super::ranking::{Ranked, Ranking, UNSCORED};
use super::summary::{Comparison, Identification, Metrics, Summary};
use super::tradeoff::{Claims, Tradeoff};
use crate::dataset::ScoreTable;
use crate::dataset::names::printable;
use crate::matcher::FalseAccept;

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
    /// The figures of verification.
    #[serde(flatten)]
    pub tradeoff: Tradeoff,
    /// The points of the curves.
    pub curves: Curves,
    /// What only the report shows.
    #[serde(skip)]
    pub charts: Charts,
}

impl From<&Scored> for Summary {
    fn from(scored: &Scored) -> Self {
        let Scored { seed, users, chance, headline, curves, .. } = scored.clone();
        Self { seed, users, chance, headline, curves, unit: "probe", ..Self::default() }
    }
}

/// The seven metrics and two of verification, or something about each of them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Figures<T = f64> {
    /// The seven.
    #[serde(flatten)]
    pub metrics: Metrics<T>,
    /// The equal error rate.
    pub eer: T,
    /// The share of owners accepted at the chosen share of impostors.
    pub owners_accepted: T,
}

impl<T: Copy> Figures<T> {
    fn new(metrics: Metrics<T>, [eer, owners_accepted]: [T; 2]) -> Self {
        Self { metrics, eer, owners_accepted }
    }

    /// Each figure with its everyday name.
    pub fn named(&self) -> Vec<(&'static str, T)> {
        [&self.metrics.named()[..], &[("EER", self.eer), ("Owners", self.owners_accepted)]].concat()
    }
}

/// Two tables of scores on the same probes, as `compare --json` prints them.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Compared {
    /// How many people have probes.
    pub users: usize,
    /// How many probes there are.
    pub probes: usize,
    /// The share of impostors at which owners are counted.
    pub false_accept: f32,
    /// The first's figures.
    pub a: Figures,
    /// The second's.
    pub b: Figures,
    /// The second's less the first's.
    pub differences: Figures,
    /// Their 95% intervals, by a bootstrap that draws the same people for both.
    pub intervals: Figures<[f64; 2]>,
}

/// The seven metrics, the equal error rate and the owners accepted at `rate`, with intervals.
pub fn score(table: &ScoreTable, rate: FalseAccept, seed: u64) -> Scored {
    let (ranking, claims) = (in_order(table), Claims::of(table));
    let stated = are_probabilities(table).then(|| ranking_of(table, |score| score as f32));
    let ece = stated.as_ref().map_or(f64::NAN, Ranking::calibration_error);
    let calibration = stated.as_ref().map(Ranking::calibration).unwrap_or_default();
    let users = table.scores.iter().map(|it| it.candidate).collect::<HashSet<_>>().len().max(1);
    Scored {
        seed,
        users,
        chance: 1.0 / users as f64,
        headline: Identification { ece, ..ranking.identification(seed) },
        tradeoff: claims.tradeoff(rate, seed),
        curves: Curves::with_roc(&ranking, claims.roc(), calibration),
        charts: Charts::of_ranking(&ranking),
    }
}

/// How much better `b` is than `a`. Both must have the same probes, of the same people.
pub fn compare(
    a: &ScoreTable,
    b: &ScoreTable,
    rate: FalseAccept,
    seed: u64,
) -> Result<Compared, EvalError> {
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
    let claims = [a, b].map(Claims::of);
    let both = |draws: &[f64]| claims.each_ref().map(|side| side.figures(draws, rate));
    let gain = |[a, b]: [[f64; 2]; 2]| [b[0] - a[0], b[1] - a[1]];
    let overall = both(&claims[0].everybody());
    let Comparison { users, probes, a, b, differences, intervals } =
        in_order(a).compare(&in_order(b), seed);
    Ok(Compared {
        users,
        probes,
        false_accept: rate.share(),
        a: Figures::new(a, overall[0]),
        b: Figures::new(b, overall[1]),
        differences: Figures::new(differences, gain(overall)),
        intervals: Figures::new(
            intervals,
            bootstrap::intervals(users, seed, |draws| gain(both(draws))),
        ),
    })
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
