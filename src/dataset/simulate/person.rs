use super::dice::Dice;

/// A simulated person's habits, and their computer's.
#[derive(Clone, Copy)]
pub(super) struct Person {
    /// From a target's appearing to the hand's starting.
    pub reaction_ms: f64,
    /// Fitts's law: a reach takes this long for each bit of difficulty.
    pub ms_per_bit: f64,
    /// Above 1, a reach peaks late; below, early.
    pub skew: f64,
    /// How far a reach bends sideways, as a share of its length.
    pub bow: f64,
    /// The share of the way that a reach covers; above 1, it overshoots.
    pub gain: f64,
    /// The scatter of a reach's end, as a share of its length.
    pub scatter: f64,
    /// How much slower a vertical reach is than a horizontal one.
    pub vertical_drag: f64,
    pub tremor_px: f64,
    pub tremor_hz: f64,
    /// From arriving to pressing.
    pub settle_ms: f64,
    pub hold_ms: f64,
    /// From the first release of a double click to its second press.
    pub double_gap_ms: f64,
    pub frame_ms: f64,
    /// The scatter of event times about the frames.
    pub jitter_ms: f64,
    pub viewport: (f64, f64),
}

impl Person {
    pub fn draw(dice: &mut Dice) -> Self {
        Self {
            reaction_ms: dice.around(210.0, 0.2),
            ms_per_bit: dice.around(105.0, 0.18),
            skew: dice.around(0.8, 0.15),
            bow: dice.normal(0.0, 0.05),
            gain: dice.normal(0.96, 0.04),
            scatter: dice.around(0.05, 0.3),
            vertical_drag: dice.around(1.1, 0.1),
            tremor_px: dice.around(0.8, 0.5),
            tremor_hz: dice.between(6.0, 11.0),
            settle_ms: dice.around(90.0, 0.4),
            hold_ms: dice.around(95.0, 0.25),
            double_gap_ms: dice.around(85.0, 0.25),
            frame_ms: 1e3 / dice.pick(&[60.0, 60.0, 60.0, 60.0, 60.0, 75.0, 125.0, 144.0]),
            jitter_ms: dice.around(0.6, 0.6).min(2.0),
            viewport: dice.pick(&[(1920.0, 940.0), (1536.0, 730.0), (1366.0, 630.0)]),
        }
    }

    /// Nobody moves quite the same twice.
    pub fn on_another_day(&self, dice: &mut Dice) -> Self {
        Self {
            reaction_ms: dice.around(self.reaction_ms, 0.06),
            ms_per_bit: dice.around(self.ms_per_bit, 0.05),
            bow: dice.normal(self.bow, 0.01),
            settle_ms: dice.around(self.settle_ms, 0.1),
            hold_ms: dice.around(self.hold_ms, 0.06),
            ..*self
        }
    }
}
