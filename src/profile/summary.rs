use std::borrow::Borrow;

use super::group::Group;

/// The most fingerprints in a profile: those of its last few minutes.
pub const MOST_FINGERPRINTS: usize = 256;

/// Limits that no observer nears. Merging keeps to them, so that no sample can make a template
/// too large to open again.
pub(super) const MOST_GROUPS: usize = 128;
pub(super) const LARGEST_TOTAL: f32 = 1e12;

/// A group that has faded to less than this is forgotten.
const LEAST_WEIGHT: f32 = 1e-9;

/// Features averaged over the windows of some movement.
#[derive(Clone, Debug, Default, PartialEq)]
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

/// Whether so many of some fingerprints are known that they are of the same movement.
pub fn is_mostly_among(fingerprints: &[u32], is_known: impl Fn(&u32) -> bool) -> bool {
    let known = fingerprints.iter().filter(|hash| is_known(hash)).count();
    known > 2 && 2 * known > fingerprints.len()
}

impl Profile {
    /// The group of this name, version and length, if it was observed.
    pub fn group(&self, name: &str, version: u16, features: usize) -> Option<&Group> {
        self.groups.iter().find(|group| group.is(name, version, features))
    }

    /// How much of the movement showed a group, from 0 towards 1.
    pub fn presence(&self, group: &Group) -> f32 {
        group.weight / self.windows
    }

    /// All the profiles as one.
    pub fn merged(profiles: impl IntoIterator<Item = impl Borrow<Self>>) -> Self {
        let mut all = Self::default();
        profiles.into_iter().for_each(|profile| all.merge(profile.borrow()));
        all
    }

    /// Adds more movement of the same person.
    pub fn merge(&mut self, other: &Self) {
        self.seconds = (self.seconds + other.seconds).min(LARGEST_TOTAL);
        self.windows += other.windows;
        // Both are nearly always in one order, so each search starts where the last ended.
        let (known, mut next) = (self.groups.len(), 0);
        for group in &other.groups {
            let is_same =
                |&at: &usize| self.groups[at].is(&group.name, group.version, group.means.len());
            match (next..known).chain(0..next).find(is_same) {
                Some(place) => {
                    self.groups[place].merge(group);
                    next = place + 1;
                }
                None if self.groups.len() < MOST_GROUPS => self.groups.push(group.clone()),
                None => {}
            }
        }
        self.fingerprints.extend(&other.fingerprints);
        self.fingerprints.drain(..self.fingerprints.len().saturating_sub(MOST_FINGERPRINTS));
    }

    /// Makes it count for `share` as much in whatever it is merged with.
    pub fn fade(&mut self, share: f32) {
        self.windows *= share;
        self.groups.iter_mut().for_each(|group| group.weight *= share);
        self.groups.retain(|group| group.weight >= LEAST_WEIGHT);
    }

    /// The mean squared difference over the features that both have.
    pub fn distance(&self, other: &Self) -> f32 {
        let (mut sum, mut features) = (0.0, 0.0);
        // As in merging, each search starts where the last ended.
        let mut others = other.groups.iter().cycle();
        for own in &self.groups {
            let mut once_round = others.by_ref().take(other.groups.len());
            if let Some(group) =
                once_round.find(|it| it.is(&own.name, own.version, own.means.len()))
            {
                let shown = self.presence(own).min(other.presence(group));
                sum += shown * own.distance(group);
                features += shown * own.means.len() as f32;
            }
        }
        if features > 0.0 { sum / features } else { f32::INFINITY }
    }
}
