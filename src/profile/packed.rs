//! A profile as it is stored and sent: means in fixed point, which halves its size.

use super::group::Group;
use super::summary::{LARGEST_TOTAL, MOST_FINGERPRINTS, MOST_GROUPS, Profile};
use crate::file::{self, Encoded, FileError, FileKind, Input};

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

impl Encoded for Profile {
    fn encode(&self, bytes: &mut Vec<u8>) {
        (self.seconds, self.windows, self.groups.len()).encode(bytes);
        for Group { name, version, weight, spread, means } in &self.groups {
            name.encode(bytes);
            (*version, *weight, *spread, means.len()).encode(bytes);
            means.iter().for_each(|&mean| steps(mean).encode(bytes));
        }
        self.fingerprints.encode(bytes);
    }

    fn decode(input: &mut Input) -> Self {
        let (seconds, windows) = input.read();
        let groups = input.list(|input| {
            let (name, version, weight, spread) = input.read();
            let means = input.list(|input| input.read::<i32>() as f32 / STEPS);
            Group { name, version, weight, spread, means }
        });
        let profile = Self { seconds, windows, groups, fingerprints: input.read() };
        profile.checked().unwrap_or_else(|| input.fail())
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
