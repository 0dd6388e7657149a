//! Aimed movements: from one click to the next.

use super::axis::Axis;
use super::bursts;
use super::definition::{INDEX, LOG_SCALE, groups, mean};
use super::math::{Vector, between, log_scale, log2, signed_log_scale};
use super::path::{Mark, Path, TICK_MS};
use super::sums::Sums;

/// Shorter strokes are adjustments, not aimed movements.
const SHORTEST_PX: f32 = 60.0;

pub(super) const DURATION: Axis = Axis::log(3.0, 50.0, "ms").times(TICK_MS as f32);

/// How much longer a path is than the straight line.
pub(super) const DETOUR: Axis = Axis::log(0.03, 2.0, "pct").times(100.0);

/// How far a path passes its target, as a share of the way.
pub(super) const OVERSHOOT: Axis = Axis::log(0.01, 0.4, "pct").times(100.0);

const ACROSS: Axis = Axis::linear(0.0, 1500.0, "px");
const DOWN: Axis = Axis::linear(0.0, 800.0, "px");

groups! {
    after bursts::END;
    APPROACH: "approach" v 1, Hand, "The distance still to go", Means [
        mean("25 ms before", LOG_SCALE, "25 ms before a press"),
        mean("75 ms before", LOG_SCALE, "75 ms before a press"),
        mean("125 ms before", LOG_SCALE, "125 ms before a press"),
        mean("200 ms before", LOG_SCALE, "200 ms before a press"),
        mean("300 ms before", LOG_SCALE, "300 ms before a press"),
        mean("400 ms before", LOG_SCALE, "400 ms before a press"),
        mean("550 ms before", LOG_SCALE, "550 ms before a press"),
        mean("750 ms before", LOG_SCALE, "750 ms before a press"),
    ];
    DEPARTURE: "departure" v 1, Hand, "The distance gone", Means [
        mean("50 ms after", LOG_SCALE, "50 ms after a click"),
        mean("100 ms after", LOG_SCALE, "100 ms after a click"),
        mean("150 ms after", LOG_SCALE, "150 ms after a click"),
        mean("225 ms after", LOG_SCALE, "225 ms after a click"),
        mean("300 ms after", LOG_SCALE, "300 ms after a click"),
        mean("400 ms after", LOG_SCALE, "400 ms after a click"),
    ];
    PHASES: "phases" v 1, Hand, "The time that a stroke takes", Means [
        mean("reaction", LOG_SCALE, "to set off"),
        mean("launch", LOG_SCALE, "from there to a tenth of the way"),
        mean("first half", LOG_SCALE, "from there to halfway"),
        mean("second half", LOG_SCALE, "from there to 85% of the way"),
        mean("finish", LOG_SCALE, "from there to the press"),
        mean("within 50 px", LOG_SCALE, "from coming within 50 px to the press"),
        mean("within 20 px", LOG_SCALE, "from coming within 20 px to the press"),
        mean("within 8 px", LOG_SCALE, "from coming within 8 px to the press"),
        mean("within 3 px", LOG_SCALE, "from coming within 3 px to the press"),
        mean("per difficulty", INDEX, "for each bit of Fitts's difficulty"),
    ];
    AIM: "aim" v 1, Hand, "Strokes", Means [
        mean("detour", LOG_SCALE, "how much longer the path is than the straight line"),
        mean("overshoot", LOG_SCALE, "how far it passes the target"),
        mean("peak speed", INDEX, "the peak speed, allowing for the distance"),
        mean("first miss along", LOG_SCALE, "how far past the target the main push lands"),
        mean("first miss", LOG_SCALE, "how far from the target it lands"),
        mean("width", LOG_SCALE, "the widest departure from the straight line"),
        mean("veer", INDEX, "how far off course it starts"),
        mean("rise", LOG_SCALE, "the time to the peak speed"),
        mean("fall", LOG_SCALE, "the time from the peak to the landing"),
        mean("stalls", LOG_SCALE, "the time spent still on the way"),
        mean("roughness", LOG_SCALE, "all changes of speed, over the peak"),
        mean("peak place", "share", "how much of the way is done at the peak"),
    ];
    BOW: "bow" v 1, Hand, "Strokes", ByDirection [
        mean("area", INDEX, "the signed area between the path and the straight line"),
        mean("veer", INDEX, "the signed angle at which it starts"),
    ];
    REACH: "reach" v 1, Computer, "The extent of strokes", Means [
        mean("across", "1500 px", "horizontally"),
        mean("down", "800 px", "vertically"),
        mean("across squared", INDEX, "horizontally, squared"),
        mean("down squared", INDEX, "vertically, squared"),
    ];
    REACH_X: "reach_x" v 1, Computer, "The horizontal extent of strokes", Histogram [("", ACROSS, 8)];
    REACH_Y: "reach_y" v 1, Computer, "The vertical extent of strokes", Histogram [("", DOWN, 8)];
}

fn duration_scale(ticks: usize) -> f32 {
    DURATION.place(ticks as f32)
}

fn span(from_tick: usize, to_tick: usize) -> f32 {
    duration_scale(to_tick.saturating_sub(from_tick))
}

fn distance_scale(shift: Vector) -> f32 {
    log_scale(shift.length(), 2.0, 500.0)
}

/// Records the distance still to go at fixed times before a press, and returns its mean.
pub(super) fn observe_approach(path: &Path, press: Mark, sums: &mut Sums) -> f32 {
    let distances = [1, 3, 5, 8, 12, 16, 22, 30]
        .map(|ticks: usize| press.position - path.ago(ticks.min(path.remembered() - 1)))
        .map(distance_scale);
    sums.average(APPROACH, &distances);
    distances.iter().sum::<f32>() / distances.len() as f32
}

/// How long a drag takes to set off, and to settle.
pub(super) fn drag_ends(path: &Path, start: Mark, end: Mark) -> [f32; 2] {
    let ticks = (path.count() - start.tick).min(path.remembered() as u64) as usize;
    let near = |mark: Mark| {
        (0..ticks).filter(|&ago| (path.ago(ago) - mark.position).length() < 15.0).count()
    };
    [near(start), near(end)].map(duration_scale)
}

/// Records the stroke from `start` to a press at `end`.
pub(super) fn observe(path: &Path, start: Mark, end: Mark, sums: &mut Sums) {
    let chord = end.position - start.position;
    let distance = chord.length();
    if distance < SHORTEST_PX {
        return;
    }
    let (x, y) = (ACROSS.place(chord.x.abs()), DOWN.place(chord.y.abs()));
    sums.average(REACH, &[x, y, x * x, y * y]);
    sums.bin(REACH_X, x);
    sums.bin(REACH_Y, y);
    let ticks = path.count() - start.tick;
    if (4..path.remembered() as u64).contains(&ticks) {
        let stroke =
            Stroke { path, ticks: ticks as usize, origin: start.position, chord, distance };
        stroke.observe_timing(sums);
        stroke.observe_shape(sums);
    }
}

/// The path's last ticks, counted and measured from the stroke's start.
struct Stroke<'a> {
    path: &'a Path,
    ticks: usize,
    origin: Vector,
    chord: Vector,
    distance: f32,
}

impl Stroke<'_> {
    #[inline(always)]
    fn at(&self, tick: usize) -> Vector {
        self.path.ago(self.ticks.saturating_sub(tick)) - self.origin
    }

    fn speed(&self, tick: usize) -> f32 {
        (self.at(tick + 1) - self.at(tick.saturating_sub(1))).length()
    }

    /// The first tick further than `radius` from the start.
    fn left(&self, radius: f32) -> usize {
        (0..self.ticks).find(|&tick| self.at(tick).length() > radius).unwrap_or(self.ticks)
    }

    /// The first tick within `radius` of the target.
    fn came(&self, radius: f32) -> usize {
        let arrived = |&tick: &usize| (self.chord - self.at(tick)).length() < radius;
        (0..self.ticks).find(arrived).unwrap_or(self.ticks)
    }

    fn observe_timing(&self, sums: &mut Sums) {
        sums.average(DEPARTURE, &[2, 4, 6, 9, 12, 16].map(|tick| distance_scale(self.at(tick))));
        let (set_off, launched) = (self.left(3.0), self.left(0.1 * self.distance));
        let (halfway, nearly) = (self.came(0.5 * self.distance), self.came(0.15 * self.distance));
        let homing = |radius| span(self.came(radius), self.ticks);
        let fitts = log2((self.ticks - set_off + 1) as f32 / log2(1.0 + self.distance / 30.0));
        let phases = [
            span(0, set_off),
            span(set_off, launched),
            span(launched, halfway),
            span(halfway, nearly),
            span(nearly, self.ticks),
            homing(50.0),
            homing(20.0),
            homing(8.0),
            homing(3.0),
            fitts,
        ];
        sums.average(PHASES, &phases);
    }

    fn observe_shape(&self, sums: &mut Sums) {
        let (distance, direction) = (self.distance, self.chord.scaled(1.0 / self.distance));
        let (launched, arrived) = (self.left(0.1 * distance), self.came(8.0));
        let [mut length, mut area, mut furthest, mut widest, mut peak, mut roughness] = [0_f32; 6];
        let (mut peak_tick, mut stalls, mut last_speed) = (0, 0, self.speed(0));
        for tick in 1..=self.ticks {
            let (from, to, speed) = (self.at(tick - 1), self.at(tick), self.speed(tick));
            length += (to - from).length();
            area += direction.cross(to) * direction.dot(to - from);
            furthest = furthest.max(direction.dot(to));
            widest = widest.max(direction.cross(to).abs());
            stalls += usize::from(from == to && tick > launched && tick < arrived);
            roughness += (speed - std::mem::replace(&mut last_speed, speed)).abs();
            if speed > peak {
                (peak, peak_tick) = (speed, tick);
            }
        }
        let dips = |&tick: &usize| {
            self.speed(tick) < 0.4 * peak && self.speed(tick + 1) >= self.speed(tick)
        };
        let landed = (peak_tick..self.ticks).find(dips).unwrap_or(self.ticks);
        let miss = (self.at(landed) - self.chord).scaled(1.0 / distance);
        let veer = signed_log_scale(direction.turn_to(self.at(launched)), 0.2, 1.5) - 0.5;
        let bow = signed_log_scale(area / (distance * distance), 0.03, 0.4) - 0.5;
        let beyond = |reach: f32| (reach / distance - 1.0).max(0.0);
        let aim = [
            DETOUR.place(beyond(length)),
            OVERSHOOT.place(beyond(furthest)),
            log2(1.0 + peak) - 0.7 * log2(distance),
            signed_log_scale(direction.dot(miss), 0.05, 0.8),
            log_scale(miss.length(), 0.03, 1.0),
            log_scale(widest / distance, 0.03, 0.6),
            veer.abs(),
            span(launched, peak_tick),
            span(peak_tick, landed),
            duration_scale(stalls),
            log_scale(roughness / (2.0 * peak + 1.0), 1.0, 4.0),
            between(direction.dot(self.at(peak_tick)) / distance, 0.0, 1.0),
        ];
        sums.average(AIM, &aim);
        sums.average_by_direction(BOW, direction, &[bow, veer]);
    }
}
