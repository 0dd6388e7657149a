//! A profile as it is stored and sent: means in fixed point, which halves its size.

use std::borrow::Cow;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::group::Group;
use super::summary::{LARGEST_TOTAL, MOST_FINGERPRINTS, MOST_GROUPS, Profile};
use crate::file::{self, FileError, FileKind};

/// Steps to a unit. People differ by a hundred steps or so.
const STEPS: f32 = 4096.0;

/// Limits that no observer nears. They bound the work that a stranger's bytes can cause.
const MOST_FEATURES_IN_A_GROUP: usize = 96;
const MOST_NAME_BYTES: usize = 32;
const LARGEST_MEAN: f32 = 100.0;

/// A mean as it will be after storing, so that a profile and its sample score alike.
pub fn rounded(mean: f32) -> f32 {
    steps(mean) as f32 / STEPS
}

/// A mean as it is stored.
pub fn steps(mean: f32) -> i32 {
    (mean * STEPS + 0.5).floor() as i32
}

#[derive(Serialize, Deserialize)]
struct Packed {
    seconds: f32,
    windows: f32,
    groups: Vec<PackedGroup>,
    fingerprints: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
struct PackedGroup {
    name: Cow<'static, str>,
    version: u16,
    weight: f32,
    spread: f32,
    means: Vec<i32>,
}

impl Serialize for Profile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { seconds, windows, groups, fingerprints } = self.clone();
        let pack = |Group { name, version, weight, spread, means }| {
            let means = means.iter().copied().map(steps).collect();
            PackedGroup { name, version, weight, spread, means }
        };
        Packed { seconds, windows, groups: groups.into_iter().map(pack).collect(), fingerprints }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Profile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Packed { seconds, windows, groups, fingerprints } = Packed::deserialize(deserializer)?;
        let unpack = |PackedGroup { name, version, weight, spread, means }| {
            let means = means.iter().map(|&steps: &i32| steps as f32 / STEPS).collect();
            Group { name, version, weight, spread, means }
        };
        Self { seconds, windows, groups: groups.into_iter().map(unpack).collect(), fingerprints }
            .checked()
            .ok_or_else(|| D::Error::custom("the profile is malformed"))
    }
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

    /// Refuses numbers that no observer could have given.
    pub(super) fn checked(self) -> Option<Self> {
        let is_total = |total: f32| (0.0..=LARGEST_TOTAL).contains(&total);
        let is_sound = |(place, group): (usize, &Group)| {
            let is_same = |other: &Group| other.is(&group.name, group.version, group.means.len());
            group.name.len() <= MOST_NAME_BYTES
                && group.means.len() <= MOST_FEATURES_IN_A_GROUP
                && !self.groups[..place].iter().any(is_same)
                && group.weight > 0.0
                && group.weight <= 2.0 * self.windows
                && is_total(group.spread)
                && group.means.iter().all(|mean| mean.abs() <= LARGEST_MEAN)
        };
        let sound = is_total(self.seconds)
            && is_total(self.windows)
            && self.fingerprints.len() <= MOST_FINGERPRINTS
            && self.groups.len() <= MOST_GROUPS
            && self.groups.iter().enumerate().all(is_sound);
        sound.then_some(self)
    }
}
