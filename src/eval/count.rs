//! Counts, and how far a figure can be trusted.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::Serialize;

const RESAMPLES: usize = 1000;

/// 95% percentile intervals of statistics, given how often each person was drawn. People are
/// drawn, not probes, because one person's probes succeed or fail together.
pub(super) fn bootstrap<const STATISTICS: usize>(
    people: usize,
    seed: u64,
    statistics: impl Fn(&[f64]) -> [f64; STATISTICS],
) -> [[f64; 2]; STATISTICS] {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let resample = |_| {
        let mut draws = vec![0.0; people];
        (0..people).for_each(|_| draws[random.random_range(0..people as u32) as usize] += 1.0);
        statistics(&draws)
    };
    let mut resamples: Vec<_> = (0..RESAMPLES).map(resample).collect();
    std::array::from_fn(|which| {
        resamples.sort_unstable_by(|a, b| a[which].total_cmp(&b[which]));
        [RESAMPLES / 40, RESAMPLES - 1 - RESAMPLES / 40].map(|place| resamples[place][which])
    })
}

/// So many out of so many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Count {
    /// How many did.
    pub count: usize,
    /// How many could have.
    pub of: usize,
}

impl Count {
    /// The share; NaN of nothing.
    pub fn share(self) -> f64 {
        self.count as f64 / self.of as f64
    }

    /// Each person's count of their own outcomes.
    pub(super) fn each(people: usize, outcomes: impl Iterator<Item = (usize, bool)>) -> Vec<Self> {
        let mut counts = vec![Self::default(); people];
        for (person, outcome) in outcomes {
            counts[person].count += usize::from(outcome);
            counts[person].of += 1;
        }
        counts
    }

    /// The 95% interval, if every case were independent.
    fn wilson(self) -> [f64; 2] {
        const Z: f64 = 1.96;
        let (count, of) = (self.count as f64, self.of as f64);
        let spread = Z * (count * (1.0 - self.share()) + Z * Z / 4.0).sqrt();
        [-spread, spread].map(|it| ((count + Z * Z / 2.0 + it) / (of + Z * Z)).clamp(0.0, 1.0))
    }
}

impl FromIterator<bool> for Count {
    fn from_iter<Outcomes: IntoIterator<Item = bool>>(outcomes: Outcomes) -> Self {
        Self::each(1, outcomes.into_iter().map(|outcome| (0, outcome)))[0]
    }
}

/// A share, with what it rests on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Rate {
    /// The share; NaN of nothing.
    pub rate: f64,
    /// Its counts.
    #[serde(flatten)]
    pub counts: Count,
    /// Its 95% interval.
    pub interval: [f64; 2],
}

impl Rate {
    /// From each person's count. Where nobody made an error, the bootstrap would claim certainty,
    /// so the interval is never narrower than Wilson's.
    pub(super) fn over(people: &[Count], seed: u64) -> Self {
        let drawn = |draws: &[f64]| {
            people.iter().zip(draws).fold(Count::default(), |sum, (own, &times)| Count {
                count: sum.count + own.count * times as usize,
                of: sum.of + own.of * times as usize,
            })
        };
        let [[low, high]] = bootstrap(people.len(), seed, |draws| [drawn(draws).share().max(0.0)]);
        let counts = drawn(&vec![1.0; people.len()]);
        let [least, most] = counts.wilson();
        let interval = if counts.of > 0 { [low.min(least), high.max(most)] } else { [f64::NAN; 2] };
        Self { rate: counts.share(), counts, interval }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_of_one_half_among_100_is_known_to_ten_points() {
        let [[low, high]] = bootstrap(100, 1, |draws| [draws[..50].iter().sum::<f64>() / 100.0]);
        assert!((low - 0.402).abs() < 0.015 && (high - 0.598).abs() < 0.015, "{low} {high}");
    }

    #[test]
    fn no_error_is_no_certainty_and_errors_that_fall_on_one_person_widen_the_interval() {
        let mut people = [Count { count: 0, of: 10 }; 10];
        let [low, high] = Rate::over(&people, 0).interval;
        assert!(low == 0.0 && (high - 0.036_995).abs() < 1e-5, "{high}");
        people[0].count = 10;
        assert_eq!(Rate::over(&people, 0).interval, [0.0, 0.3]);
    }
}
