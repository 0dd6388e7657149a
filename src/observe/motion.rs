//! How speed and direction change along the resampled path, seen over 25, 50 and 100 ms.

use super::axis::{Axis, DEGREES};
use super::definition::{Definition, INDEX, Mean, groups, mean};
use super::math::{Vector, log2};
use super::path::Path;
use super::sums::Sums;
use crate::profile::Profile;

/// Below this many pixels in 50 ms, a direction is mostly rounding.
const STEADY_PX: f32 = 4.0;

/// For log₂ of one more than the pixels in 50 ms.
const fn speeds(low: f32, high: f32) -> Axis {
    Axis::linear(low, high, "px per s").of_logarithm().plus(-1.0).times(20.0)
}

/// For log₂ of a speed over the one before it.
const fn changes(largest: f32) -> Axis {
    Axis::signed_log(largest / 3.0, largest, "pct").of_logarithm().times(100.0)
}

pub(super) const ANY_SPEED: Axis = speeds(0.0, 9.0);
const USUAL_SPEED: Axis = speeds(0.5, 8.0);
const STEADY_SPEED: Axis = speeds(1.5, 7.0);
const FINE_CHANGE: Axis = changes(2.0);
const CHANGE: Axis = changes(3.0);
const SLOW_CHANGE: Axis = changes(4.5);
const SHARPNESS: Axis = Axis::log(0.05, 2.5, "deg").times(DEGREES);
const TURN: Axis = Axis::signed_log(0.08, 1.2, "deg").times(DEGREES);
const HEADING: Axis = Axis::linear(-180.0, 180.0, "deg");

const MANNERS: [Mean; 10] = [
    mean("speed", INDEX, "the logarithm of the speed"),
    mean("speed squared", INDEX, "its square"),
    mean("change", INDEX, "the change of speed"),
    mean("change size", INDEX, "the size of that change"),
    mean("change size by speed", INDEX, "how that size grows with speed"),
    mean("change persistence", INDEX, "how far one change of speed continues the last"),
    mean("turn", INDEX, "the size of turns, allowing for speed"),
    mean("turn by speed", INDEX, "the size of turns times the speed"),
    mean("horizontal speed", INDEX, "speed, weighted by how horizontal the travel is"),
    mean(
        "diagonal speed",
        INDEX,
        "speed, weighted by how far the travel is on the falling diagonal",
    ),
];

const ARCS: [Mean; 3] = [
    mean("bend", INDEX, "the signed bend of the path"),
    mean("swerve", INDEX, "the size of its turns"),
    mean("speed", INDEX, "its speed"),
];

groups! {
    after 0;
    SPEED: "speed" v 1, Hand, "Speed over 50 ms", Histogram [("", ANY_SPEED, 12)];
    SPEED_CHANGE: "speed_change" v 1, Hand, "Speed, and its ratio to that of the 50 ms before",
        Histogram [("at", USUAL_SPEED, 5), ("ratio", CHANGE, 7)];
    SPEED_TURN: "speed_turn" v 1, Hand, "Speed, and the size of the turn over 50 ms",
        Histogram [("at", USUAL_SPEED, 5), ("turn", SHARPNESS, 5)];
    SPEED_HEADING: "speed_heading" v 1, Hand, "Speed, and the direction clockwise from due right",
        Histogram [("at", STEADY_SPEED, 3), ("heading", HEADING, 17)];
    CHANGE_PAIR: "change_pair" v 1, Hand, "Two successive ratios of speed over 50 ms",
        Histogram [("first", CHANGE, 5), ("then", CHANGE, 5)];
    TURN_PAIR: "turn_pair" v 1, Hand, "Two successive clockwise turns over 50 ms",
        Histogram [("first", TURN, 5), ("then", TURN, 5)];
    CHANGE_TURN: "change_turn" v 1, Hand, "The ratio of speeds over 50 ms, and the size of the turn",
        Histogram [("ratio", CHANGE, 5), ("turn", SHARPNESS, 4)];
    ARC: "arc" v 1, Hand, "Arcs over 50 ms", ByDirection ARCS;
    SLOW_ARC: "slow_arc" v 1, Hand, "Arcs over 100 ms", ByDirection ARCS;
    FINE_SPEED_CHANGE: "fine_speed_change" v 1, Hand, "Speed, and its ratio to that of the 25 ms before",
        Histogram [("at", USUAL_SPEED, 5), ("ratio", FINE_CHANGE, 7)];
    FINE_SPEED_TURN: "fine_speed_turn" v 1, Hand, "Speed, and the size of the turn over 25 ms",
        Histogram [("at", USUAL_SPEED, 5), ("turn", SHARPNESS, 5)];
    FINE_CHANGE_PAIR: "fine_change_pair" v 1, Hand, "Two successive ratios of speed over 25 ms",
        Histogram [("first", FINE_CHANGE, 5), ("then", FINE_CHANGE, 5)];
    FINE_TURN_PAIR: "fine_turn_pair" v 1, Hand, "Two successive clockwise turns over 25 ms",
        Histogram [("first", TURN, 5), ("then", TURN, 5)];
    MANNER: "manner" v 1, Hand, "Trends over 50 ms", Means MANNERS;
    FINE_MANNER: "fine_manner" v 1, Hand, "Trends over 25 ms", Means MANNERS;
    DRAG_SPEED: "drag_speed" v 1, Hand, "Speed while dragging", Histogram [("", USUAL_SPEED, 6)];
}

/// Whether a profile has enough to say anything: a second and a half of activity, in which the
/// pointer went somewhere.
pub fn shows_movement(profile: &Profile) -> bool {
    let speed = profile.group(SPEED.name, SPEED.version, SPEED.features());
    profile.seconds >= 1.5 && speed.is_some_and(|it| it.weight >= 0.9 * profile.windows.min(1.0))
}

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
    fn of(path: &Path, ticks: usize, change: Axis) -> Option<Self> {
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
        let turns = [shifts[0].turn_to(shifts[1]), shifts[1].turn_to(shifts[2])];
        let is_steady = lengths[1] >= STEADY_PX && lengths[0] * lengths[2] > 0.0;
        Some(Self {
            shifts,
            lengths,
            speed: USUAL_SPEED.place((logs[1] + logs[2]) / 2.0),
            changes: [change.place(logs[1] - logs[0]), change.place(logs[2] - logs[1])],
            sharpness: (lengths[1] * lengths[2] > 0.0).then_some(SHARPNESS.place(turns[1])),
            steady_turns: is_steady.then_some([TURN.place(turns[0]), TURN.place(turns[1])]),
        })
    }

    fn observe(
        &self,
        [speed_change, speed_turn, change_pair, turn_pair, manner]: [&Definition; 5],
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
    fn observe_arc(&self, group: &Definition, sums: &mut Sums) {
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
    if let Some(fine) = Steps::of(path, 1, FINE_CHANGE) {
        fine.observe(
            [FINE_SPEED_CHANGE, FINE_SPEED_TURN, FINE_CHANGE_PAIR, FINE_TURN_PAIR, FINE_MANNER],
            sums,
        );
    }
    if let Some(slow) = Steps::of(path, 4, SLOW_CHANGE) {
        slow.observe_arc(SLOW_ARC, sums);
    }
    let Some(steps) = Steps::of(path, 2, CHANGE) else { return };
    steps.observe([SPEED_CHANGE, SPEED_TURN, CHANGE_PAIR, TURN_PAIR, MANNER], sums);
    steps.observe_arc(ARC, sums);
    if let Some(sharpness) = steps.sharpness {
        sums.bin_pair(CHANGE_TURN, steps.changes[1], sharpness);
    }
    if steps.lengths[2] > 0.0 {
        let log_length = log2(1.0 + steps.lengths[2]);
        sums.bin(SPEED, ANY_SPEED.place(log_length));
        sums.bin_pair(SPEED_HEADING, STEADY_SPEED.place(log_length), steps.shifts[2].heading());
        if dragging {
            sums.bin(DRAG_SPEED, steps.speed);
        }
    }
}
