//! The cohort: other people's templates, which show how near a stranger comes on this site.

use super::layout::Row;
use super::space::{Space, VIEWS, Views};

/// How many are averaged. The very nearest is passed over: it may be the owner under another name.
const AVERAGED: usize = 5;

/// A probe's log distances to the nearest of a cohort, nearest first, each with their place.
pub(crate) struct Neighbours(Vec<(usize, Views)>);

impl Neighbours {
    /// How many of the nearest to measure, so that enough are left without the claimed person.
    pub const MEASURED: usize = 9;

    pub fn new(
        space: &Space,
        probe: &Row,
        mut nearest: Vec<usize>,
        row: impl Fn(usize) -> Option<Row>,
    ) -> Self {
        if nearest.len() <= AVERAGED {
            nearest.clear();
        }
        let measure = |person| Some((person, space.distances(probe, &row(person)?)));
        Self(nearest.into_iter().filter_map(measure).collect())
    }

    /// The usual distance to a near stranger, if enough of the neighbours `count`.
    pub fn level(&self, counts: impl Fn(usize) -> bool) -> Option<Views> {
        let others: Vec<_> = self.0.iter().filter(|(person, _)| counts(*person)).collect();
        let others = others.get(1..=AVERAGED)?;
        let mean =
            |view: usize| others.iter().map(|other| other.1[view]).sum::<f32>() / AVERAGED as f32;
        Some(std::array::from_fn::<_, VIEWS, _>(mean))
    }
}
