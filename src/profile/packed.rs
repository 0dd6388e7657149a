//! A profile as it is stored and sent: means in fixed point, which halves its size.

use super::group::Group;
use super::summary::{LARGEST_TOTAL, MOST_FINGERPRINTS, MOST_GROUPS, Profile};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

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
    // `floor` is a library call on a plain x86-64, and this runs for every feature of every sample.
    let raised = mean * STEPS + 0.5;
    let truncated = raised as i32;
    truncated.saturating_sub((truncated as f32 > raised).into())
}

/// The same fields as [`Profile`], with the means in steps.
#[derive(Serialize, Deserialize)]
struct Packed {
    seconds: f32,
    windows: f32,
    groups: Vec<Group<i32>>,
    fingerprints: Vec<u32>,
}

impl Serialize for Profile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { seconds, windows, groups, fingerprints } = self.clone();
        let groups = groups.into_iter().map(|group| group.map(steps)).collect();
        Packed { seconds, windows, groups, fingerprints }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Profile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Packed { seconds, windows, groups, fingerprints } = Packed::deserialize(deserializer)?;
        let groups = groups.into_iter().map(|group| group.map(|it| it as f32 / STEPS)).collect();
        let profile = Self { seconds, windows, groups, fingerprints };
        profile.checked().ok_or_else(|| de::Error::custom("a malformed profile"))
    }
}

impl Profile {
    /// Refuses numbers that are out of all range.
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
