//! Projected profiles, for searching many people at once.

use serde::{Deserialize, Serialize};

use super::layout::Row;
use super::projection::RUN;
use super::space::{COMPUTER, HAND, NEAREST, Space, VIEWS, Views, mean_square};
use crate::select::best;

/// A point in one view: whole steps along each direction.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Point {
    pub steps: Vec<i8>,
    pub step: f32,
}

impl Point {
    pub fn new(values: &[f32]) -> Self {
        let step = values.iter().fold(1e-12_f32, |largest, value| largest.max(value.abs())) / 127.0;
        Self {
            steps: values.iter().map(|value| (value / step + 0.5).floor() as i8).collect(),
            step,
        }
    }

    pub fn values(&self) -> Vec<f32> {
        self.steps.iter().map(|&steps| self.step * f32::from(steps)).collect()
    }
}

/// A profile's point in each view.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Code(pub [Point; VIEWS]);

impl Code {
    pub fn new(space: &Space, row: &Row) -> Self {
        let offsets = space.layout.offsets(row, &space.centre, |slot| row.presence[slot]);
        Self(std::array::from_fn(|view| Point::new(&space.views[view].apply(&offsets))))
    }

    pub fn fits(&self, space: &Space) -> bool {
        let mut points = self.0.iter().zip(&space.views);
        points.all(|(point, view)| point.steps.len() == view.dimensions() && point.step.abs() < 1e9)
    }
}

/// Many people's codes. Each view's lie together, so that a search reads only what it needs.
#[derive(Clone, Default)]
pub(crate) struct Codes([Points; VIEWS]);

#[derive(Clone, Default)]
struct Points {
    steps: Vec<i8>,
    /// Each point's step and mean square.
    sizes: Vec<[f32; 2]>,
}

impl Points {
    /// The mean squared difference between `probe` and any of the points; NaN in an empty view.
    fn ruler<'a>(&'a self, probe: &'a Point) -> impl Fn(usize) -> f32 + 'a {
        let (length, own_square) = (probe.steps.len(), mean_square(&probe.values()));
        let factor = 2.0 * probe.step / length as f32;
        let own: Vec<i16> = probe.steps.iter().copied().map(i16::from).collect();
        move |person| {
            let [step, square] = self.sizes[person];
            let dot = dot(&own, &self.steps[person * length..][..length]);
            (own_square + square - factor * step * dot as f32).abs() + NEAREST
        }
    }
}

#[inline]
fn dot(a: &[i16], b: &[i8]) -> i32 {
    let mut sums = wide::i32x8::ZERO;
    for (a, b) in a.as_chunks::<RUN>().0.iter().zip(b.as_chunks::<RUN>().0) {
        sums += wide::i16x16::from_array(*a).dot(wide::i16x16::from(wide::i8x16::from_array(*b)));
    }
    sums.reduce_add()
}

impl Codes {
    pub fn push(&mut self, code: &Code, scale: f32) {
        for (points, point) in self.0.iter_mut().zip(&code.0) {
            points.steps.extend(&point.steps);
            points.sizes.push([scale * point.step, scale * scale * mean_square(&point.values())]);
        }
    }

    pub fn len(&self) -> usize {
        self.0[HAND].sizes.len()
    }

    /// The `count` people nearest to a code, nearest first, by its two main views.
    pub fn nearest(&self, code: &Code, count: usize) -> Vec<usize> {
        self.nearest_of(0..self.len(), code, count)
    }

    pub fn nearest_of(
        &self,
        people: impl Iterator<Item = usize> + Clone,
        code: &Code,
        count: usize,
    ) -> Vec<usize> {
        let [hand, computer] = [HAND, COMPUTER].map(|view| self.0[view].ruler(&code.0[view]));
        let known = |square: f32| if square.is_nan() { 1.0 } else { square };
        let nearness = |person| -known(hand(person)).powi(2) * known(computer(person));
        let nearest = best(&people.clone().map(nearness).collect::<Vec<_>>(), count);
        nearest.into_iter().filter_map(|place| people.clone().nth(place)).collect()
    }

    /// Gives each person's log distances from a code, much as [`Space::distances`] would.
    pub fn ruler<'a>(&'a self, code: &'a Code) -> impl Fn(usize) -> Views + 'a {
        let rulers: [_; VIEWS] = std::array::from_fn(|view| self.0[view].ruler(&code.0[view]));
        move |person| std::array::from_fn(|view| libm::logf(rulers[view](person)))
    }
}
