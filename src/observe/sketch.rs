//! A few numbers by which a sample is known again, even after small edits.

use serde::{Deserialize, Serialize};

use super::motion::{CHANGE_PAIR, SPEED_CHANGE, SPEED_TURN, TURN_PAIR};
use super::sampling::{STEP_CHANGE, STEP_TURN};
use crate::profile::Profile;

const SUMS: usize = 16;
const STEPS: f32 = 1024.0;

/// The sums of two stretches of new movement differ by far more than this, as a root mean square,
/// over the square root of the seconds.
const NEAREST_NEW_MOVEMENT: f32 = 0.3;

/// Sums, with random signs, of features that all movement has. Two sketches lie about as far apart
/// as those features do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sketch {
    sums: [i16; SUMS],
    seconds: u16,
}

impl Sketch {
    /// A profile's sketch.
    pub fn of(profile: &Profile) -> Self {
        let (mut sums, mut signs) = ([0.0; SUMS], 1_u32);
        for wanted in [SPEED_CHANGE, SPEED_TURN, CHANGE_PAIR, TURN_PAIR, STEP_CHANGE, STEP_TURN] {
            let group = profile.group(wanted.name, wanted.version, wanted.features());
            for place in 0..wanted.features() {
                let mean = group.map_or(0.0, |group| group.means[place]);
                // Stored sketches depend on this sequence, so it can never change.
                signs = signs.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                for (bit, sum) in sums.iter_mut().enumerate() {
                    *sum += if signs << bit >> 31 == 0 { mean } else { -mean };
                }
            }
        }
        Self { sums: sums.map(|sum| (sum * STEPS) as i16), seconds: profile.seconds as u16 }
    }

    /// Whether a later one is nearer to this than new movement ever is.
    pub fn is_repeated_by(&self, later: &Self) -> bool {
        let square =
            |(&own, &other): (&i16, &i16)| ((f32::from(own) - f32::from(other)) / STEPS).powi(2);
        let mean_square = self.sums.iter().zip(&later.sums).map(square).sum::<f32>() / SUMS as f32;
        mean_square * f32::from(self.seconds.max(1)) < NEAREST_NEW_MOVEMENT * NEAREST_NEW_MOVEMENT
    }
}
