//! A few features in everyday units, for telling people what is distinctive about them.

use super::Profile;
use super::clicks::{hold_ms, pause_ms};
use super::layout::{AIM, DOUBLE_CLICK, Group, HOLD_MEAN, PAUSE_BEFORE, PHASES, SPEED};
use super::math::from_log_scale;
use super::motion::TOP_LOG_SPEED;
use super::strokes::{EXCESS_SCALE, OVERSHOOT_SCALE, duration_ms};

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
    let values = profile.values();
    let mean = |group: &Group, place: usize| values[group.start + place] as f32;
    let centre = |group: &Group| {
        let shares =
            (0..group.columns).map(|bin| (bin as f32, mean(group, bin) * mean(group, bin)));
        let (moment, total) =
            shares.fold((0.0, 0.0), |sums, (bin, share)| (sums.0 + bin * share, sums.1 + share));
        moment / total / (group.columns - 1) as f32
    };
    let per_cent = |share, (knee, top)| 100.0 * from_log_scale(share, knee, top);
    [
        20.0 * (libm::exp2f(TOP_LOG_SPEED * centre(SPEED)) - 1.0),
        hold_ms(mean(HOLD_MEAN, 0)),
        hold_ms(mean(DOUBLE_CLICK, 0)),
        pause_ms(centre(PAUSE_BEFORE)),
        duration_ms(mean(PHASES, 0)),
        duration_ms(mean(PHASES, 6)),
        per_cent(mean(AIM, 0), EXCESS_SCALE),
        per_cent(mean(AIM, 1), OVERSHOOT_SCALE),
    ]
}
