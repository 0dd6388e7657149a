//! Identification metrics, defined as scikit-learn defines them.

use serde::Serialize;

use super::bootstrap;
use super::count::Count;

const CALIBRATION_BINS: usize = 10;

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
        [
            ("Top-1", self.top1),
            ("Top-3", self.top3),
            ("Top-5", self.top5),
            ("Precision", self.precision),
            ("Recall", self.recall),
            ("F1", self.f1),
            ("AUC", self.auc),
        ]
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
#[derive(Clone, Debug)]
pub(super) struct Ranked {
    pub person: usize,
    /// Everyone's probability; none if there was no answer.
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

/// Everyone's probability for every probe.
#[derive(Clone, Debug)]
pub(super) struct Ranking {
    pub people: Vec<String>,
    pub probes: Vec<Ranked>,
}

/// One person's part in the metrics.
#[derive(Clone, Copy, Default)]
struct Tally {
    person: usize,
    probes: f64,
    within: [f64; 3],
    predicted: f64,
    auc: f64,
}

impl Ranking {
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
        let mut half_wins = vec![0_u64; own.len()];
        for probe in &self.probes {
            for (person, own) in
                own.iter().enumerate().filter(|(person, _)| *person != probe.person)
            {
                let other = probe.score(person);
                if own.first().is_none_or(|lowest| other < *lowest) {
                    half_wins[person] += 2 * own.len() as u64;
                    continue;
                }
                let losses = own.partition_point(|score| *score < other);
                let no_wins = own.partition_point(|score| *score <= other);
                half_wins[person] += (2 * own.len() - losses - no_wins) as u64;
            }
        }
        let auc = |(own, half_wins): (&Vec<f32>, u64)| {
            let pairs = own.len() as f64 * (self.probes.len() - own.len()) as f64;
            (!own.is_empty())
                .then(|| if pairs > 0.0 { half_wins as f64 / 2.0 / pairs } else { 0.5 })
        };
        own.iter().zip(half_wins).map(auc).collect()
    }

    pub fn calibration(&self) -> Vec<CalibrationBin> {
        let mut bins = [(0.0, 0.0, 0); CALIBRATION_BINS];
        for probe in &self.probes {
            let Some(first) = probe.first() else { continue };
            let stated = f64::from(probe.scores[first]);
            let bin =
                &mut bins[((stated * CALIBRATION_BINS as f64) as usize).min(CALIBRATION_BINS - 1)];
            *bin = (bin.0 + stated, bin.1 + f64::from(first == probe.person), bin.2 + 1);
        }
        let bin = |(stated, right, probes): (f64, f64, usize)| CalibrationBin {
            probability: stated / probes as f64,
            accuracy: right / probes as f64,
            probes,
        };
        bins.into_iter().filter(|bin| bin.2 > 0).map(bin).collect()
    }

    pub fn identification(&self, seed: u64) -> Identification {
        let tallies = self.tallies();
        Identification {
            metrics: tallies.metrics(&tallies.everybody()).into(),
            intervals: bootstrap::intervals(tallies.probed.len(), seed, |draws| {
                tallies.metrics(draws)
            })
            .into(),
            probes: self.probes.len(),
            probed: tallies.probed.len(),
            correct: self.top1().count,
            unanswered: self.probes.iter().filter(|probe| probe.scores.is_empty()).count(),
            ece: f64::NAN,
        }
    }

    pub fn tallies(&self) -> Tallies {
        let blank = |person| Tally { person, ..Tally::default() };
        let mut tallies: Vec<_> = (0..self.people.len()).map(blank).collect();
        for probe in &self.probes {
            let (tally, rank) = (&mut tallies[probe.person], probe.rank());
            tally.probes += 1.0;
            for (hits, top) in tally.within.iter_mut().zip([1, 3, 5]) {
                *hits += f64::from(rank.is_some_and(|rank| rank < top));
            }
            probe.first().into_iter().for_each(|first| tallies[first].predicted += 1.0);
        }
        tallies.iter_mut().zip(self.aucs()).for_each(|(tally, auc)| tally.auc = auc.unwrap_or(0.0));
        let only_predicted =
            tallies.iter().filter(|it| it.probes == 0.0 && it.predicted > 0.0).count();
        tallies.retain(|tally| tally.probes > 0.0);
        Tallies { probed: tallies, only_predicted }
    }
}

/// The expected calibration error.
pub(super) fn calibration_error(bins: &[CalibrationBin]) -> f64 {
    let answered: usize = bins.iter().map(|bin| bin.probes).sum();
    let gap = |bin: &CalibrationBin| bin.probes as f64 * (bin.probability - bin.accuracy).abs();
    bins.iter().map(gap).sum::<f64>() / answered.max(1) as f64
}

pub(super) struct Tallies {
    probed: Vec<Tally>,
    /// People who are named but have no probe. Their precision, recall and F1 count, as zero.
    only_predicted: usize,
}

impl Tallies {
    /// In the order of their names, so that one draw of people suits two rankings.
    pub fn by_name(mut self, people: &[String]) -> Self {
        self.probed.sort_by_key(|tally| &people[tally.person]);
        self
    }

    pub fn everybody(&self) -> Vec<f64> {
        vec![1.0; self.probed.len()]
    }

    pub fn metrics(&self, draws: &[f64]) -> [f64; 7] {
        let (mut sums, mut probes) = ([0.0; 7], 0.0);
        for (tally, draws) in self.probed.iter().zip(draws) {
            let [top1, top3, top5] = tally.within;
            let (precision, recall) = (top1 / tally.predicted.max(1.0), top1 / tally.probes);
            let f1 = 2.0 * top1 / (tally.predicted + tally.probes);
            let parts = [top1, top3, top5, precision, recall, f1, tally.auc];
            sums.iter_mut().zip(parts).for_each(|(sum, part)| *sum += draws * part);
            probes += draws * tally.probes;
        }
        let people = self.probed.len() as f64;
        let labels = people + self.only_predicted as f64;
        let counts = [probes, probes, probes, labels, labels, labels, people];
        std::array::from_fn(|which| sums[which] / counts[which].max(1.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ranking(probes: &[(usize, &[f32])]) -> Ranking {
        let probes = probes
            .iter()
            .map(|(person, scores)| Ranked { person: *person, scores: scores.to_vec() });
        Ranking { people: ["a", "b", "c"].map(String::from).into(), probes: probes.collect() }
    }

    #[test]
    fn metrics_equal_scikit_learns() {
        let found = ranking(&[
            (0, &[0.6, 0.3, 0.1]),
            (0, &[0.2, 0.5, 0.3]),
            (1, &[0.2, 0.7, 0.1]),
            (1, &[0.4, 0.4, 0.2]),
            (2, &[0.1, 0.6, 0.3]),
        ])
        .identification(0);
        let expected = [0.4, 1.0, 1.0, 0.277_778, 0.333_333, 0.3, 0.763_889];
        for ((name, value), expected) in found.metrics.named().into_iter().zip(expected) {
            assert!((value - expected).abs() < 1e-6, "{name} is {value}");
        }
    }

    #[test]
    fn so_they_do_with_a_person_who_is_predicted_but_never_true() {
        let probes: [(usize, &[f32]); 3] =
            [(0, &[0.6, 0.3, 0.1]), (0, &[0.2, 0.3, 0.5]), (1, &[0.2, 0.7, 0.1])];
        let found = ranking(&probes).identification(0).metrics;
        // precision_recall_fscore_support([0, 0, 1], [0, 2, 1], average="macro")
        for (value, expected) in
            [(found.precision, 2. / 3.), (found.recall, 0.5), (found.f1, 5. / 9.)]
        {
            assert!((value - expected).abs() < 1e-12, "{value} is not {expected}");
        }
    }

    #[test]
    fn a_probe_without_an_answer_is_a_miss() {
        let ranking = ranking(&[(0, &[0.75, 0.25, 0.0]), (1, &[])]);
        let found = ranking.identification(0);
        assert_eq!((found.metrics.top1, found.metrics.top5, found.unanswered), (0.5, 0.5, 1));
        assert_eq!(calibration_error(&ranking.calibration()), 0.25);
    }
}
