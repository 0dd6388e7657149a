//! How speed and direction change along the resampled path, seen over 25, 50 and 100 ms.

use super::axis::{Axis, DEGREES};
use super::definition::{Definition, INDEX, Mean, groups, mean};
use super::lanes::{Four, Vectors, all, log2};
use super::math::Vector;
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

/// The ticks in a step, at the three scales that are worked on side by side. The last is spare.
const TICKS: [usize; 4] = [1, 2, 4, 4];
const FINE: usize = 0;
const USUAL: usize = 1;
const SLOW: usize = 2;
const CHANGES: [Axis; 4] = [FINE_CHANGE, CHANGE, CHANGE, CHANGE];

/// At each scale, the latest three steps of equal time, oldest first, each scaled to 50 ms.
struct Steps {
    shifts: [Vectors; 3],
    lengths: [[f32; 4]; 3],
    /// log₂ of one more than the latest length.
    log_length: [f32; 4],
    /// The speed over the last two, from 0 to 1.
    speed: [f32; 4],
    /// The two changes of speed, from 0 (braking hard) to 1.
    changes: [[f32; 4]; 2],
    /// The size of the latest turn, from 0 to 1.
    sharpness: [f32; 4],
    /// Both turns, from 0 (hard left) to 1.
    turns: [[f32; 4]; 2],
}

/// At each scale, the position so many steps ago.
#[inline(always)]
fn positions(path: &Path, steps: usize) -> Vectors {
    // Written out, since a build for size would keep loops over such arrays.
    let (a, b) = (path.ago(steps * TICKS[FINE]), path.ago(steps * TICKS[USUAL]));
    let c = path.ago(steps * TICKS[SLOW]);
    Vectors { x: Four::from_array([a.x, b.x, c.x, c.x]), y: Four::from_array([a.y, b.y, c.y, c.y]) }
}

impl Steps {
    /// `None` at rest.
    #[inline(always)]
    fn of(path: &Path) -> Option<Self> {
        let (from, early, late, to) =
            (positions(path, 3), positions(path, 2), positions(path, 1), positions(path, 0));
        let scale = Four::from_array([2.0, 1.0, 0.5, 0.5]);
        let shifts =
            [(early - from).scaled(scale), (late - early).scaled(scale), (to - late).scaled(scale)];
        let lengths = [shifts[0].lengths(), shifts[1].lengths(), shifts[2].lengths()];
        if (lengths[1] + lengths[2]).simd_eq(Four::ZERO).all() {
            return None;
        }
        let logs =
            [log2(all(1.0) + lengths[0]), log2(all(1.0) + lengths[1]), log2(all(1.0) + lengths[2])];
        let turns = [shifts[0].turns_to(shifts[1]), shifts[1].turns_to(shifts[2])];
        Some(Self {
            shifts,
            lengths: [lengths[0].to_array(), lengths[1].to_array(), lengths[2].to_array()],
            log_length: logs[2].to_array(),
            speed: USUAL_SPEED.place_each((logs[1] + logs[2]) * all(0.5)),
            changes: [
                Axis::places(CHANGES, logs[1] - logs[0]),
                Axis::places(CHANGES, logs[2] - logs[1]),
            ],
            sharpness: SHARPNESS.place_each(turns[1]),
            turns: [TURN.place_each(turns[0]), TURN.place_each(turns[1])],
        })
    }

    #[inline(always)]
    fn moves(&self, scale: usize) -> bool {
        self.lengths[1][scale] + self.lengths[2][scale] > 0.0
    }

    /// Whether the pointer moved on both sides of the latest turn.
    #[inline(always)]
    fn turns(&self, scale: usize) -> bool {
        self.lengths[1][scale] * self.lengths[2][scale] > 0.0
    }

    /// Whether it kept moving through both turns.
    #[inline(always)]
    fn is_steady(&self, scale: usize) -> bool {
        self.lengths[1][scale] >= STEADY_PX && self.lengths[0][scale] * self.lengths[2][scale] > 0.0
    }

    #[inline(always)]
    fn shift(&self, step: usize, scale: usize) -> Vector {
        Vector {
            x: self.shifts[step].x.as_array()[scale],
            y: self.shifts[step].y.as_array()[scale],
        }
    }

    #[inline(always)]
    fn direction(&self, step: usize, scale: usize) -> Vector {
        self.shift(step, scale).scaled(1.0 / self.lengths[step][scale])
    }

    fn observe(&self, scale: usize, groups: &[&Definition; 5], sums: &mut Sums) {
        let [speed_change, speed_turn, change_pair, turn_pair, manner] = groups;
        let (speed, change) = (self.speed[scale], self.changes[1][scale]);
        if self.moves(scale) {
            sums.bin_pair(speed_change, speed, change);
        }
        if self.turns(scale) {
            sums.bin_pair(speed_turn, speed, self.sharpness[scale]);
            sums.average(manner, &self.manner(scale));
        }
        if self.is_steady(scale) {
            sums.bin_pair(change_pair, self.changes[0][scale], change);
            sums.bin_pair(turn_pair, self.turns[0][scale], self.turns[1][scale]);
        }
    }

    /// The histograms' main trends, which a short recording shows long before their details.
    fn manner(&self, scale: usize) -> [f32; 10] {
        let earlier = 2.0 * self.changes[0][scale] - 1.0;
        let change = 2.0 * self.changes[1][scale] - 1.0;
        let (speed, sharpness) = (self.speed[scale], self.sharpness[scale]);
        let Vector { x, y } = self.direction(2, scale);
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
    fn observe_arc(&self, scale: usize, group: &Definition, sums: &mut Sums) {
        if self.is_steady(scale) {
            let (earlier, later) = (self.turns[0][scale], self.turns[1][scale]);
            let bend = (earlier + later) / 2.0 - 0.5;
            let values = [bend, (later - 0.5).abs() - 0.2, self.speed[scale] - 0.6];
            sums.average_by_direction(group, self.direction(1, scale), &values);
        }
    }
}

/// Takes the path's latest tick.
pub(super) fn observe(path: &Path, dragging: bool, sums: &mut Sums) {
    let is_too_soon = |scale: usize| path.remembered() <= 3 * TICKS[scale];
    let Some(steps) = Steps::of(path).filter(|_| !is_too_soon(FINE)) else { return };
    steps.observe(
        FINE,
        &[FINE_SPEED_CHANGE, FINE_SPEED_TURN, FINE_CHANGE_PAIR, FINE_TURN_PAIR, FINE_MANNER],
        sums,
    );
    if is_too_soon(USUAL) {
        return;
    }
    steps.observe(USUAL, &[SPEED_CHANGE, SPEED_TURN, CHANGE_PAIR, TURN_PAIR, MANNER], sums);
    steps.observe_arc(USUAL, ARC, sums);
    if !is_too_soon(SLOW) {
        steps.observe_arc(SLOW, SLOW_ARC, sums);
    }
    if steps.turns(USUAL) {
        sums.bin_pair(CHANGE_TURN, steps.changes[1][USUAL], steps.sharpness[USUAL]);
    }
    if steps.lengths[2][USUAL] > 0.0 {
        let log_length = steps.log_length[USUAL];
        sums.bin(SPEED, ANY_SPEED.place(log_length));
        sums.bin_pair(
            SPEED_HEADING,
            STEADY_SPEED.place(log_length),
            steps.shift(2, USUAL).heading(),
        );
        if dragging {
            sums.bin(DRAG_SPEED, steps.speed[USUAL]);
        }
    }
}
