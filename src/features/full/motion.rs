//! How speed and direction change along the resampled path, seen over 25, 50 and 100 ms.

use super::layout::*;
use super::math::{Vector, between, log_scale, log2, signed_log_scale};
use super::path::Path;
use super::sums::Sums;

/// Below this many pixels in 50 ms, a direction is mostly rounding.
const STEADY_PX: f32 = 4.0;

/// The top of the speed histogram, as log₂ of pixels in 50 ms.
pub(super) const TOP_LOG_SPEED: f32 = 9.0;

/// The latest three steps of equal time, oldest first, each scaled to 50 ms.
struct Steps {
    shifts: [Vector; 3],
    lengths: [f32; 3],
    /// The speed over the last two, from 0 to 1.
    speed: f32,
    /// The two changes of speed, from 0 (braking hard) to 1.
    changes: [f32; 2],
    /// The size of the latest turn, from 0 to 1, unless the pointer stood still beside it.
    sharpness: Option<f32>,
    /// Both turns, from 0 (hard left) to 1, if the pointer kept moving through them.
    steady_turns: Option<[f32; 2]>,
}

impl Steps {
    /// `None` at rest, or too soon after a break.
    #[inline(always)]
    fn of(path: &Path, ticks: usize, largest_change: f32) -> Option<Self> {
        if path.remembered() <= 3 * ticks {
            return None;
        }
        let (from, early, late, to) =
            (path.ago(3 * ticks), path.ago(2 * ticks), path.ago(ticks), path.ago(0));
        // Written out, since a build for size would keep loops over these arrays.
        let scale = 2.0 / ticks as f32;
        let shifts =
            [(early - from).scaled(scale), (late - early).scaled(scale), (to - late).scaled(scale)];
        let lengths = [shifts[0].length(), shifts[1].length(), shifts[2].length()];
        if lengths[1] + lengths[2] == 0.0 {
            return None;
        }
        let logs = [log2(1.0 + lengths[0]), log2(1.0 + lengths[1]), log2(1.0 + lengths[2])];
        let knee = largest_change / 3.0;
        let turns = [shifts[0].turn_to(shifts[1]), shifts[1].turn_to(shifts[2])];
        let is_steady = lengths[1] >= STEADY_PX && lengths[0] * lengths[2] > 0.0;
        Some(Self {
            shifts,
            lengths,
            speed: between((logs[1] + logs[2]) / 2.0, 0.5, 8.0),
            changes: [
                signed_log_scale(logs[1] - logs[0], knee, largest_change),
                signed_log_scale(logs[2] - logs[1], knee, largest_change),
            ],
            sharpness: (lengths[1] * lengths[2] > 0.0).then_some(log_scale(turns[1], 0.05, 2.5)),
            steady_turns: is_steady.then_some([
                signed_log_scale(turns[0], 0.08, 1.2),
                signed_log_scale(turns[1], 0.08, 1.2),
            ]),
        })
    }

    fn observe(
        &self,
        [speed_change, speed_turn, change_pair, turn_pair, manner]: [&Group; 5],
        sums: &mut Sums,
    ) {
        sums.bin_pair(speed_change, self.speed, self.changes[1]);
        if let Some(sharpness) = self.sharpness {
            sums.bin_pair(speed_turn, self.speed, sharpness);
            sums.average(manner, &self.manner(sharpness));
        }
        if let Some([earlier, later]) = self.steady_turns {
            sums.bin_pair(change_pair, self.changes[0], self.changes[1]);
            sums.bin_pair(turn_pair, earlier, later);
        }
    }

    /// The histograms' main trends, which a short recording shows long before their details.
    fn manner(&self, sharpness: f32) -> [f32; 10] {
        let (earlier, change) = (2.0 * self.changes[0] - 1.0, 2.0 * self.changes[1] - 1.0);
        let speed = self.speed;
        let Vector { x, y } = self.shifts[2].scaled(1.0 / self.lengths[2]);
        [
            speed,
            speed * speed,
            change,
            change.abs(),
            change.abs() * (speed - 0.4),
            change * earlier,
            sharpness + 0.4 * speed,
            sharpness * speed,
            x * x * speed,
            x * y * speed,
        ]
    }

    /// A wrist or an elbow swings in arcs, so the bend of a path depends on its direction.
    fn observe_arc(&self, group: &Group, sums: &mut Sums) {
        let Some([earlier, later]) = self.steady_turns else { return };
        let bend = (earlier + later) / 2.0 - 0.5;
        let direction = self.shifts[1].scaled(1.0 / self.lengths[1]);
        let (swerve, speed) = ((later - 0.5).abs() - 0.2, self.speed - 0.6);
        let values =
            [direction.harmonics(bend), direction.harmonics(swerve), direction.harmonics(speed)];
        sums.average(group, values.as_flattened());
    }
}

/// Takes the path's latest tick.
pub(super) fn observe(path: &Path, dragging: bool, sums: &mut Sums) {
    if let Some(fine) = Steps::of(path, 1, 2.0) {
        fine.observe(
            [FINE_SPEED_CHANGE, FINE_SPEED_TURN, FINE_CHANGE_PAIR, FINE_TURN_PAIR, FINE_MANNER],
            sums,
        );
    }
    if let Some(slow) = Steps::of(path, 4, 4.5) {
        slow.observe_arc(SLOW_ARC, sums);
    }
    let Some(steps) = Steps::of(path, 2, 3.0) else { return };
    steps.observe([SPEED_CHANGE, SPEED_TURN, CHANGE_PAIR, TURN_PAIR, MANNER], sums);
    steps.observe_arc(ARC, sums);
    if let Some(sharpness) = steps.sharpness {
        sums.bin_pair(CHANGE_TURN, steps.changes[1], sharpness);
    }
    if steps.lengths[2] > 0.0 {
        let log_length = log2(1.0 + steps.lengths[2]);
        sums.bin(SPEED, between(log_length, 0.0, TOP_LOG_SPEED));
        sums.bin_pair(SPEED_HEADING, between(log_length, 1.5, 7.0), steps.shifts[2].heading());
        if dragging {
            sums.bin(DRAG_SPEED, steps.speed);
        }
    }
}
