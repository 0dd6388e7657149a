//! The points of each curve.

use serde::Serialize;

use super::detection::{Outcome, Outcomes};
use super::ranking::{CalibrationBin, Ranking};
use crate::select::evenly;
use crate::verdict::Decision;

const MOST_RANKS: usize = 50;
const MOST_ROC_POINTS: usize = 400;

/// The most wrong people whose scores one probe gives to the ROC curve.
const MOST_OTHERS: usize = 100;

/// Curves about the headline's probes.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Curves {
    /// The share of probes whose person is within the first 1, 2, 3… candidates.
    pub rank: Vec<f64>,
    /// Shares of false and of true matches that pass each threshold: of the verification score
    /// where the protocol verifies, and else of the probability.
    pub roc: Vec<[f64; 2]>,
    /// The expected top-1 among so many people, drawn at random from all.
    pub by_people: Vec<(usize, f64)>,
    /// Stated probability against accuracy.
    pub calibration: Vec<CalibrationBin>,
}

impl Curves {
    pub(super) fn new(ranking: &Ranking, outcomes: Option<&Outcomes>) -> Self {
        let roc = outcomes.map_or_else(|| closed_set(ranking).roc(), |it| it.roc());
        Self::with_roc(ranking, roc, ranking.calibration())
    }

    pub(super) fn with_roc(
        ranking: &Ranking,
        roc: Vec<[f64; 2]>,
        calibration: Vec<CalibrationBin>,
    ) -> Self {
        let mut curves = Self { roc: thinned(roc), calibration, ..Self::default() };
        curves.add_ranks(ranking);
        curves
    }

    fn add_ranks(&mut self, ranking: &Ranking) {
        let ranks: Vec<usize> = ranking.probes.iter().filter_map(|probe| probe.rank()).collect();
        let (people, probes) = (ranking.people.len(), ranking.probes.len().max(1) as f64);
        let within = |top| ranks.iter().filter(|&&rank| rank < top).count() as f64 / probes;
        self.rank = (1..=people.min(MOST_RANKS)).map(within).collect();
        // A probe is right among fewer people if none of those ahead of its person is drawn.
        let survives = |ahead: usize, among: usize| -> f64 {
            if ahead == 0 {
                return 1.0;
            }
            (1..among)
                .map(|drawn| (1.0 - ahead as f64 / (people - drawn) as f64).max(0.0))
                .product()
        };
        let sizes = std::iter::successors(Some(2), |size| Some(size + size / 2));
        self.by_people = (sizes.take_while(|&size| size < people).chain([people]))
            .map(|among| {
                (among, ranks.iter().map(|&rank| survives(rank, among)).sum::<f64>() / probes)
            })
            .collect();
    }
}

fn closed_set(ranking: &Ranking) -> Outcomes {
    let outcomes = ranking.probes.iter().enumerate().flat_map(|(place, probe)| {
        let others = (0..probe.scores.len()).filter(|&other| other != probe.person).collect();
        evenly(others, MOST_OTHERS).into_iter().chain([probe.person]).map(move |account| Outcome {
            probe: place,
            account,
            genuine: account == probe.person,
            score: probe.scores.get(account).copied().unwrap_or(0.0),
            decision: Decision::Undecided,
        })
    });
    Outcomes::new(outcomes.collect())
}

/// Keeps the points where the curve has moved visibly, on logarithmic axes too.
fn thinned(roc: Vec<[f64; 2]>) -> Vec<[f64; 2]> {
    let cell = |&[false_matches, true_matches]: &[f64; 2]| {
        ((false_matches.sqrt() - (1.0 - true_matches).sqrt()) * MOST_ROC_POINTS as f64 / 2.0)
            .floor()
    };
    let runs = roc.chunk_by(|a, b| cell(a) == cell(b));
    runs.map(|run| run[0]).chain(roc.last().copied()).collect()
}
