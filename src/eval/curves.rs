//! The points of each curve.

use serde::Serialize;

use super::ranking::{CalibrationBin, Ranking};
use super::roc::Roc;
use super::table::Table;

const MOST_RANKS: usize = 50;

/// The most wrong people whose scores one probe gives to a ROC curve that backs no figure.
const MOST_OTHERS: usize = 100;

/// Curves about the headline's probes.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Curves {
    /// The share of probes whose person is within the first 1, 2, 3… candidates.
    pub rank: Vec<f64>,
    /// Shares of false and of true claims whose score passes each threshold.
    pub roc: Vec<[f64; 2]>,
    /// The expected top-1 among so many people, drawn at random from all.
    pub by_people: Vec<(usize, f64)>,
    /// Stated probability against accuracy.
    pub calibration: Vec<CalibrationBin>,
}

impl Curves {
    pub(super) fn new(table: &Table, verifies: bool) -> Self {
        let trials = table.trials(if verifies { usize::MAX } else { MOST_OTHERS });
        let (roc, calibration) = (Roc::new(trials, |_, _| 0).points(), table.calibration.clone());
        let mut curves =
            Self { roc, calibration: calibration.unwrap_or_default(), ..Self::default() };
        curves.add_ranks(&table.ranking);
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
