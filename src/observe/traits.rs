//! A few features in everyday units, for telling people what is distinctive about them.

use super::clicks::{BEAT, DOUBLE_CLICK, HOLD_MEAN, PAUSE, PAUSE_BEFORE};
use super::definition::Definition;
use super::motion::{ANY_SPEED, SPEED};
use super::strokes::{AIM, DETOUR, DURATION, OVERSHOOT, PHASES};
use crate::profile::Profile;

/// The traits' names, in the order of [`measure`]. Each is a typical value (a mean of logarithms).
pub const NAMES: [&str; 8] = [
    "speed",              // pixels a second, while moving
    "click-hold",         // ms from a press to its release
    "double-click-gap",   // ms between the clicks of a double click
    "pause-before-click", // ms at rest before a press
    "reaction",           // ms from a click to setting off again
    "homing",             // ms spent within 20 px of a target before clicking it
    "detour",             // per cent by which a path is longer than the straight line
    "overshoot",          // per cent of the way by which a path passes its target
];

/// Each trait's value; NaN where the movement can't show it.
pub fn measure(profile: &Profile) -> [f32; NAMES.len()] {
    let means = |of: &Definition| {
        profile.group(of.name, of.version, of.features()).map_or(&[][..], |group| &group.means)
    };
    let mean = |of, place: usize| means(of).get(place).copied().unwrap_or(f32::NAN);
    let centre = |of: &Definition| {
        let shares = means(of).iter().enumerate().map(|(bin, root)| (bin as f32, root * root));
        let (moment, total) =
            shares.fold((0.0, 0.0), |sums, (bin, share)| (sums.0 + bin * share, sums.1 + share));
        moment / total / (of.columns - 1) as f32
    };
    [
        ANY_SPEED.quantity(centre(SPEED)),
        BEAT.quantity(mean(HOLD_MEAN, 0)),
        BEAT.quantity(mean(DOUBLE_CLICK, 0)),
        PAUSE.quantity(centre(PAUSE_BEFORE)),
        DURATION.quantity(mean(PHASES, 0)),
        DURATION.quantity(mean(PHASES, 6)),
        DETOUR.quantity(mean(AIM, 0)),
        OVERSHOOT.quantity(mean(AIM, 1)),
    ]
}
