//! Identification metrics, defined as scikit-learn defines them, and their curves.

use std::collections::HashMap;

use serde::Serialize;

use super::count::{Count, bootstrap};
use super::piece::Piece;

const CALIBRATION_BINS: usize = 10;
const MOST_RANKS: usize = 50;

/// Stands for a candidate without a score, among others that have one.
pub(super) const UNSCORED: f32 = f32::NEG_INFINITY;

/// The paper's seven metrics, or something about each of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Metrics<T = f64> {
    /// The share of probes whose person is ranked first.
    pub top1: T,
    /// The share whose person is among the first three.
    pub top3: T,
    /// The share whose person is among the first five.
    pub top5: T,
    /// Precision, averaged over people.
    pub precision: T,
    /// Recall, averaged over people.
    pub recall: T,
    /// F1, averaged over people.
    pub f1: T,
    /// One-against-the-rest ROC AUC, averaged over people.
    pub auc: T,
}

impl<T> From<[T; 7]> for Metrics<T> {
    fn from([top1, top3, top5, precision, recall, f1, auc]: [T; 7]) -> Self {
        Self { top1, top3, top5, precision, recall, f1, auc }
    }
}

impl<T: Copy> Metrics<T> {
    /// Each metric with its everyday name.
    pub fn named(&self) -> [(&'static str, T); 7] {
        let names = ["Top-1", "Top-3", "Top-5", "Precision", "Recall", "F1", "AUC"];
        let all = [self.top1, self.top3, self.top5, self.precision, self.recall, self.f1, self.auc];
        std::array::from_fn(|at| (names[at], all[at]))
    }
}

/// How well a set of probes was identified.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Identification {
    /// The metrics.
    #[serde(flatten)]
    pub metrics: Metrics,
    /// Their 95% intervals, by the bootstrap over people.
    pub intervals: Metrics<[f64; 2]>,
    /// How many probes there were.
    pub probes: usize,
    /// How many people those are from. The intervals rest on them alone.
    pub probed: usize,
    /// How many probes had their person ranked first.
    pub correct: usize,
    /// How many had too little movement to rank. They count as misses.
    pub unanswered: usize,
    /// The expected calibration error of the first candidate's probability, over ten bins;
    /// NaN where the scores are no probabilities.
    pub ece: f64,
}

/// Probes whose first candidate had about the same probability.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct CalibrationBin {
    /// Their mean probability.
    pub probability: f64,
    /// The share in which that candidate was right.
    pub accuracy: f64,
    /// How many there were.
    pub probes: usize,
}

/// One probe's answer.
pub(super) struct Ranked {
    pub person: usize,
    /// Everyone's; none if there was no answer.
    pub scores: Vec<f32>,
}

impl Ranked {
    /// How many people come before the right one. Of equal scores, the earlier comes first.
    pub fn rank(&self) -> Option<usize> {
        let own = *self.scores.get(self.person).filter(|&&own| own != UNSCORED)?;
        let (earlier, later) = self.scores.split_at(self.person);
        let ahead = earlier.iter().filter(|score| **score >= own).count();
        Some(ahead + later.iter().filter(|score| **score > own).count())
    }

    pub fn first(&self) -> Option<usize> {
        (0..self.scores.len())
            .reduce(|best, next| if self.scores[next] > self.scores[best] { next } else { best })
    }

    fn score(&self, person: usize) -> f32 {
        self.scores.get(person).map_or(0.0, |score| score.max(0.0))
    }
}

/// Everyone's place for every probe.
pub(super) struct Ranking {
    pub people: Vec<String>,
    pub probes: Vec<Ranked>,
    /// Known only where the ranking is by probabilities.
    pub calibration: Option<Vec<CalibrationBin>>,
}

impl Ranking {
    /// Of each probe's scores for `people`. A probe of somebody else is unanswered.
    pub fn new(mut people: Vec<String>, probes: &[Piece], scores: Vec<Vec<f32>>) -> Self {
        let mut places: HashMap<_, _> = people.iter().cloned().zip(0..).collect();
        let ranked = |(probe, scores): (&Piece, Vec<f32>)| {
            let person = *places.entry(probe.user().into()).or_insert_with(|| {
                people.push(probe.user().into());
                people.len() - 1
            });
            Ranked { person, scores: if person < scores.len() { scores } else { Vec::new() } }
        };
        let probes = probes.iter().zip(scores).map(ranked).collect();
        Self { people, probes, calibration: None }
    }

    /// The same, with its scores read as probabilities.
    pub fn calibrated(self) -> Self {
        let mut bins = [(0.0, 0.0, 0); CALIBRATION_BINS];
        for (probe, first) in self.probes.iter().filter_map(|it| Some((it, it.first()?))) {
            let stated = f64::from(probe.scores[first]);
            let at = ((stated * CALIBRATION_BINS as f64) as usize).min(CALIBRATION_BINS - 1);
            let (sum, right, probes) = bins[at];
            bins[at] = (sum + stated, right + f64::from(first == probe.person), probes + 1);
        }
        let bins = bins.into_iter().filter(|bin| bin.2 > 0).map(|(sum, right, probes)| {
            let [probability, accuracy] = [sum, right].map(|it| it / probes as f64);
            CalibrationBin { probability, accuracy, probes }
        });
        Self { calibration: Some(bins.collect()), ..self }
    }

    pub fn top1(&self) -> Count {
        self.probes.iter().map(|probe| probe.rank() == Some(0)).collect()
    }

    /// One-against-the-rest AUC, averaged over the people who have probes.
    pub fn auc(&self) -> f64 {
        let aucs: Vec<f64> = self.aucs().into_iter().flatten().collect();
        aucs.iter().sum::<f64>() / aucs.len().max(1) as f64
    }

    /// A person has few probes of their own, so every other score is placed among those, and no
    /// column is sorted.
    fn aucs(&self) -> Vec<Option<f64>> {
        let mut own = vec![Vec::new(); self.people.len()];
        self.probes.iter().for_each(|probe| own[probe.person].push(probe.score(probe.person)));
        own.iter_mut().for_each(|scores| scores.sort_by(f32::total_cmp));
        let mut half_losses = vec![0_u64; own.len()];
        for probe in &self.probes {
            for (person, own) in own.iter().enumerate() {
                let other = probe.score(person);
                if own.first().is_some_and(|lowest| other >= *lowest) && person != probe.person {
                    half_losses[person] += own.partition_point(|score| *score < other) as u64;
                    half_losses[person] += own.partition_point(|score| *score <= other) as u64;
                }
            }
        }
        let auc = |(own, half_losses): (&Vec<f32>, u64)| {
            let pairs = own.len() as f64 * (self.probes.len() - own.len()) as f64;
            let wins = pairs - half_losses as f64 / 2.0;
            (!own.is_empty()).then(|| if pairs > 0.0 { wins / pairs } else { 0.5 })
        };
        own.iter().zip(half_losses).map(auc).collect()
    }

    /// The people who have probes, and the seven metrics for any draw of them. With `by_name` they
    /// are in the order of their names, so that one draw suits two rankings.
    pub fn metrics(&self, by_name: bool) -> (usize, impl Fn(&[f64]) -> [f64; 7] + use<>) {
        // For each person: probes, those within each top, and the probes that were given to them.
        let mut tallies = vec![(0.0, [0.0; 3], 0.0_f64); self.people.len()];
        for probe in &self.probes {
            let ((probes, within, _), rank) = (&mut tallies[probe.person], probe.rank());
            *probes += 1.0;
            for (hits, top) in within.iter_mut().zip([1, 3, 5]) {
                *hits += f64::from(rank.is_some_and(|rank| rank < top));
            }
            probe.first().into_iter().for_each(|first| tallies[first].2 += 1.0);
        }
        // Somebody who is named but has no probe counts in precision, recall and F1, as zero.
        let labels = tallies.iter().filter(|it| it.0 + it.2 > 0.0).count() as f64;
        let mut probed = Vec::new();
        for (person, auc) in self.aucs().into_iter().enumerate() {
            let (probes, [top1, top3, top5], given) = tallies[person];
            let (precision, f1) = (top1 / given.max(1.0), 2.0 * top1 / (given + probes));
            let parts =
                auc.map(|auc| [top1, top3, top5, precision, top1 / probes, f1, auc, probes]);
            probed.extend(parts.map(|parts| (person, parts)));
        }
        probed.sort_by_key(|it| by_name.then(|| &self.people[it.0]));
        (probed.len(), move |draws: &[f64]| {
            let sum =
                |at: usize| probed.iter().zip(draws).fold(0.0, |sum, (it, n)| sum + n * it.1[at]);
            let probes = sum(7);
            let counts = [probes, probes, probes, labels, labels, labels, probed.len() as f64];
            std::array::from_fn(|at| sum(at) / counts[at].max(1.0))
        })
    }

    pub fn identification(&self, seed: u64) -> Identification {
        let (probed, metrics) = self.metrics(false);
        let unanswered = self.probes.iter().filter(|probe| probe.scores.is_empty()).count();
        let gap = |bin: &CalibrationBin| bin.probes as f64 * (bin.probability - bin.accuracy).abs();
        let gaps = self.calibration.as_ref().map_or(f64::NAN, |bins| bins.iter().map(gap).sum());
        Identification {
            metrics: metrics(&vec![1.0; probed]).into(),
            intervals: bootstrap(probed, seed, metrics).into(),
            probes: self.probes.len(),
            probed,
            correct: self.top1().count,
            unanswered,
            ece: gaps / (self.probes.len() - unanswered).max(1) as f64,
        }
    }

    /// Accuracy against the number of candidates that count, and against the number of people.
    pub fn curves(&self) -> (Vec<f64>, Vec<(usize, f64)>) {
        let ranks: Vec<usize> = self.probes.iter().filter_map(Ranked::rank).collect();
        let (people, probes) = (self.people.len(), self.probes.len().max(1) as f64);
        let within = |top| ranks.iter().filter(|&&rank| rank < top).count() as f64 / probes;
        // A probe is right among fewer people if none of those ahead of its person is drawn.
        let survives = |ahead: usize, among: usize| -> f64 {
            let misses = |drawn| (1.0 - ahead as f64 / (people - drawn) as f64).max(0.0);
            if ahead == 0 { 1.0 } else { (1..among).map(misses).product() }
        };
        let top1 =
            |among| (among, ranks.iter().map(|&it| survives(it, among)).sum::<f64>() / probes);
        let sizes = std::iter::successors(Some(2), |size| Some(size + size / 2));
        let sizes = sizes.take_while(|&size| size < people).chain([people]);
        ((1..=people.min(MOST_RANKS)).map(within).collect(), sizes.map(top1).collect())
    }
}
