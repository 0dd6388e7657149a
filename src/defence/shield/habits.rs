//! The rhythm that the shield shows in place of the person's own.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

/// How much the shield hides, and so how much it gets in the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    /// Rests show after 200 ms and within 16 px, and clicks wait little.
    Light,
    /// Rests show after 400 ms and within 32 px, and the rhythm of clicks is made up.
    Standard,
    /// As `Standard`, and a click that slips is released on the pixel where it was pressed.
    Strong,
}

/// One session's settings. Those drawn at random are drawn once: noise that changed with every
/// click would average out, and leave the person's own rhythm.
pub(super) struct Habits {
    /// Everything is sent on these ticks, which hides the frame rate and the mouse's polling.
    pub tick_ms: i64,
    phase_ms: i64,
    /// The longest that a rest, or a button held down, stays hidden.
    pub patience_ms: i64,
    /// The side of the squares whose centres stand for a resting pointer.
    pub cell_px: f32,
    /// From the pointer's arrival to a click.
    pub lead_ms: i64,
    /// Between the clicks of a double click.
    pub repeat_ms: i64,
    /// From the end of a drag to its release.
    pub drop_ms: i64,
    pub hides_slip: bool,
}

impl Habits {
    pub fn draw(strength: Strength, random: &mut ChaCha8Rng) -> Self {
        const TICK_MS: i64 = 50;
        let light = Self {
            tick_ms: TICK_MS,
            phase_ms: random.random_range(0..TICK_MS),
            patience_ms: 200,
            cell_px: 32.0,
            lead_ms: TICK_MS,
            repeat_ms: 2 * TICK_MS,
            drop_ms: 0,
            hides_slip: false,
        };
        if strength == Strength::Light {
            return light;
        }
        Self {
            patience_ms: 400,
            cell_px: 64.0,
            lead_ms: TICK_MS * random.random_range(3..=6),
            repeat_ms: TICK_MS * random.random_range(2..=5),
            drop_ms: TICK_MS * random.random_range(0..=3),
            hides_slip: strength == Strength::Strong,
            ..light
        }
    }

    /// The last tick that is not after `time_ms`.
    pub fn tick_by(&self, time_ms: i64) -> i64 {
        time_ms - (time_ms - self.phase_ms).rem_euclid(self.tick_ms)
    }

    /// The first tick that is not before `time_ms`.
    pub fn tick_from(&self, time_ms: i64) -> i64 {
        self.tick_by(time_ms + self.tick_ms - 1)
    }
}
