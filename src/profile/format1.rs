//! Profiles of format 1, which knew a feature only by its place.

use serde::Deserialize;

use super::group::Group;
use super::summary::Profile;

/// Each group's name and length, in the order of their features. All have version 1.
#[rustfmt::skip]
pub const GROUPS: [(&str, usize); 61] = [
    ("speed", 12), ("speed_change", 35), ("speed_turn", 25), ("speed_heading", 51),
    ("change_pair", 25), ("turn_pair", 25), ("change_turn", 20), ("arc", 15), ("pulse_bow", 5),
    ("slow_arc", 15), ("fine_speed_change", 35), ("fine_speed_turn", 25),
    ("fine_change_pair", 25), ("fine_turn_pair", 25), ("manner", 10), ("fine_manner", 10),
    ("rest", 8), ("time_spent", 5), ("burst", 4), ("burst_shape", 3), ("spell", 4),
    ("spell_shape", 3), ("pulse_rise", 15), ("pulse_fall", 15), ("pulse_dip", 12),
    ("pulse_shape", 12), ("hold", 16), ("hold_mean", 2), ("hold_change", 1), ("right_hold", 8),
    ("right_hold_mean", 1), ("double_click", 5), ("double_gap", 8), ("second_hold", 2),
    ("pause_before", 8), ("pause_after", 8), ("slip", 4), ("slip_mean", 4), ("right_pause", 2),
    ("drag", 5), ("drag_speed", 6), ("approach", 8), ("departure", 6), ("phases", 10),
    ("aim", 12), ("bow", 10), ("reach", 4), ("reach_x", 8), ("reach_y", 8), ("interval", 25),
    ("interval_jitter", 9), ("step", 16), ("small_step", 16), ("step_change", 45),
    ("step_turn", 25), ("step_jerk", 21), ("first_step", 16), ("second_interval", 10),
    ("move_to_button", 10), ("button_to_move", 10), ("polling", 6),
];

/// How many features those are.
pub const FEATURES: usize = 794;

/// The groups that have any weight, given each one's weight and each feature's weighted sum.
pub fn groups(weights: &[f32], mut sums: &[f32]) -> Option<Vec<Group>> {
    let mut groups = Vec::new();
    for (place, &(name, length)) in GROUPS.iter().enumerate() {
        let (own, weight) = (sums.split_off(..length)?, *weights.get(place)?);
        if weight != 0.0 {
            let means = own.iter().map(|sum| sum / weight).collect();
            groups.push(Group { name: name.into(), version: 1, weight, spread: 0.0, means });
        }
    }
    (sums.is_empty() && weights.len() == GROUPS.len()).then_some(groups)
}

/// A profile as format 1 stored it.
#[derive(Deserialize)]
pub struct Stored {
    seconds: f32,
    windows: f32,
    weights: Vec<f32>,
    sums: Vec<f32>,
}

impl Stored {
    /// The same as a profile of today, unless it is malformed.
    pub fn migrate(self) -> Option<Profile> {
        let Self { seconds, windows, weights, sums } = self;
        let groups = groups(&weights, &sums)?;
        Profile { seconds, windows, groups, fingerprints: Vec::new() }.checked()
    }
}
