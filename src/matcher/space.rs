//! The directions in which people differ more than one person's recordings do.

use serde::{Deserialize, Serialize};

use super::layout::{FAMILIES, Layout, Row};
use super::projection::Projection;

/// A space has four views: moving, clicking, the hand (both of those, at any event rate) and the
/// computer.
pub(crate) const HAND: usize = 2;
pub(crate) const COMPUTER: usize = 3;
pub(crate) const VIEWS: usize = 4;

/// Something about each view; NaN where a view has nothing to say.
pub(crate) type Views = [f32; VIEWS];

/// Added before a logarithm, so that two equal things are not infinitely near.
pub(crate) const NEAREST: f32 = 1e-3;

/// How much one slot's noise matters.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Gains {
    /// The squared distance in each view that a unit of its spread gives.
    pub views: Views,
    /// The same within its family.
    pub family: f32,
    /// Its usual spread, for a template that doesn't know its own.
    pub usual_spread: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Space {
    pub layout: Layout,
    /// Each feature's mean, which stands in for a missing one in a [`super::codes::Code`].
    pub centre: Vec<f32>,
    pub views: [Projection; VIEWS],
    pub gains: Vec<Gains>,
}

pub(crate) fn mean_square(values: &[f32]) -> f32 {
    values.iter().map(|value| value * value).sum::<f32>() / values.len() as f32
}

impl Space {
    pub fn is_well_formed(&self) -> bool {
        self.centre.len() == self.layout.features()
            && self.centre.iter().all(|mean| mean.abs() < 1e3)
            && self.gains.len() == self.layout.0.len()
            && self.layout.0.iter().all(|slot| usize::from(slot.family) < FAMILIES)
            && self.views.iter().all(|view| view.is_well_formed(self.centre.len()))
    }

    /// The logarithm of the mean squared difference in each view.
    pub fn distances(&self, a: &Row, b: &Row) -> Views {
        let difference = self.layout.difference(a, b);
        std::array::from_fn(|view| {
            let is_shown = |(slot, gains): (usize, &Gains)| {
                gains.views[view] * a.presence[slot] * b.presence[slot] > 0.0
            };
            if self.gains.iter().enumerate().any(is_shown) {
                libm::logf(mean_square(&self.views[view].apply(&difference)) + NEAREST)
            } else {
                f32::NAN
            }
        })
    }
}

/// The weighted mean of the views that have something to say.
pub(crate) fn blend(values: Views, weights: Views) -> f32 {
    let known = values.into_iter().zip(weights).filter(|(value, _)| !value.is_nan());
    let (sum, total) =
        known.fold((0.0, 0.0), |sums, (value, weight)| (sums.0 + weight * value, sums.1 + weight));
    sum / total
}
