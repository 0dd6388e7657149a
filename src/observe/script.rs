//! Telling a script from a hand. `docs/method.md` gives the reasons, and `docs/accuracy.md` the figures.
//!
//! A hand gathers speed from rest, misses a little, and pushes again. A script keeps an even pace,
//! repeats one step, follows a ruled line, or lands in one push. No sign rests on the clock alone,
//! or on the length of clicks, which a script can draw at random.

use super::definition::{Definition, INDEX, groups, mean};
use super::math::{Vector, between, log2};
use super::sampling;
use super::sums::{Sums, count_in_a_window};
use super::window::WINDOW_MS;
use crate::event::Kind;
use crate::profile::Profile;

/// A longer time without a move ends a movement.
const REST_MS: i64 = 300;

/// Speed is taken over stretches that are long enough to hide the rounding of frames and pixels.
const STRETCH_MS: f32 = 65.0;
const STRETCH_PX: f32 = 3.0;

/// In pixels a millisecond. A drifting pointer is steady whoever holds it, so slow stretches
/// count for little, and the slowest for nothing.
const DRIFTING: f32 = 0.02;
const BRISK: f32 = 0.2;

/// A surge multiplies the speed by two and a half; this is log₂ of that.
const SURGE: f32 = 1.3;

/// A smaller movement, or one of fewer steps, has no shape.
const SHORTEST_PX: f32 = 40.0;
const FEWEST_STEPS: f32 = 4.0;

/// A shorter or quicker movement may well land in one push.
const REACH_PX: f32 = 100.0;
const REACH_STRETCHES: f32 = 5.0;

/// A correction is a rise in speed by this factor, once the speed has fallen to half its peak.
const CORRECTION: f32 = 1.3;

/// A step repeats the last if it goes as many pixels along its longer axis, in much the same time.
/// Quicker steps are a mouse's own reports, which are often all of one pixel.
const SAME_TIME: f32 = 1.5;
const SHORTEST_FRAME_MS: f32 = 4.0;

/// A hand repeats a step by chance, but seldom so many times running.
const REPEATS: u8 = 4;
const MOST_REPEATED: f32 = 0.5;

/// The medians of people's probes.
const USUAL_CHANGE: f32 = 0.56;
const USUAL_SURGES: f32 = 0.17;
const USUAL_RUN_UP: f32 = 0.55;

/// A script shows less than this share of the liveliness that is usual in people, or rules more
/// of its movements than this, or corrects fewer of its reaches.
const LEAST_LIVELINESS: f32 = 0.38;
const MOST_RULED: f32 = 0.75;
const FEWEST_CORRECTED: f32 = 0.08;

/// A hand that steers or traces keeps going for more than so many stretches at a time, and is far
/// steadier than one that points.
const STEERING_STRETCHES: f32 = 80.0;
const LEAST_STEERING_LIVELINESS: f32 = 0.08;

/// Below this, a hand goes as slowly as in writing, and the slower it goes, the steadier it is.
const WRITING_BRISKNESS: f32 = 0.6;

/// A hand can be steady, straight or exact for a while, so it is given the benefit of so many
/// steps, stretches, movements or reaches.
const DOUBT_STEPS: f32 = 50.0;
const DOUBT_STRETCHES: f32 = 20.0;
const DOUBT_MOVEMENTS: f32 = 2.0;
const DOUBT_REACHES: f32 = 1.0;
const FEWEST_STRETCHES: f32 = 30.0;

groups! {
    after sampling::END;
    PACE: "pace" v 1, Hand, "From one stretch of 65 ms to the next", Means [
        mean("change", INDEX, "how much the speed changes, times the briskness"),
        mean("surge", INDEX, "whether it rises two and a half times, times the briskness"),
        mean("briskness", INDEX, "how far the faster is a brisk one"),
    ];
    MOVEMENT: "movement" v 1, Hand, "Movement between clicks and rests of 300 ms", Means [
        mean("run up", INDEX, "how much longer its longest step is than its first two"),
        mean("ruled", "share", "whether it keeps to a ruled line, or jumps from click to click"),
        mean("reach", "share", "whether it is long and slow enough to need correcting"),
        mean("corrected", "share", "whether it is such a reach, and speeds up again after braking"),
    ];
    STRIDE: "stride" v 1, Both, "From one move to the next, rests apart", Means [
        mean("repeated", "share", "whether it and the four before are equal in length and in time"),
    ];
}

/// Whether the movement was a script's. With too little of it to tell, it was not.
pub fn is_scripted(profile: &Profile) -> bool {
    let movement = evidence(profile, MOVEMENT);
    let is_exact = movement.is_some_and(|(count, [_, ruled, reaches, corrected])| {
        ruled * count > MOST_RULED * (count + DOUBT_MOVEMENTS)
            || corrected * count + DOUBT_REACHES < FEWEST_CORRECTED * reaches * count
    });
    let is_even = evidence(profile, PACE).is_some_and(|(count, [change, surges, briskness])| {
        let pace = (change / USUAL_CHANGE + surges / USUAL_SURGES) / briskness;
        let liveliness = match movement {
            Some((_, [run_up, ..])) => (pace + run_up / USUAL_RUN_UP) / 3.0,
            None => pace / 2.0,
        };
        let is_steering = count > STEERING_STRETCHES * movement.map_or(0.0, |it| it.0);
        let share = if is_steering { 0.0 } else { (briskness / WRITING_BRISKNESS).min(1.0) };
        let least = (share * LEAST_LIVELINESS).max(LEAST_STEERING_LIVELINESS);
        count >= FEWEST_STRETCHES && liveliness * (count + DOUBT_STRETCHES) < least * count
    });
    let is_stepped = evidence(profile, STRIDE).is_some_and(|(count, [repeated])| {
        repeated * count > MOST_REPEATED * (count + DOUBT_STEPS)
    });
    is_exact || is_even || is_stepped
}

/// About how many observations a group has had, erring low, and its means.
fn evidence<const N: usize>(profile: &Profile, wanted: &Definition) -> Option<(f32, [f32; N])> {
    let group = profile.group(wanted.name, wanted.version, N)?;
    let windows = profile.seconds / (WINDOW_MS / 1000) as f32;
    let count = windows * count_in_a_window(profile.presence(group));
    Some((count, *group.means.first_chunk()?))
}

/// The movement under way: from a rest, a press or a release to the next.
#[derive(Clone, Default)]
pub(super) struct Movement {
    /// When the pointer last moved, and to where.
    last: Option<(i64, Vector)>,
    origin: Vector,
    follows_button: bool,
    steps: f32,
    length: f32,
    /// The longer of the first two steps, since the first may be part of a frame; and the longest.
    opening_step: f32,
    longest_step: f32,
    /// Twice the signed area between the path and the straight line.
    area: f32,
    stretch_ms: f32,
    stretch_px: f32,
    stretches: f32,
    last_speed: f32,
    peak_speed: f32,
    /// The lowest speed so far that was under half the peak before it.
    dip: Option<f32>,
    is_corrected: bool,
    /// The last step's length along its longer axis, its time, and how often it has been repeated.
    stride: (f32, f32, u8),
}

impl Movement {
    /// Takes a move that went somewhere, a press or a release.
    pub fn observe(&mut self, time_ms: i64, position: Vector, kind: Kind, sums: &mut Sums) {
        let (moved_ms, from) = *self.last.get_or_insert_with(|| {
            self.origin = position;
            (time_ms, position)
        });
        if position != from {
            if time_ms - moved_ms > REST_MS && self.steps > 0.0 {
                self.end(from, Kind::Move, sums);
            }
            self.step(from, position, (time_ms - moved_ms) as f32, sums);
            self.last = Some((time_ms, position));
        }
        if kind != Kind::Move {
            self.end(position, kind, sums);
        }
    }

    #[inline(always)]
    fn step(&mut self, from: Vector, to: Vector, ms: f32, sums: &mut Sums) {
        let length = (to - from).length();
        self.area += (from - self.origin).cross(to - from);
        self.length += length;
        self.steps += 1.0;
        if length > self.longest_step {
            self.longest_step = length;
        }
        if self.steps <= 2.0 {
            self.opening_step = self.longest_step;
        }
        // When the first step began is unknown.
        if self.steps == 1.0 {
            return;
        }
        self.note_stride(to - from, ms, sums);
        self.stretch_ms += ms;
        self.stretch_px += length;
        if self.stretch_ms >= STRETCH_MS && self.stretch_px >= STRETCH_PX {
            self.end_stretch(sums);
        }
    }

    #[inline(always)]
    fn note_stride(&mut self, step: Vector, ms: f32, sums: &mut Sums) {
        let (px, (last_px, last_ms, repeats)) = (step.x.abs().max(step.y.abs()), self.stride);
        let is_in_time = ms < SAME_TIME * last_ms && last_ms < SAME_TIME * ms;
        let is_repeat =
            px == last_px && is_in_time && ms >= SHORTEST_FRAME_MS && px > DRIFTING * ms;
        self.stride = (px, ms, if is_repeat { repeats.saturating_add(1) } else { 0 });
        sums.average(STRIDE, &[(self.stride.2 >= REPEATS).into()]);
    }

    fn end_stretch(&mut self, sums: &mut Sums) {
        let (earlier, speed) = (self.last_speed, self.stretch_px / self.stretch_ms);
        (self.last_speed, self.stretch_ms, self.stretch_px) = (speed, 0.0, 0.0);
        self.stretches += 1.0;
        self.peak_speed = self.peak_speed.max(speed);
        if speed < self.dip.unwrap_or(self.peak_speed / 2.0) {
            self.dip = Some(speed);
        }
        self.is_corrected |= self.dip.is_some_and(|dip| speed > CORRECTION * dip);
        let faster = earlier.max(speed);
        if earlier > 0.0 && faster > DRIFTING {
            let rise = log2(speed / earlier);
            let briskness = between(faster * faster, 0.0, BRISK * BRISK);
            let surge = if rise > SURGE { briskness } else { 0.0 };
            sums.average(PACE, &[briskness * between(rise * rise, 0.0, 2.0), surge, briskness]);
        }
    }

    fn end(&mut self, position: Vector, kind: Kind, sums: &mut Sums) {
        if self.length >= SHORTEST_PX {
            let has_shape = self.steps >= FEWEST_STEPS;
            let run_up = between(log2(self.longest_step / self.opening_step), 0.0, 4.0);
            // Elsewhere, a jump may only be a slow recorder's.
            let joins_clicks = self.follows_button && matches!(kind, Kind::Press(_));
            let is_ruled = (has_shape || joins_clicks) && self.is_straight(position - self.origin);
            let run_up = if has_shape { run_up } else { USUAL_RUN_UP };
            let is_reach = self.length >= REACH_PX && self.stretches >= REACH_STRETCHES;
            let is_corrected = is_reach && self.is_corrected;
            let values = [run_up, is_ruled.into(), is_reach.into(), is_corrected.into()];
            sums.average(MOVEMENT, &values);
        }
        let follows_button = kind != Kind::Move;
        *self = Self { last: self.last, origin: position, follows_button, ..Self::default() };
    }

    /// Whether the path is on average less than a pixel off the line. A screen's edge, or a mouse
    /// that snaps to the axes, rules a hand's lines too, so there the steps must also be even.
    fn is_straight(&self, chord: Vector) -> bool {
        let is_slanted = chord.x.abs().min(chord.y.abs()) >= 4.0;
        let is_even = self.longest_step <= 1.5 * self.length / self.steps + 1.0;
        let distance = chord.length();
        self.area.abs() <= 2.0 * distance
            && self.length < 1.25 * distance
            && (is_slanted || is_even)
    }
}
