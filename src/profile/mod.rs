//! What a stretch of movement was like, with no path, position or order.
//!
//! A profile describes itself: it holds named groups, each with a version. A reader uses the
//! groups that it knows and keeps the others, so features can come and go between releases.

pub mod format1;
mod group;
mod packed;

use serde::{Deserialize, Serialize};

use crate::file::{self, FileError, FileKind};
pub use group::Group;
pub(crate) use packed::{rounded, steps};

/// The most fingerprints in a profile: those of its last few minutes.
pub const MOST_FINGERPRINTS: usize = 256;

/// Features averaged over the windows of some movement. As bytes, it is a *sample*.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "packed::Packed", into = "packed::Packed")]
pub struct Profile {
    /// Seconds of activity behind it; a pause counts for half a second at most.
    pub seconds: f32,
    /// How many windows it averages.
    pub windows: f32,
    /// The groups that were observed.
    pub groups: Vec<Group>,
    /// Short hashes of the movement, by which a replay of it is known.
    pub fingerprints: Vec<u32>,
}

impl Profile {
    /// Opens a sample.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        file::open(FileKind::Sample, bytes)?.read()
    }

    /// The profile as a sample: a few kilobytes, whatever its length.
    pub fn to_bytes(&self) -> Vec<u8> {
        file::seal(FileKind::Sample, self)
    }

    /// The group of this name, version and length, if it was observed.
    pub fn group(&self, name: &str, version: u16, features: usize) -> Option<&Group> {
        self.groups.iter().find(|group| group.is(name, version, features))
    }

    /// How much of the movement showed a group, from 0 towards 1.
    pub fn presence(&self, group: &Group) -> f32 {
        group.weight / self.windows
    }

    /// Adds more movement of the same person.
    pub fn merge(&mut self, other: &Self) {
        self.seconds += other.seconds;
        self.windows += other.windows;
        for group in &other.groups {
            let same = |own: &&mut Group| own.is(&group.name, group.version, group.means.len());
            match self.groups.iter_mut().find(same) {
                Some(own) => own.merge(group),
                None => self.groups.push(group.clone()),
            }
        }
        self.fingerprints.extend(&other.fingerprints);
        self.fingerprints.drain(..self.fingerprints.len().saturating_sub(MOST_FINGERPRINTS));
    }

    /// Makes it count for `share` as much in whatever it is merged with.
    pub fn fade(&mut self, share: f32) {
        self.windows *= share;
        self.groups.iter_mut().for_each(|group| group.weight *= share);
    }

    /// The mean squared difference over the features that both have.
    pub fn distance(&self, other: &Self) -> f32 {
        let (mut sum, mut features) = (0.0, 0.0);
        for own in &self.groups {
            if let Some(group) = other.group(&own.name, own.version, own.means.len()) {
                let shown = self.presence(own).min(other.presence(group));
                sum += shown * own.distance(group);
                features += shown * own.means.len() as f32;
            }
        }
        if features > 0.0 { sum / features } else { f32::INFINITY }
    }
}
