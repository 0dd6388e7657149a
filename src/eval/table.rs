//! The table of trials. Every figure comes from one, whichever method or file filled it.

use std::borrow::Cow;

use super::ranking::{
    CalibrationBin, Identification, Ranked, Ranking, UNSCORED, calibration_error,
};
use crate::dataset::ScoreTable;
use crate::select::evenly;
use crate::verdict::Decision;

/// A probe's claim to one account.
#[derive(Clone, Copy, Debug)]
pub(super) struct Claim {
    pub account: u32,
    /// It depends on nothing but the pair. NaN is no answer.
    pub score: f64,
    pub decision: Decision,
}

impl Claim {
    pub fn new(account: usize, score: f64) -> Self {
        Self { account: account as u32, score, decision: Decision::Undecided }
    }

    pub fn is_answered(&self) -> bool {
        !self.score.is_nan()
    }
}

/// One probe. Somebody without an account has a place among the people too.
#[derive(Clone, Debug)]
pub(super) struct Row {
    pub id: String,
    pub truth: usize,
    pub claims: Vec<Claim>,
}

impl Row {
    pub fn owns(&self, claim: &Claim) -> bool {
        self.truth == claim.account as usize
    }

    fn scores(&self) -> impl Iterator<Item = f64> + Clone {
        self.claims.iter().filter(|claim| claim.is_answered()).map(|claim| claim.score)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Table {
    pub people: Vec<String>,
    pub rows: Vec<Row>,
    /// Whether each person's account gave any score. One that gave none failed to enrol.
    pub enrolled: Vec<bool>,
    /// By a model's own probabilities, and else by the scores.
    pub ranking: Ranking,
    /// Known only where the ranking is by probabilities.
    pub calibration: Option<Vec<CalibrationBin>>,
    /// How many people a probe is ranked among.
    pub users: usize,
    /// Whether the claims come decided. Otherwise one threshold decides them all.
    pub is_decided: bool,
    /// Whether each probe's scores sum to 1, so that each depends on the other candidates.
    pub is_normalised: bool,
}

impl Table {
    /// A model's claims, and its ranking of the same probes.
    pub fn of_model(people: Vec<String>, rows: Vec<Row>, ranking: Ranking, users: usize) -> Self {
        let (enrolled, calibration) = (enrolled(&people, &rows), Some(ranking.calibration()));
        let (is_decided, is_normalised) = (false, false);
        Self { people, rows, enrolled, ranking, calibration, users, is_decided, is_normalised }
    }

    /// A classifier has no score but its votes. They stay in the ranking, for they may be millions.
    pub fn of_votes(ids: impl Iterator<Item = String>, ranking: Ranking, users: usize) -> Self {
        let row = |(id, probe): (_, &Ranked)| Row { id, truth: probe.person, claims: Vec::new() };
        let (people, rows) = (ranking.people.clone(), ids.zip(&ranking.probes).map(row).collect());
        let enrolled = vec![true; people.len()];
        Self { enrolled, is_normalised: true, ..Self::of_model(people, rows, ranking, users) }
    }

    /// Scores on any scale.
    pub fn of_scores(people: Vec<String>, rows: Vec<Row>) -> Self {
        let mut sorted: Vec<f64> = rows.iter().flat_map(Row::scores).collect();
        sorted.sort_unstable_by(f64::total_cmp);
        let are_probabilities = sorted.iter().all(|score| (0.0..=1.0).contains(score));
        // Rounding scores to an `f32` would make ties of them. A ranking needs only their order, so
        // each becomes the `f32` whose bits count its place. A probability of zero stays as low as
        // no answer.
        let ranking = ranked(&people, &rows, |score| {
            let place = sorted.partition_point(|&lower| lower < score) as u32;
            let is_zero = are_probabilities && score == 0.0;
            if is_zero { 0.0 } else { f32::from_bits(f32::MIN_POSITIVE.to_bits() + place) }
        });
        let calibration =
            are_probabilities.then(|| ranked(&people, &rows, |it| it as f32).calibration());
        // Two scores may sum to 1 by chance. The slack is for files with few decimals.
        let sums_to_one =
            |row: &Row| row.scores().count() > 2 && (row.scores().sum::<f64>() - 1.0).abs() < 0.02;
        let mut answered = rows.iter().filter(|row| row.scores().next().is_some());
        let is_normalised = are_probabilities && !sorted.is_empty() && answered.all(sums_to_one);
        let enrolled = enrolled(&people, &rows);
        let users = enrolled.iter().filter(|it| **it).count().max(1);
        Self {
            people,
            rows,
            enrolled,
            ranking,
            calibration,
            users,
            is_decided: false,
            is_normalised,
        }
    }

    pub fn claims(&self, probe: usize) -> Cow<'_, [Claim]> {
        let claims = &self.rows[probe].claims;
        if !claims.is_empty() || !self.is_normalised {
            return claims.into();
        }
        let votes = &self.ranking.probes[probe].scores;
        let vote = |account| votes.get(account).map_or(f64::NAN, |&vote| f64::from(vote));
        (0..self.people.len()).map(|account| Claim::new(account, vote(account))).collect()
    }

    /// The claims that count, with so many false ones a probe at most. An account that failed to
    /// enrol turns its owner away, and has no impostors.
    pub fn trials(&self, most_false: usize) -> impl Iterator<Item = (&Row, Claim)> {
        self.rows.iter().enumerate().flat_map(move |(probe, row)| {
            let (own, mut others): (Vec<_>, Vec<_>) =
                self.claims(probe).iter().partition(|claim| row.owns(claim));
            others.retain(|claim: &Claim| self.enrolled[claim.account as usize]);
            if others.len() > most_false {
                others = evenly(others, most_false);
            }
            own.into_iter().chain(others).map(move |claim| (row, claim))
        })
    }

    /// For each person who has probes, a number in the order of their names, so that one draw of
    /// people suits two tables; and how many those people are.
    pub fn claimants(&self) -> (Vec<u32>, usize) {
        let mut claimants: Vec<_> = self.rows.iter().map(|row| row.truth).collect();
        claimants.sort_by_key(|&person| &self.people[person]);
        claimants.dedup();
        let mut numbers = vec![0; self.people.len()];
        (0..).zip(&claimants).for_each(|(number, &person)| numbers[person] = number);
        (numbers, claimants.len())
    }

    pub fn identification(&self, seed: u64) -> Identification {
        let ece = self.calibration.as_deref().map_or(f64::NAN, calibration_error);
        Identification { ece, ..self.ranking.identification(seed) }
    }
}

impl From<&ScoreTable> for Table {
    /// An empty score is no answer where its probe or its candidate has none at all. Any other is an
    /// impostor's claim that was not made. An owner's claim is made whether or not it has a row.
    fn from(file: &ScoreTable) -> Self {
        let row = |(id, truth): &(String, _)| Row { id: id.clone(), truth: *truth, claims: vec![] };
        let mut rows: Vec<Row> = file.probes.iter().map(row).collect();
        for it in &file.scores {
            rows[it.probe as usize].claims.push(Claim::new(it.candidate as usize, it.score));
        }
        let enrolled = enrolled(&file.people, &rows);
        let candidates = file.scores.iter().map(|it| it.candidate as usize + 1).max().unwrap_or(0);
        for row in &mut rows {
            if row.scores().next().is_some() {
                row.claims.retain(|it| it.is_answered() || !enrolled[it.account as usize]);
            }
            if row.truth < candidates && !row.claims.iter().any(|claim| row.owns(claim)) {
                row.claims.push(Claim::new(row.truth, f64::NAN));
            }
        }
        Self::of_scores(file.people.clone(), rows)
    }
}

fn enrolled(people: &[String], rows: &[Row]) -> Vec<bool> {
    let mut enrolled = vec![false; people.len()];
    for claim in rows.iter().flat_map(|row| &row.claims) {
        enrolled[claim.account as usize] |= claim.is_answered();
    }
    enrolled
}

fn ranked(people: &[String], rows: &[Row], convert: impl Fn(f64) -> f32) -> Ranking {
    let probe = |row: &Row| {
        let mut scores = Vec::new();
        for claim in row.claims.iter().filter(|claim| claim.is_answered()) {
            scores.resize(people.len(), UNSCORED);
            scores[claim.account as usize] = convert(claim.score);
        }
        Ranked { person: row.truth, scores }
    };
    Ranking { people: people.to_vec(), probes: rows.iter().map(probe).collect() }
}
