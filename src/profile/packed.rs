//! A profile as it is stored and sent: means in fixed point, which halves its size.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{Group, MOST_FINGERPRINTS, Profile};

/// Steps to a unit. People differ by a hundred steps or so.
const STEPS: f32 = 4096.0;

/// Limits that no observer nears. They bound the work that a stranger's bytes can cause.
const MOST_GROUPS: usize = 256;
const LARGEST_MEAN: f32 = 100.0;
const LARGEST_TOTAL: f32 = 1e12;

/// A mean as it will be after storing, so that a profile and its sample score alike.
pub fn rounded(mean: f32) -> f32 {
    steps(mean) as f32 / STEPS
}

/// A mean as it is stored.
pub fn steps(mean: f32) -> i32 {
    (mean * STEPS + 0.5).floor() as i32
}

#[derive(Serialize, Deserialize)]
pub(super) struct Packed {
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

impl From<Profile> for Packed {
    fn from(Profile { seconds, windows, groups, fingerprints }: Profile) -> Self {
        let pack = |Group { name, version, weight, spread, means }| {
            let means = means.iter().copied().map(steps).collect();
            PackedGroup { name, version, weight, spread, means }
        };
        Self { seconds, windows, groups: groups.into_iter().map(pack).collect(), fingerprints }
    }
}

impl TryFrom<Packed> for Profile {
    type Error = &'static str;

    fn try_from(packed: Packed) -> Result<Self, Self::Error> {
        let Packed { seconds, windows, groups, fingerprints } = packed;
        let unpack = |PackedGroup { name, version, weight, spread, means }| {
            let means = means.iter().map(|&steps: &i32| steps as f32 / STEPS).collect();
            Group { name, version, weight, spread, means }
        };
        Self { seconds, windows, groups: groups.into_iter().map(unpack).collect(), fingerprints }
            .checked()
    }
}

impl Profile {
    /// Refuses numbers that no observer could have given.
    pub(super) fn checked(self) -> Result<Self, &'static str> {
        let is_total = |total: f32| (0.0..LARGEST_TOTAL).contains(&total);
        let is_sound = |group: &Group| {
            group.weight > 0.0
                && group.weight <= 2.0 * self.windows
                && is_total(group.spread)
                && group.means.iter().all(|mean| mean.abs() <= LARGEST_MEAN)
        };
        let sound = is_total(self.seconds)
            && is_total(self.windows)
            && self.fingerprints.len() <= MOST_FINGERPRINTS
            && self.groups.len() <= MOST_GROUPS
            && self.groups.iter().all(is_sound);
        sound.then_some(self).ok_or("the profile is malformed")
    }
}
