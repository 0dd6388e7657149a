//! How the computer reports movement: its frame clock, its polling and its pointer acceleration.

use super::axis::{Axis, DEGREES};
use super::clicks;
use super::definition::{INDEX, groups, mean};
use super::lanes::Four;
use super::math::{Vector, log2};
use super::path::SHORTEST_REST_MS;
use super::sums::Sums;

const FRAME: Axis = Axis::linear(0.0, 24.0, "ms");
const JITTER: Axis = Axis::log(1.0, 40.0, "ms");
const LATER_FRAME: Axis = Axis::log(6.0, 60.0, "ms");
const LAG: Axis = Axis::log(1.0, 60.0, "ms");
const LENGTH: Axis = Axis::linear(0.0, 7.5, "px").of_logarithm().plus(-1.0);
const USUAL_LENGTH: Axis = Axis::linear(1.0, 7.0, "px").of_logarithm().plus(-1.0);
const NUDGE: Axis = Axis::linear(0.0, 3.0, "px");
const CHANGE: Axis = Axis::signed_log(0.3, 2.0, "pct").of_logarithm().times(100.0);
const JERK: Axis = Axis::log(0.1, 2.5, "pct").of_logarithm().times(100.0);
const TURN: Axis = Axis::log(0.04, 1.6, "deg").times(DEGREES);

groups! {
    after clicks::END;
    INTERVAL: "interval" v 1, Computer, "The time between moves", Histogram [("", FRAME, 25)];
    INTERVAL_JITTER: "interval_jitter" v 1, Computer, "How much that differs from the last",
        Histogram [("", JITTER, 9)];
    STEP: "step" v 1, Computer, "The distance between moves", Histogram [("", LENGTH, 16)];
    SMALL_STEP: "small_step" v 1, Computer, "Steps of under 4.5 px",
        Histogram [("across", NUDGE, 4), ("down", NUDGE, 4)];
    STEP_CHANGE: "step_change" v 1, Computer, "A step's length, and its ratio to the last",
        Histogram [("at", USUAL_LENGTH, 5), ("ratio", CHANGE, 9)];
    STEP_TURN: "step_turn" v 1, Computer, "A step's length, and the size of its turn",
        Histogram [("at", USUAL_LENGTH, 5), ("turn", TURN, 5)];
    STEP_JERK: "step_jerk" v 1, Computer, "A step's length, and how far two successive ratios differ",
        Histogram [("at", USUAL_LENGTH, 3), ("factor", JERK, 7)];
    FIRST_STEP: "first_step" v 1, Computer, "The first step after a rest",
        Histogram [("across", NUDGE, 4), ("down", NUDGE, 4)];
    SECOND_INTERVAL: "second_interval" v 1, Computer, "The time to the second move after a rest",
        Histogram [("", LATER_FRAME, 10)];
    MOVE_TO_BUTTON: "move_to_button" v 1, Computer, "The time from a move to a press or release",
        Histogram [("", LAG, 10)];
    BUTTON_TO_MOVE: "button_to_move" v 1, Computer, "The time from a press or release to a move",
        Histogram [("", LAG, 10)];
    POLLING: "polling" v 1, Computer, "How far the time between button events is from a multiple", Means [
        mean("misfit 2 ms", INDEX, "of 2 ms"),
        mean("misfit 4 ms", INDEX, "of 4 ms"),
        mean("misfit 7p5 ms", INDEX, "of 7.5 ms"),
        mean("misfit 8 ms", INDEX, "of 8 ms"),
        mean("misfit 10 ms", INDEX, "of 10 ms"),
        mean("misfit 15p625 ms", INDEX, "of 15.625 ms"),
    ];
}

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
            sums.bin(BUTTON_TO_MOVE, LAG.place((time_ms - button_ms) as f32));
        }
        let Some((last_ms, from)) = self.last_move.replace((time_ms, position)) else { return };
        let interval = (time_ms - last_ms) as f32;
        let shift = position - from;
        let length = shift.length();
        let log_length = log2(1.0 + length);
        let measured = Four::from_array([interval, log_length, shift.x, shift.y]).abs();
        let [frame, extent, x, y] = Axis::places([FRAME, LENGTH, NUDGE, NUDGE], measured);
        sums.bin(INTERVAL, frame);
        sums.bin(STEP, extent);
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
            let size = USUAL_LENGTH.place((log_length + last.log_length) / 2.0);
            let measured = Four::from_array([
                interval - last.interval,
                last.shift.turn_to(shift),
                step.change - last.change,
                interval,
            ]);
            let [jitter, turn, jerk, later_frame] =
                Axis::places([JITTER, TURN, JERK, LATER_FRAME], measured);
            sums.bin(INTERVAL_JITTER, jitter);
            sums.bin_pair(STEP_CHANGE, size, CHANGE.place(step.change));
            sums.bin_pair(STEP_TURN, size, turn);
            sums.bin_pair(STEP_JERK, size, jerk);
            if last.after_rest {
                sums.bin(SECOND_INTERVAL, later_frame);
            }
        }
        self.last_step = Some(step);
    }

    pub fn button(&mut self, time_ms: i64, sums: &mut Sums) {
        if let Some((moved_ms, _)) = self.last_move {
            sums.bin(MOVE_TO_BUTTON, LAG.place((time_ms - moved_ms) as f32));
        }
        self.button_ms = Some(time_ms);
        if let Some(last_ms) =
            self.last_button_ms.replace(time_ms).filter(|last| time_ms - last < 250)
        {
            sums.average(POLLING, &polling(time_ms - last_ms));
        }
    }
}
