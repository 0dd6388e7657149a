use serde::{Deserialize, Serialize};

use super::evidence::Evidence;
use super::fitted::Fitted;
use super::judge::Judge;
use super::norms::Norms;
use super::space::Space;

/// What a model file of the full features holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Contents {
    pub credit: String,
    pub names: Vec<String>,
    /// Whether those people are only there to be compared with.
    pub is_reference: bool,
    pub people: Vec<Fitted>,
    /// The space was fitted to their noise too, so in a ranking they are drawn in by this factor.
    pub people_scale: f32,
    pub space: Space,
    pub evidence: Evidence,
    /// Lacking in a model that can only rank.
    pub judge: Option<Judge>,
    pub norms: Norms,
}

impl Contents {
    pub fn is_well_formed(&self) -> bool {
        self.space.is_well_formed()
            && self.names.len() == self.people.len()
            && self.people.iter().all(|person| person.fits(&self.space))
    }
}
