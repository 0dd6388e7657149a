//! A model file, which is of one method or the other.

use crate::features::FeatureSet;
use crate::file::{self, FileError, FileKind};
use crate::gallery::Gallery;
use crate::matcher::{Directory, Matcher};
use crate::paper::PaperModel;

/// A trained model. Clones share their contents. As a [`Recogniser`], it also knows a gallery.
#[derive(Clone, Debug, PartialEq)]
pub enum Model<Full = Matcher> {
    /// The paper's forest.
    Paper(PaperModel),
    /// A matcher of profiles.
    Full(Full),
}

/// A model that is ready to rank people.
pub type Recogniser = Model<Directory>;

impl From<Model> for Recogniser {
    fn from(model: Model) -> Self {
        match model {
            Model::Paper(model) => Self::Paper(model),
            Model::Full(matcher) => Self::Full(Directory::new(matcher, Gallery::default())),
        }
    }
}

impl Model {
    /// Opens a model file of any release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        let file = file::open(FileKind::Model, bytes)?;
        if file.is_paper {
            PaperModel::read(&file).map(Self::Paper)
        } else {
            Matcher::read(&file).map(Self::Full)
        }
    }

    /// The model as a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        match self {
            Self::Paper(model) => model.to_bytes(),
            Self::Full(matcher) => matcher.to_bytes(),
        }
    }

    /// The people that it was trained on.
    pub fn people(&self) -> &[String] {
        match self {
            Self::Paper(model) => model.people(),
            Self::Full(matcher) => matcher.people(),
        }
    }

    /// Whose data it was trained on.
    pub fn credit(&self) -> &str {
        match self {
            Self::Paper(model) => model.credit(),
            Self::Full(matcher) => matcher.credit(),
        }
    }

    /// The features that it takes.
    pub fn feature_set(&self) -> FeatureSet {
        match self {
            Self::Paper(_) => FeatureSet::Paper,
            Self::Full(_) => FeatureSet::Full,
        }
    }

    /// Its matcher, for whatever the paper's method can't do.
    pub fn into_matcher(self) -> Result<Matcher, FileError> {
        match self {
            Self::Paper(_) => Err(FileError::OtherMethod),
            Self::Full(matcher) => Ok(matcher),
        }
    }
}
