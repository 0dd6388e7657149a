//! How the computer reports movement: its frame clock, its polling and its pointer acceleration.

use super::layout::*;
use super::math::{Vector, between, log_scale, log2, signed_log_scale};
use super::path::SHORTEST_REST_MS;
use super::sums::Sums;

/// From one move event to the next.
#[derive(Clone, Copy)]
struct Step {
    interval: f32,
    shift: Vector,
    log_length: f32,
    /// The change of `log_length` from the step before.
    change: f32,
    after_rest: bool,
}

#[derive(Clone, Default)]
pub(super) struct Sampling {
    last_move: Option<(i64, Vector)>,
    last_step: Option<Step>,
    /// A press or release that no move has followed yet.
    button_ms: Option<i64>,
    last_button_ms: Option<i64>,
}

/// How often mice report, and coarse clocks tick, in ms: USB at 500 to 100 Hz, Bluetooth, and
/// the Windows timer.
const POLLING_PERIODS: [f32; 6] = [2.0, 4.0, 7.5, 8.0, 10.0, 15.625];

/// For each period, from 0 to 1, how far the interval is from a whole number of them.
fn polling(interval_ms: i64) -> [f32; 6] {
    POLLING_PERIODS.map(|period| {
        let periods = interval_ms as f32 / period;
        2.0 * (periods - (periods + 0.5).floor()).abs()
    })
}

impl Sampling {
    pub fn moved(&mut self, time_ms: i64, position: Vector, sums: &mut Sums) {
        if let Some(button_ms) = self.button_ms.take() {
            sums.bin(BUTTON_TO_MOVE, log_scale((time_ms - button_ms) as f32, 1.0, 60.0));
        }
        let Some((last_ms, from)) = self.last_move.replace((time_ms, position)) else { return };
        let interval = (time_ms - last_ms) as f32;
        let shift = position - from;
        let length = shift.length();
        let log_length = log2(1.0 + length);
        sums.bin(INTERVAL, between(interval, 0.0, 24.0));
        sums.bin(STEP, between(log_length, 0.0, 7.5));
        let (x, y) = (between(shift.x.abs(), 0.0, 3.0), between(shift.y.abs(), 0.0, 3.0));
        if length < 4.5 {
            sums.bin_pair(SMALL_STEP, x, y);
        }
        let after_rest = time_ms - last_ms > SHORTEST_REST_MS;
        if after_rest {
            sums.bin_pair(FIRST_STEP, x, y);
        }
        let mut step = Step { interval, shift, log_length, change: 0.0, after_rest };
        if let Some(last) = self.last_step {
            step.change = log_length - last.log_length;
            let size = between((log_length + last.log_length) / 2.0, 1.0, 7.0);
            sums.bin(INTERVAL_JITTER, log_scale(interval - last.interval, 1.0, 40.0));
            sums.bin_pair(STEP_CHANGE, size, signed_log_scale(step.change, 0.3, 2.0));
            sums.bin_pair(STEP_TURN, size, log_scale(last.shift.turn_to(shift), 0.04, 1.6));
            sums.bin_pair(STEP_JERK, size, log_scale(step.change - last.change, 0.1, 2.5));
            if last.after_rest {
                sums.bin(SECOND_INTERVAL, log_scale(interval, 6.0, 60.0));
            }
        }
        self.last_step = Some(step);
    }

    pub fn button(&mut self, time_ms: i64, sums: &mut Sums) {
        if let Some((moved_ms, _)) = self.last_move {
            sums.bin(MOVE_TO_BUTTON, log_scale((time_ms - moved_ms) as f32, 1.0, 60.0));
        }
        self.button_ms = Some(time_ms);
        if let Some(last_ms) =
            self.last_button_ms.replace(time_ms).filter(|last| time_ms - last < 250)
        {
            sums.average(POLLING, &polling(time_ms - last_ms));
        }
    }
}
