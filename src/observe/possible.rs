//! What holds of every profile that an observer makes. A sample comes from the client, so it can be
//! anything.

use super::catalogue::definitions;
use super::definition::Definition;
use super::window::HOP_MS;
use crate::profile::{Group, Profile};

/// Room for the rounding of means and of long sums.
const TOLERANCE: f32 = 0.01;

/// No mean that is not a histogram's is further from zero in any window.
const LARGEST_MEAN: f32 = 16.0;

/// The groups are nearly always in the catalogue's order, so the search starts at the same place.
fn definition(place: usize, group: &Group) -> Option<&'static Definition> {
    let mut from_there = definitions().skip(place).chain(definitions().take(place));
    from_there.find(|it| group.is(it.name, it.version, it.features()))
}

/// Whether an observer could have made the profile. Groups of other releases are not judged.
pub fn is_possible(profile: &Profile) -> bool {
    let is_sound = |(place, group): (usize, &Group)| {
        // Over the windows, this is the mean of the features' squares.
        let square = group.spread + group.means.iter().map(|mean| mean * mean).sum::<f32>();
        let fits = |definition: &Definition| match definition.is_histogram {
            true => (square - 1.0).abs() <= TOLERANCE && group.means.iter().all(|it| *it >= 0.0),
            false => square <= LARGEST_MEAN * LARGEST_MEAN * group.means.len() as f32,
        };
        profile.presence(group) <= 1.0 + TOLERANCE && definition(place, group).is_none_or(fits)
    };
    let most_windows = (1.0 + TOLERANCE) * profile.seconds / (HOP_MS as f32 / 1000.0);
    profile.windows <= most_windows && profile.groups.iter().enumerate().all(is_sound)
}

/// Drops the groups that this release's observer does not make.
pub fn keep_known_groups(profile: &mut Profile) {
    profile.groups.retain(|group| definition(0, group).is_some());
}
