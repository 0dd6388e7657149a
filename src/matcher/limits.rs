//! Every number on the score's scale. Each is fitted to a stated rate, and stored in the model.

use serde::{Deserialize, Serialize};

use super::policy::RATES;

/// The seconds of probe, and of template, for which a [`Limit`] holds a value.
pub(crate) const PROBED: [f32; 3] = [8.0, 24.0, 72.0];
pub(crate) const ENROLLED: [f32; 4] = [25.0, 100.0, 300.0, 600.0];

/// The seconds of a probe, and of what it is compared with.
pub(crate) type Lengths = [f32; 2];

/// The step before a value, and how far the value is towards the next, in their logarithms.
fn between(steps: &[f32], value: f32) -> (usize, f32) {
    let is_past = |step: &&f32| (**step <= value) == (steps[0] < steps[1]);
    let before = steps[1..steps.len() - 1].iter().filter(is_past).count();
    let along = libm::logf(value / steps[before]) / libm::logf(steps[before + 1] / steps[before]);
    (before, if along > 0.0 { along.min(1.0) } else { 0.0 })
}

pub(crate) fn blend(low: f32, high: f32, share: f32) -> f32 {
    low + share * (high - low)
}

/// Where some lengths lie among [`PROBED`] and [`ENROLLED`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place(pub [(usize, f32); 2]);

impl Place {
    pub fn of([probed, enrolled]: Lengths) -> Self {
        Self([between(&PROBED, probed), between(&ENROLLED, enrolled)])
    }
}

/// A score that depends on the seconds on both sides.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Limit(pub [[f32; ENROLLED.len()]; PROBED.len()]);

impl Limit {
    /// No score is below it.
    pub const NONE: Self = Self::flat(f32::MIN);

    pub const fn flat(score: f32) -> Self {
        Self([[score; ENROLLED.len()]; PROBED.len()])
    }

    pub fn at(&self, Place([(row, down), (column, along)]): Place) -> f32 {
        let of_row = |row: usize| blend(self.0[row][column], self.0[row][column + 1], along);
        blend(of_row(row), of_row(row + 1), down)
    }
}

/// A limit for each of [`RATES`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Curve(pub [Limit; RATES.len()]);

impl Curve {
    pub fn flat(scores: [f32; RATES.len()]) -> Self {
        Self(scores.map(Limit::flat))
    }

    pub fn at(&self, rate: f32, place: Place) -> f32 {
        let (below, share) = between(&RATES, rate);
        blend(self.0[below].at(place), self.0[below + 1].at(place), share)
    }
}

/// Turns a score into the logarithm of the odds against a stranger who was recorded alike.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Odds {
    pub sharpness: f32,
    /// The score at which a stranger is as likely.
    pub even: f32,
}

/// The limits of one forest for claims. Each pair is for `anyone`, then for `remote`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Scale {
    /// The score that so many impostors reach.
    pub accepting: [Curve; 2],
    /// A claim is rejected where its score is below this, and its hand's evidence is low too.
    pub rejecting: Limit,
    /// With a lower score than this, two parts of a template are kept apart.
    pub apart: Limit,
    /// By how much a name must stand out, for each unit of the logarithm of the people.
    pub crowd: [f32; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Limits {
    /// If not, the model can only rank.
    pub can_accept: bool,
    /// For the claims that no calibration judges, and for those that one does.
    pub scales: [Scale; 2],
    /// Less evidence for the hand than this is low.
    pub hand: Limit,
    /// With less evidence for the computer than this, it is another.
    pub computer: Limit,
    /// Two stretches of one session are usually steadier than this, if they are of one hand.
    pub steadiness: f32,
    /// Movement that is nearer to a site's average than this has been averaged.
    pub distinctness: Limit,
    pub odds: Odds,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_is_interpolated_in_the_logarithm_of_the_rate() {
        let curve = Curve::flat([0.0, 1.0, 3.0, 4.0, 5.0, 6.0]);
        for (rate, expected) in [(0.25, 0.0), (0.01, 3.0), (0.05 / 5_f32.sqrt(), 2.0)] {
            assert!((curve.at(rate, Place::of([30.0; 2])) - expected).abs() < 1e-4, "{rate}");
        }
    }

    #[test]
    fn it_is_interpolated_in_the_logarithms_of_the_lengths_and_level_beyond_them() {
        let limit =
            Limit([[0.0, 2.0, 4.0, 6.0], [10.0, 12.0, 14.0, 16.0], [20.0, 22.0, 24.0, 26.0]]);
        let cases = [([8.0, 50.0], 1.0), ([24.0, 300.0], 14.0), ([0.0; 2], 0.0), ([1e9; 2], 26.0)];
        for (lengths, expected) in cases {
            assert!((limit.at(Place::of(lengths)) - expected).abs() < 1e-3, "{lengths:?}");
        }
    }
}
