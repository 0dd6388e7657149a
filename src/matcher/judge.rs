//! From a pair to a score and a decision.

use serde::{Deserialize, Serialize};

use super::cohort::Others;
use super::evidence::Evidence;
use super::layout::FAMILIES;
use super::pair::Pair;
use super::space::Views;
use crate::forest::Boosted;

/// Below this much activity, people can't be told apart reliably, and nothing is decided.
pub const LEAST_PROBE_SECONDS: f32 = 15.0;

/// The same for a template.
pub const LEAST_ENROLMENT_SECONDS: f32 = 25.0;

/// The shares of impostors for which a threshold is stored, each a fixed factor below the last.
pub(crate) const RATES: [f32; 6] = [0.25, 0.05, 0.01, 0.002, 0.0004, 0.00008];

/// The share of impostors to let in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FalseAccept(pub(super) f32);

/// A share of impostors was out of range.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the share of impostors to accept must be from 0.0001 to 0.25")]
pub struct BadRate;

impl FalseAccept {
    /// Checks a share. Rarer ones than 1 in 10,000 are past what any of our data can show.
    pub fn new(share: f32) -> Result<Self, BadRate> {
        (0.0001..=RATES[0]).contains(&share).then_some(Self(share)).ok_or(BadRate)
    }

    /// The share.
    pub fn share(self) -> f32 {
        self.0
    }
}

impl Default for FalseAccept {
    fn default() -> Self {
        Self(0.01)
    }
}

/// A pair forest with its thresholds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Scorer {
    pub forest: Boosted,
    /// The score that accepts, for each of [`RATES`].
    pub accepting: [f32; RATES.len()],
    /// A lower score rejects.
    pub rejecting: f32,
}

impl Scorer {
    pub fn threshold(&self, rate: FalseAccept) -> f32 {
        let place = libm::logf(RATES[0] / rate.0) / libm::logf(RATES[0] / RATES[1]);
        let below = (place as usize).min(RATES.len() - 2);
        let (low, high) = (self.accepting[below], self.accepting[below + 1]);
        low + (place - below as f32) * (high - low)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Judge {
    pub alone: Scorer,
    /// Lacking where the model was trained on too few people to form cohorts.
    pub with_cohort: Option<Scorer>,
    /// For each view, the squared distance of an owner for each unit of noise that is left.
    pub noise_gains: Views,
    /// For each family, less than any movement in training showed of it.
    pub least_shown: [f32; FAMILIES],
}

pub(crate) struct Score<'a> {
    /// The pair forest's alone, which is what rejects.
    pub forest: f32,
    /// Less the log odds by which the probe is nearer to somebody else, if it is. This accepts.
    pub total: f32,
    pub scorer: &'a Scorer,
}

impl Judge {
    pub fn score(&self, pair: &Pair, others: Others, evidence: &Evidence) -> Score<'_> {
        let level = others.level.filter(|_| self.with_cohort.is_some());
        let scorer = level.and(self.with_cohort.as_ref()).unwrap_or(&self.alone);
        let forest = scorer.forest.score(&pair.inputs(level));
        let nearness = |distances| evidence.nearness(distances, pair.seconds[0]);
        let lead = others.nearest.map_or(0.0, |it| nearness(pair.measured) - nearness(it));
        Score { forest, total: forest + lead.min(0.0), scorer }
    }

    pub fn is_out_of_range(&self, pair: &Pair) -> bool {
        pair.shown.iter().zip(&self.least_shown).any(|(shown, least)| shown < least)
    }
}
