//! Counts, and how far a share of them can be trusted.

use serde::Serialize;

use super::bootstrap;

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

    pub(super) fn add(&mut self, outcome: bool) {
        *self = Self { count: self.count + usize::from(outcome), of: self.of + 1 };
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
        let mut count = Self::default();
        outcomes.into_iter().for_each(|outcome| count.add(outcome));
        count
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
        let drawn = |draws: &[f64], part: fn(&Count) -> usize| -> f64 {
            people.iter().zip(draws).map(|(person, times)| part(person) as f64 * times).sum()
        };
        let [[low, high]] = bootstrap::intervals(people.len(), seed, |draws| {
            [drawn(draws, |it| it.count) / drawn(draws, |it| it.of).max(1.0)]
        });
        let total = |part: fn(&Count) -> usize| people.iter().map(part).sum();
        let counts = Count { count: total(|it| it.count), of: total(|it| it.of) };
        let [least, most] = counts.wilson();
        let interval = if counts.of > 0 { [low.min(least), high.max(most)] } else { [f64::NAN; 2] };
        Self { rate: counts.share(), counts, interval }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_error_in_a_hundred_is_no_certainty() {
        let [low, high] = Rate::over(&[Count { count: 0, of: 10 }; 10], 0).interval;
        assert!(low == 0.0 && (high - 0.036_995).abs() < 1e-5, "{high}");
    }

    #[test]
    fn errors_that_fall_on_one_person_widen_the_interval() {
        let mut people = [Count { count: 0, of: 100 }; 10];
        people[0].count = 100;
        assert_eq!(Rate::over(&people, 0).interval, [0.0, 0.3]);
    }
}
