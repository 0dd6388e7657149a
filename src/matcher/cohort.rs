//! The cohort: other people's templates, which show how near a stranger comes on this site.

use super::layout::Row;
use super::space::{Space, Views};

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
        nearest: Vec<usize>,
        row: impl Fn(usize) -> Option<Row>,
    ) -> Self {
        let measure = |person| Some((person, space.distances(probe, &row(person)?)));
        Self(nearest.into_iter().filter_map(measure).collect())
    }

    /// What those of the neighbours who `count` say about a claim.
    pub fn others(&self, counts: impl Fn(usize) -> bool) -> Others {
        let others: Vec<Views> = self.0.iter().filter(|it| counts(it.0)).map(|it| it.1).collect();
        let mean = |near: &[Views]| {
            std::array::from_fn(|view| {
                near.iter().map(|it| it[view]).sum::<f32>() / AVERAGED as f32
            })
        };
        Others { nearest: others.first().copied(), level: others.get(1..=AVERAGED).map(mean) }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// A probe's distances to people other than the claimed one.
#[derive(Clone, Copy, Default)]
pub(crate) struct Others {
    pub nearest: Option<Views>,
    /// The usual distance to a near stranger, if there are enough of them.
    pub level: Option<Views>,
}
