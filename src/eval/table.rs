//! The table of trials. Every figure comes from one, whichever method or file filled it.

use super::ranking::{Ranked, Ranking, UNSCORED};
use crate::dataset::ScoreTable;
use crate::select::evenly;
use crate::verdict::Decision;

/// A probe's claim to one account.
#[derive(Clone, Copy)]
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

/// A claim that counts, and the number of the person who made it.
pub(super) struct Trial {
    pub claim: Claim,
    pub claimant: u32,
    pub is_owner: bool,
}

/// One probe. Somebody without an account has a place among the people too.
pub(super) struct Row {
    pub id: String,
    pub truth: usize,
    pub claims: Vec<Claim>,
}

impl Row {
    fn scores(&self) -> impl Iterator<Item = f64> + Clone {
        self.claims.iter().filter(|claim| claim.is_answered()).map(|claim| claim.score)
    }
}

/// Where the rows' scores are.
pub(super) enum Scores {
    /// In their claims, which one threshold decides.
    Listed,
    /// In their claims, which a model has decided.
    Decided,
    /// In their claims, and those of each probe sum to 1, so that each depends on the others.
    Normalised,
    /// In the ranking, since a classifier has no score but its votes. They may be millions.
    Votes,
    /// Worked out for a probe and an account when they are asked for, which few of them are.
    OnDemand(Box<dyn Fn(usize, usize) -> f64 + Send + Sync>),
}

pub(super) struct Table {
    pub people: Vec<String>,
    pub rows: Vec<Row>,
    pub scores: Scores,
    /// Whether each person's account gave any score. One that gave none failed to enrol.
    pub enrolled: Vec<bool>,
    /// By a model's own probabilities, and else by the scores.
    pub ranking: Ranking,
    /// How many people a probe is ranked among.
    pub users: usize,
}

impl Table {
    pub fn of_votes(mut rows: Vec<Row>, ranking: Ranking, users: usize) -> Self {
        rows.iter_mut().zip(&ranking.probes).for_each(|(row, probe)| row.truth = probe.person);
        let (people, enrolled) = (ranking.people.clone(), vec![true; ranking.people.len()]);
        Self { people, rows, scores: Scores::Votes, enrolled, ranking, users }
    }

    /// Scores on any scale.
    pub fn of_scores(people: Vec<String>, rows: Vec<Row>) -> Self {
        let mut sorted: Vec<f64> = rows.iter().flat_map(Row::scores).collect();
        sorted.sort_unstable_by(f64::total_cmp);
        let are_probabilities = sorted.iter().all(|score| (0.0..=1.0).contains(score));
        // Rounding scores to an `f32` would make ties of them. A ranking needs only their order, so
        // each becomes the `f32` whose bits count its place. A probability of zero stays as low as
        // no answer.
        let mut ranking = ranked(&people, &rows, |score| {
            let place = sorted.partition_point(|&lower| lower < score) as u32;
            let is_zero = are_probabilities && score == 0.0;
            if is_zero { 0.0 } else { f32::from_bits(f32::MIN_POSITIVE.to_bits() + place) }
        });
        if are_probabilities {
            ranking.calibration = ranked(&people, &rows, |it| it as f32).calibrated().calibration;
        }
        // Two scores may sum to 1 by chance. The slack is for files with few decimals.
        let sums_to_one =
            |row: &Row| row.scores().count() > 2 && (row.scores().sum::<f64>() - 1.0).abs() < 0.02;
        let mut answered = rows.iter().filter(|row| row.scores().next().is_some());
        let is_normalised = are_probabilities && !sorted.is_empty() && answered.all(sums_to_one);
        let scores = if is_normalised { Scores::Normalised } else { Scores::Listed };
        let enrolled = enrolled(&people, &rows);
        let users = enrolled.iter().filter(|it| **it).count().max(1);
        Self { people, rows, scores, enrolled, ranking, users }
    }

    /// A probe's claims, to those accounts that are chosen among the places of all.
    pub fn claims(&self, probe: usize, choose: impl Fn(Vec<Claim>) -> Vec<Claim>) -> Vec<Claim> {
        let vote = |probe: usize, account| {
            self.ranking.probes[probe].scores.get(account).map_or(f64::NAN, |&it| f64::from(it))
        };
        let score: &dyn Fn(usize, usize) -> f64 = match &self.scores {
            Scores::Votes => &vote,
            Scores::OnDemand(score) => score,
            _ => return choose(self.rows[probe].claims.clone()),
        };
        let mut claims = choose((0..self.people.len()).map(|it| Claim::new(it, 0.0)).collect());
        claims.iter_mut().for_each(|claim| claim.score = score(probe, claim.account as usize));
        claims
    }

    /// The claims that count, with so many false ones a probe at most; and how many people made
    /// them. Those are numbered in the order of their names, so that one draw suits two tables. An
    /// account that failed to enrol turns its owner away, and has no impostors.
    pub fn trials(&self, most_false: usize) -> (Vec<Trial>, usize) {
        let mut claimants: Vec<_> = self.rows.iter().map(|row| &self.people[row.truth]).collect();
        claimants.sort_unstable();
        claimants.dedup();
        let trials = self.rows.iter().enumerate().flat_map(|(probe, row)| {
            let claimant = claimants.partition_point(|&it| *it < self.people[row.truth]) as u32;
            let owns = move |claim: &Claim| claim.account as usize == row.truth;
            let claims = self.claims(probe, |all| {
                let (own, mut others): (Vec<_>, Vec<_>) = all.into_iter().partition(owns);
                others.retain(|claim| self.enrolled[claim.account as usize]);
                let most = most_false.min(others.len());
                [own, evenly(others, most)].concat()
            });
            claims.into_iter().map(move |claim| Trial { claim, claimant, is_owner: owns(&claim) })
        });
        (trials.collect(), claimants.len())
    }
}

impl From<&ScoreTable> for Table {
    /// An empty score is no answer where its probe or its candidate has none at all. Any other is an
    /// impostor's claim that was not made. An owner's claim is made whether or not it has a row.
    fn from(file: &ScoreTable) -> Self {
        let rows_of = |values: &mut dyn Iterator<Item = f64>| {
            let row = |(id, truth): (String, _)| Row { id, truth, claims: Vec::new() };
            let mut rows: Vec<Row> = file.probes.iter().cloned().map(row).collect();
            for (it, value) in file.scores.iter().zip(values) {
                rows[it.probe as usize].claims.push(Claim::new(it.candidate as usize, value));
            }
            rows
        };
        let mut rows = rows_of(&mut file.scores.iter().map(|it| it.score));
        let enrolled = enrolled(&file.people, &rows);
        let candidates = file.scores.iter().map(|it| it.candidate as usize + 1).max().unwrap_or(0);
        for Row { truth, claims, .. } in &mut rows {
            if claims.iter().any(Claim::is_answered) {
                claims.retain(|it| it.is_answered() || !enrolled[it.account as usize]);
            }
            if *truth < candidates && claims.iter().all(|it| it.account as usize != *truth) {
                claims.push(Claim::new(*truth, f64::NAN));
            }
        }
        let mut table = Self::of_scores(file.people.clone(), rows);
        if let Some(probabilities) = &file.probabilities {
            let rows = rows_of(&mut probabilities.iter().copied());
            table.ranking = ranked(&file.people, &rows, |it| it as f32).calibrated();
        }
        table
    }
}

pub(super) fn enrolled(people: &[String], rows: &[Row]) -> Vec<bool> {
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
    Ranking { people: people.to_vec(), probes: rows.iter().map(probe).collect(), calibration: None }
}
