//! What a site's model adds: the centre of its people, and how they and their visits vary.

use serde::{Deserialize, Serialize};

use super::embed::Space;
use super::policy::Thresholds;
use super::projection::Projection;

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

/// A whitening for each subspace. It holds averages over all accounts, and nothing of any one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Site(pub [Whitening; 3]);

impl Site {
    pub fn fits(&self, space: &Space) -> bool {
        self.0.iter().zip(&space.subspaces).all(|(own, subspace)| {
            own.centre.len() == subspace.ratios.len()
                && own.projection.is_well_formed(own.centre.len())
        })
    }
}

/// What calibrating learns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Calibration {
    /// Lacking in a model of format 2, which learns only thresholds.
    pub site: Option<Site>,
    pub thresholds: Thresholds,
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
