//! Models, galleries of enrolled people, and the verdicts that they give.

mod file;
mod full;
mod gallery;
mod paper;
mod recogniser;
#[cfg(feature = "lab")]
pub(crate) mod train;
mod verdict;

use serde::{Deserialize, Serialize};

pub use crate::features::full::Profile;
use crate::features::{self, FeatureSet};
use crate::forest::Forest;
pub use file::{FORMAT_VERSION, FileError, FileKind, MAX_FILE_BYTES};
use full::FullModel;
pub use gallery::{EnrolError, Gallery, MAX_NAME_BYTES, Person};
pub use recogniser::{RECOMMENDED_ENROLMENT_SECONDS, Recogniser, Span, UnknownPerson};
#[cfg(feature = "lab")]
pub use train::{TrainError, TrainOptions, train};
pub use verdict::{Candidate, Decision, Exposure, Rarity, Reason, Trait, Verdict, Verification};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Method {
    Paper(Forest),
    Full(Box<FullModel>),
}

/// A trained model: the people that it knows, and how to tell them apart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Contents {
    credit: String,
    people: Vec<String>,
    method: Method,
}

/// A trained model. Clones share their contents.
#[derive(Clone, Debug, PartialEq)]
pub struct Model(std::sync::Arc<Contents>);

impl Model {
    fn new(credit: String, people: Vec<String>, method: Method) -> Self {
        Self(Contents { credit, people, method }.into())
    }

    /// Opens a model file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        let (set, Contents { credit, people, method }) = file::open(FileKind::Model, bytes)?;
        let consistent = match &method {
            Method::Paper(forest) => {
                forest.classes() == people.len() && forest.features() == features::paper::COUNT
            }
            Method::Full(model) => model.is_well_formed(people.len()),
        };
        Some(Self::new(credit, people, method))
            .filter(|model| consistent && model.feature_set() == set)
            .ok_or(FileError::Malformed(FileKind::Model))
    }

    /// The model as a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        file::seal(FileKind::Model, self.feature_set(), &*self.0)
    }

    /// The people that it was trained on.
    pub fn people(&self) -> &[String] {
        &self.0.people
    }

    /// Whose data it was trained on.
    pub fn credit(&self) -> &str {
        &self.0.credit
    }

    /// The features that it takes.
    pub fn feature_set(&self) -> FeatureSet {
        match self.0.method {
            Method::Paper(_) => FeatureSet::Paper,
            Method::Full(_) => FeatureSet::Full,
        }
    }

    /// A profile's template, for use in other tools: the hand's direction and then the computer's,
    /// each of unit length. A model of the paper's features has none.
    #[cfg(feature = "lab")]
    pub fn template(&self, profile: &Profile) -> Option<Vec<f32>> {
        let Method::Full(model) = &self.0.method else { return None };
        let signature = model.signature(profile);
        Some(signature.hand.unit_vector().chain(signature.computer.unit_vector()).collect())
    }

    /// The same model with no say for its forest of pairs, to measure what that adds. A model of
    /// the paper's features is nothing but a forest, and gives `None`.
    #[cfg(feature = "lab")]
    pub fn without_forest(&self) -> Option<Self> {
        let Method::Full(model) = &self.0.method else { return None };
        let mut model = model.clone();
        model.evidence.forest_share = 0.0;
        Some(Self::new(self.0.credit.clone(), self.0.people.clone(), Method::Full(model)))
    }
}
