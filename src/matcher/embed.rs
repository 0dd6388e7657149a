//! From a profile to its hand and computer vectors.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use wide::f32x8;

use super::layout::{Layout, Row};
use super::projection::Projection;

/// The hand has two subspaces, for moving and for clicking, since many pages see no clicks. The
/// computer has the third.
pub(crate) const MOVING: usize = 0;
pub(crate) const CLICKING: usize = 1;
pub(crate) const COMPUTER: usize = 2;

/// The families of slots that each subspace covers.
pub(crate) const FAMILIES: [Range<u8>; 3] = [0..3, 3..5, 5..7];

/// All movement shows more of the subspaces for moving and for the computer than this.
const ALWAYS_SHOWN: f32 = 0.25;

/// In a distance, a direction counts half where people differ by this share of the noise, and never
/// above 1, so that one which merely splits people into two camps can't rule.
const HALF_WEIGHT_RATIO: f32 = 0.3;

/// The directions in which people differ more than one person's recordings do.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Subspace {
    /// Along each of its directions, the noise has a variance of 1.
    pub projection: Projection,
    /// The variance between people along each.
    pub ratios: Vec<f32>,
    /// For each slot, the squared distance that a unit of its spread gives.
    pub gains: Vec<f32>,
    /// Most people's squared length from the average person lies between these shares of what the
    /// ratios lead one to expect. Nearer movement has been averaged. Further movement is of a task or a
    /// device that the model does not know, which everybody else on that site will share.
    pub usual_lengths: [f32; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Space {
    pub layout: Layout,
    /// Each feature's mean in the training data, which stands in for a missing one.
    pub centre: Vec<f32>,
    /// For each slot, the spread of a template that doesn't know its own.
    pub usual_spreads: Vec<f32>,
    pub subspaces: [Subspace; 3],
}

/// Where some movement lies in one subspace.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Point<Value = f32> {
    pub values: Vec<Value>,
    /// How much of the movement showed the subspace's groups, from 0 to 1.
    pub shown: f32,
    /// How far the movement's windows lie from each other, as a squared distance.
    pub noise: f32,
}

/// A point, made ready for scoring.
#[derive(Clone, Default)]
pub(crate) struct Vectors {
    pub shown: f32,
    pub log_noise: f32,
    /// Weighted for distances.
    pub position: Vec<f32>,
    /// Unit vectors from the average person: of the training data, and of the site if there is one.
    /// The first is shorter for movement that is too near that person.
    pub directions: [Vec<f32>; 2],
    /// How far it is from the site's average person.
    pub site_length: f32,
    /// The squared length that such movement lacks. It is taken to lie where nobody else's does.
    pub lacking: f32,
    /// The logarithm of how far the squared length exceeds the usual, or 0.
    pub strangeness: f32,
}

/// All that a score needs of a profile.
#[derive(Clone, Default)]
pub(crate) struct Embedding {
    pub seconds: f32,
    pub vectors: [Vectors; 3],
    /// Whether it is of one of the model's own people.
    pub is_fitted: bool,
    /// What a scorer of rows needs. Its vectors then hold only directions, for searching.
    pub unreduced: Option<Box<Unreduced>>,
}

#[derive(Clone)]
pub(crate) struct Unreduced {
    pub row: Option<Row>,
    pub code: [Vec<f32>; 4],
    /// Whether it shows as much of each family as all movement in training did.
    pub is_complete: bool,
}

impl Embedding {
    /// Whether it shows what all movement does, as far as the model looks at that.
    pub fn is_complete(&self) -> bool {
        let shows = |place: usize| {
            let vectors = &self.vectors[place];
            vectors.position.is_empty() || vectors.shown >= ALWAYS_SHOWN
        };
        self.unreduced.as_ref().map_or(shows(MOVING) && shows(COMPUTER), |it| it.is_complete)
    }
}

/// Sums a product of two vectors, whose length is a multiple of 8, in a fixed order.
#[inline(always)]
pub(crate) fn sum(a: &[f32], b: &[f32], term: impl Fn(f32x8, f32x8) -> f32x8) -> f32 {
    let mut sums = f32x8::ZERO;
    for (a, b) in a.as_chunks().0.iter().zip(b.as_chunks().0) {
        sums += term(f32x8::from_array(*a), f32x8::from_array(*b));
    }
    sums.to_array().iter().sum()
}

pub(super) fn length(vector: &[f32]) -> f32 {
    sum(vector, vector, |a, b| a * b).sqrt().max(1e-9)
}

pub(super) fn unit(mut vector: Vec<f32>) -> Vec<f32> {
    let length = length(&vector);
    vector.iter_mut().for_each(|value| *value /= length);
    vector
}

/// A direction's weight in a squared distance.
pub(crate) fn worth(ratio: f32) -> f32 {
    ratio / (ratio + HALF_WEIGHT_RATIO)
}

/// Its weight in a direction: whitened by the total spread, and trusted as far as that is people's.
pub(crate) fn whitening(ratio: f32) -> f32 {
    ratio.sqrt() / (1.0 + ratio)
}

impl Subspace {
    fn vectors(&self, &Point { ref values, shown, noise }: &Point) -> Vectors {
        let [least, most] = self.usual_lengths;
        let (mut position, mut direction) = (values.clone(), values.clone());
        let (mut expected, mut expected_position) = (1e-9, 0.0);
        for (axis, &ratio) in self.ratios.iter().enumerate() {
            position[axis] *= worth(ratio).sqrt();
            direction[axis] *= whitening(ratio);
            expected += ratio / (1.0 + ratio);
            expected_position += worth(ratio) * (1.0 + ratio);
        }
        let length = sum(&direction, &direction, |a, b| a * b) / expected;
        let padded = length.max(least * shown * shown + 1e-9);
        let scale = (padded * expected).sqrt();
        direction.iter_mut().for_each(|value| *value /= scale);
        Vectors {
            shown,
            log_noise: libm::logf(noise + 1e-3),
            position,
            directions: [direction, Vec::new()],
            site_length: 0.0,
            lacking: (padded - length) * expected_position,
            strangeness: libm::logf((length / most).max(1.0)),
        }
    }
}

impl Space {
    pub fn is_well_formed(&self) -> bool {
        let (features, slots) = (self.layout.features(), self.layout.0.len());
        let fits = |it: &Subspace| {
            it.projection.is_well_formed(features)
                && (it.ratios.len(), it.gains.len()) == (it.projection.dimensions(), slots)
        };
        (self.centre.len(), self.usual_spreads.len()) == (features, slots)
            && self.subspaces.iter().all(fits)
    }

    pub fn project(&self, row: &Row) -> [Vec<f32>; 3] {
        let offsets = self.layout.offsets(row, &self.centre, |slot| row.presence[slot]);
        self.subspaces.each_ref().map(|it| it.projection.apply(&offsets))
    }

    pub fn points(&self, row: &Row) -> [Point; 3] {
        self.points_at(row, self.project(row))
    }

    /// The same, for a row whose projection is known.
    pub fn points_at(&self, row: &Row, mut values: [Vec<f32>; 3]) -> [Point; 3] {
        // A short recording's windows overlap so much that they understate its noise.
        let understated = (1.0 - 10.0 / row.seconds).max(0.3);
        std::array::from_fn(|place| {
            let (gains, values) =
                (&self.subspaces[place].gains, std::mem::take(&mut values[place]));
            let (mut shown, mut slots, mut noise) = (0.0, 0.0_f32, 0.0);
            for (slot, known) in self.layout.0.iter().enumerate() {
                if FAMILIES[place].contains(&known.family) {
                    let (presence, own) = (row.presence[slot], row.spread[slot] / understated);
                    let spread = if own > 0.0 { own } else { self.usual_spreads[slot] };
                    (shown, slots) = (shown + presence, slots + 1.0);
                    noise += gains[slot] * presence * presence * spread;
                }
            }
            Point { values, shown: shown / slots.max(1.0), noise }
        })
    }

    pub fn embed(&self, seconds: f32, points: &[Point; 3]) -> Embedding {
        let vectors = std::array::from_fn(|place| self.subspaces[place].vectors(&points[place]));
        Embedding { seconds, vectors, ..Embedding::default() }
    }
}
