use std::sync::Arc;

use super::contents::Contents;
use super::released;
use super::site::Reach;
use crate::file::{self, FileError, FileKind};
use crate::observe::shows_movement;
use crate::profile::Profile;
use crate::verdict::{ModelId, Trait};

/// A model of the full features: samples in, scores and decisions out. It has no state, and clones
/// share their contents.
#[derive(Clone, Debug)]
pub struct Matcher {
    pub(crate) contents: Arc<Contents>,
    pub(crate) id: ModelId,
}

impl PartialEq for Matcher {
    fn eq(&self, other: &Self) -> bool {
        self.contents == other.contents
    }
}

impl Matcher {
    #[cfg(feature = "calibrate")]
    pub(crate) fn new(contents: Contents) -> Self {
        let id = ModelId(file::checksum_of(&file::seal(FileKind::Model, &contents)));
        Self { contents: contents.into(), id }
    }

    /// Opens a model file of the full features, of any release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        Self::read(&file::open(FileKind::Model, bytes)?)
    }

    pub(crate) fn read(file: &file::Opened) -> Result<Self, FileError> {
        let contents = match file.format {
            _ if file.is_paper => return Err(FileError::OtherMethod),
            ..=3 => released::read(file)?,
            _ => file.read()?,
        };
        let contents = Some(contents).filter(Contents::is_well_formed).ok_or(file.malformed())?;
        Ok(Self { contents: contents.into(), id: ModelId(file.checksum) })
    }

    /// The model as a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        file::seal(FileKind::Model, &*self.contents)
    }

    /// What its results call it.
    pub fn id(&self) -> ModelId {
        self.id
    }

    /// The people that it was trained on.
    pub fn people(&self) -> &[String] {
        &self.contents.names
    }

    /// Whether those are only a reference population, to be ranked but not named.
    pub fn is_reference(&self) -> bool {
        self.contents.is_reference
    }

    /// Whether it has been calibrated to a site, or was trained on one.
    pub fn is_calibrated(&self) -> bool {
        self.contents.calibration.as_ref().is_some_and(|it| it.reach != Reach::OwnPeople)
    }

    /// The same model with none of its people.
    #[cfg(feature = "calibrate")]
    pub fn without_people(&self) -> Self {
        Self::new(Contents::clone(&self.contents).without_people())
    }

    /// Whose data it was trained on.
    pub fn credit(&self) -> &str {
        &self.contents.credit
    }

    /// A profile's habits beside the people that the model was trained on, the most unusual first.
    pub fn traits(&self, profile: &Profile) -> Vec<Trait> {
        if shows_movement(profile) { self.contents.norms.traits(profile) } else { Vec::new() }
    }

    /// A profile's point in the model's space, for use in other tools.
    pub fn embedding(&self, profile: &Profile) -> Vec<f32> {
        let embedding = self.contents.embed(profile);
        match embedding.unreduced {
            Some(unreduced) => unreduced.code.concat(),
            None => embedding.vectors.map(|it| it.position).concat(),
        }
    }
}
