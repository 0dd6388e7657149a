//! Bursts: stretches of movement from one rest to the next. They describe somebody who reads or
//! browses, and so makes few clicks.

use super::axis::Axis;
use super::definition::{Definition, INDEX, LOG_SCALE, Mean, groups, mean};
use super::math::{Vector, log_scale, log2};
use super::path::{Path, SHORTEST_REST_MS};
use super::pulses;
use super::sums::Sums;

const LONGEST_WAIT_MS: i64 = 6_000;
const SHORT_REST: Axis = Axis::log(60.0, 2000.0, "ms").plus(SHORTEST_REST_MS as f32);
const ANY_REST: Axis = Axis::log(100.0, LONGEST_WAIT_MS as f32, "ms").plus(SHORTEST_REST_MS as f32);

const EXTENTS: [Mean; 4] = [
    mean("duration", LOG_SCALE, "the time spent moving"),
    mean("length", LOG_SCALE, "the distance travelled"),
    mean("length squared", INDEX, "the square of that"),
    mean("twitch", INDEX, "how far it is a mere twitch"),
];

const FORMS: [Mean; 3] = [
    mean("straightness", "share", "the straight line over the distance travelled"),
    mean("sharpness", INDEX, "the peak speed, allowing for the length"),
    mean("slowness", INDEX, "the duration, allowing for the length"),
];

groups! {
    after pulses::END;
    REST: "rest" v 1, Hand, "The length of rests", Histogram [("", SHORT_REST, 8)];
    TIME_SPENT: "time_spent" v 1, Hand, "Time, by the length of the rest that it is part of",
        Histogram [("in rests", ANY_REST, 5)];
    BURST: "burst" v 1, Hand, "Movement between rests of 50 ms", Means EXTENTS;
    BURST_SHAPE: "burst_shape" v 1, Hand, "Movement between rests of 50 ms", Means FORMS;
    SPELL: "spell" v 1, Hand, "Movement between rests of 450 ms", Means EXTENTS;
    SPELL_SHAPE: "spell_shape" v 1, Hand, "Movement between rests of 450 ms", Means FORMS;
}

/// Takes a move that comes after the path was still for so long, and after so long a wait.
#[inline(always)]
pub(super) fn observe_rest(still_ms: i64, waited_ms: Option<i64>, sums: &mut Sums) {
    if still_ms > SHORTEST_REST_MS {
        sums.bin(REST, SHORT_REST.place((still_ms - SHORTEST_REST_MS) as f32));
    }
    if let Some(waited_ms) = waited_ms.map(|ms| ms.clamp(0, LONGEST_WAIT_MS)) {
        let rest = ANY_REST.place((waited_ms - SHORTEST_REST_MS).max(0) as f32);
        sums.bin_weighted(TIME_SPENT, rest, waited_ms as f32 / 100.0);
    }
}

/// The still ticks that end a burst, and a spell of several bursts, with the groups of each.
const SCALES: [(u32, [&Definition; 2]); 2] =
    [(2, [BURST, BURST_SHAPE]), (18, [SPELL, SPELL_SHAPE])];

/// A shorter burst is a twitch, with no shape.
const SHORTEST_SHAPED_PX: f32 = 20.0;

#[derive(Clone, Copy, Default)]
struct Burst {
    moving_ticks: f32,
    length: f32,
    peak: f32,
    chord: Vector,
}

#[derive(Clone, Default)]
pub(super) struct Bursts {
    open: [Burst; SCALES.len()],
    still_ticks: u32,
}

impl Bursts {
    pub fn observe(&mut self, path: &Path, sums: &mut Sums) {
        let broken = path.remembered() < 2;
        let step = if broken { Vector::default() } else { path.ago(0) - path.ago(1) };
        let length = step.length();
        self.still_ticks = if length > 0.0 { 0 } else { self.still_ticks.saturating_add(1) };
        for (burst, (ending_ticks, groups)) in self.open.iter_mut().zip(SCALES) {
            if length > 0.0 {
                burst.moving_ticks += 1.0;
                burst.length += length;
                burst.peak = burst.peak.max(length);
                burst.chord = burst.chord - step;
            } else if burst.length > 0.0 && (broken || self.still_ticks == ending_ticks) {
                std::mem::take(burst).record(groups, sums);
            }
        }
    }
}

impl Burst {
    fn record(self, [extent, shape]: [&Definition; 2], sums: &mut Sums) {
        let duration = log_scale(self.moving_ticks, 1.0, 200.0);
        let length = log_scale(self.length, 1.0, 4000.0);
        let twitch = 1.0 - log_scale(self.length, 2.0, SHORTEST_SHAPED_PX);
        sums.average(extent, &[duration, length, length * length, twitch]);
        if self.length > SHORTEST_SHAPED_PX {
            let sharpness = (log2(self.peak) - 0.7 * log2(self.length)) / 3.0;
            sums.average(
                shape,
                &[self.chord.length() / self.length, sharpness, duration - 0.6 * length],
            );
        }
    }
}
