//! What a site's model adds: the centre of its people, and how they and their visits vary.

use serde::{Deserialize, Serialize};

use super::embed::{Embedding, MOVING, Point, Space, length, unit, whitening, worth};
use super::projection::Projection;
use super::score::LEAST_SHOWN;

/// Takes a point of one subspace to a site's own coordinates.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Whitening {
    pub centre: Vec<f32>,
    pub projection: Projection,
}

impl Whitening {
    pub fn apply(&self, point: &[f32]) -> Vec<f32> {
        let offsets: Vec<f32> =
            point.iter().zip(&self.centre).map(|(own, mean)| own - mean).collect();
        self.projection.apply(&offsets)
    }
}

/// It holds averages over all accounts, and nothing of any one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Site {
    /// One for each subspace.
    pub whitenings: [Whitening; 3],
    /// The variance between the site's people along each direction, which format 3 did not keep.
    pub ratios: Option<[Vec<f32>; 3]>,
}

impl Site {
    pub fn fits(&self, space: &Space) -> bool {
        self.whitenings.iter().zip(&space.subspaces).all(|(own, subspace)| {
            own.centre.len() == subspace.ratios.len()
                && own.projection.is_well_formed(own.centre.len())
        })
    }

    /// Adds where some points lie, as seen from the site's average person.
    pub fn locate(&self, points: &[Point; 3], embedding: &mut Embedding) {
        for ((own, point), vectors) in
            self.whitenings.iter().zip(points).zip(&mut embedding.vectors)
        {
            let offsets = own.apply(&point.values);
            (vectors.site_length, vectors.directions[1]) = (length(&offsets), unit(offsets));
        }
    }

    /// The logarithm of how far some movement is from the average, beside what is usual here.
    pub fn distinctness(&self, embedding: &Embedding) -> Option<f32> {
        let usual: f32 = self.ratios.as_ref()?[MOVING].iter().map(|it| it / (1.0 + it)).sum();
        (usual > 0.0).then(|| libm::logf(embedding.vectors[MOVING].site_length.powi(2) / usual))
    }

    /// The logarithm of the distance from a probe to anybody, in the site's own discriminants.
    pub fn distances_from(&self, probe: &Embedding) -> Option<impl Fn(&Embedding) -> f32> {
        let weight = |&ratio: &f32| worth(ratio) / whitening(ratio).powi(2).max(1e-9);
        let weights =
            self.ratios.as_ref()?.each_ref().map(|it| it.iter().map(weight).collect::<Vec<_>>());
        Some(move |other: &Embedding| {
            let [moving, clicking, computer]: [f32; 3] = std::array::from_fn(|place| {
                let (a, b) = (&probe.vectors[place], &other.vectors[place]);
                let axes = weights[place].iter().zip(&a.directions[1]).zip(&b.directions[1]);
                let squares = axes.map(|((weight, own), other)| {
                    weight * (a.site_length * own - b.site_length * other).powi(2)
                });
                if a.shown.min(b.shown) < LEAST_SHOWN { 0.0 } else { squares.sum() }
            });
            // Taken apart, another computer can't outweigh the hand.
            libm::logf(moving + clicking + 1e-3) + libm::logf(computer + 1e-3)
        })
    }
}

/// What calibrating learns, beside the limits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Calibration {
    /// Lacking in a model of format 2, which learns only limits.
    pub site: Option<Site>,
    pub reach: Reach,
}

/// Which claims a calibration judges. A direction counts whatever two people share that the site does
/// not, so it may decide against somebody at the owner's computer only if all share that computer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Reach {
    /// Those to be one of the model's own people, against remote impostors. A reference population's
    /// site is not that of whoever enrols.
    OwnPeople,
    /// All against remote impostors.
    Remote,
    /// All.
    Anyone,
}
