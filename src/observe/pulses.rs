//! Pulses: the pushes, each from one dip in speed to the next, that a movement is made of.

use super::axis::Axis;
use super::definition::{INDEX, LOG_SCALE, groups, mean};
use super::math::{log_scale, log2, signed_log_scale};
use super::motion;
use super::path::{Path, TICK_MS};
use super::sums::Sums;

/// A dip counts once the speed has fallen to this share of the peak.
const DIP: f32 = 0.6;

/// Lower peaks, in pixels over two ticks, are mostly rounding.
const LOWEST_PEAK: f32 = 5.0;

/// Pulses with a higher peak are thrown and not steered, and have a shape worth recording.
const BALLISTIC_PEAK: f32 = 30.0;

const PEAK: Axis = Axis::linear(3.0, 8.0, "px per s").of_logarithm().times(20.0);
const RISE: Axis = Axis::log(2.0, 14.0, "ms").times(TICK_MS as f32);
const FALL: Axis = Axis::log(2.0, 18.0, "ms").times(TICK_MS as f32);
const DEPTH: Axis = Axis::log(0.05, DIP, "pct").times(100.0);

groups! {
    after motion::END;
    PULSE_RISE: "pulse_rise" v 1, Hand, "A pulse's peak speed, and the time taken to reach it",
        Histogram [("peak", PEAK, 3), ("in", RISE, 5)];
    PULSE_FALL: "pulse_fall" v 1, Hand, "A pulse's peak speed, and the time from there to its end",
        Histogram [("peak", PEAK, 3), ("in", FALL, 5)];
    PULSE_DIP: "pulse_dip" v 1, Hand, "A pulse's peak speed, and how much of it is left at its end",
        Histogram [("peak", PEAK, 3), ("left", DEPTH, 4)];
    PULSE_SHAPE: "pulse_shape" v 1, Hand, "Fast pulses", Means [
        mean("75 ms before peak", "share of the peak", "the speed 75 ms before the peak"),
        mean("50 ms before peak", "share of the peak", "the speed 50 ms before the peak"),
        mean("25 ms before peak", "share of the peak", "the speed 25 ms before the peak"),
        mean("25 ms after peak", "share of the peak", "the speed 25 ms after the peak"),
        mean("50 ms after peak", "share of the peak", "the speed 50 ms after the peak"),
        mean("75 ms after peak", "share of the peak", "the speed 75 ms after the peak"),
        mean("100 ms after peak", "share of the peak", "the speed 100 ms after the peak"),
        mean("rise", LOG_SCALE, "the time to the peak"),
        mean("fall", LOG_SCALE, "the time from the peak"),
        mean("width", INDEX, "the distance covered, over the peak speed"),
        mean("peak", LOG_SCALE, "the peak speed"),
        mean("bend", LOG_SCALE, "the size of the turn at the peak"),
    ];
    PULSE_BOW: "pulse_bow" v 1, Hand, "Fast pulses",
        ByDirection [mean("bend", INDEX, "the clockwise turn at the peak")];
}

#[derive(Clone, Default)]
pub(super) struct Pulses {
    /// Ticks since the last dip, and since the peak after it.
    age: usize,
    peak_age: usize,
    peak: f32,
    last_speed: f32,
}

impl Pulses {
    pub fn observe(&mut self, path: &Path, sums: &mut Sums) {
        if path.remembered() < 3 {
            *self = Self::default();
            return;
        }
        let speed = speed_ago(path, 0);
        if speed >= self.last_speed && self.last_speed <= DIP * self.peak {
            if self.peak >= LOWEST_PEAK && self.age.max(self.peak_age + 3) + 4 < path.remembered() {
                self.record(path, sums);
            }
            *self = Self::default();
        }
        self.age = self.age.saturating_add(1);
        self.peak_age = self.peak_age.saturating_add(1);
        if speed > self.peak {
            (self.peak, self.peak_age) = (speed, 1);
        }
        self.last_speed = speed;
    }

    fn record(&self, path: &Path, sums: &mut Sums) {
        let size = PEAK.place(log2(self.peak));
        let rise = RISE.place((self.age - self.peak_age) as f32);
        let fall = FALL.place((self.peak_age - 1) as f32);
        sums.bin_pair(PULSE_RISE, size, rise);
        sums.bin_pair(PULSE_FALL, size, fall);
        sums.bin_pair(PULSE_DIP, size, DEPTH.place(self.last_speed / self.peak));
        if self.peak_age > 3 && self.peak > BALLISTIC_PEAK {
            let near = |offset: isize| {
                speed_ago(path, self.peak_age.saturating_add_signed(offset)) / self.peak
            };
            let chord = path.ago(1) - path.ago(self.age + 1);
            let width = log2(1.0 + chord.length() / self.peak);
            let bend = (path.ago(self.peak_age + 1) - path.ago(self.age + 1))
                .turn_to(path.ago(1) - path.ago(self.peak_age + 1));
            sums.average(
                PULSE_SHAPE,
                &[
                    near(3),
                    near(2),
                    near(1),
                    near(-1),
                    near(-2),
                    near(-3),
                    near(-4),
                    rise,
                    fall,
                    width,
                    size,
                    log_scale(bend, 0.05, 1.0),
                ],
            );
            let direction = chord.scaled(1.0 / (chord.length() + 1e-3));
            let bow = signed_log_scale(bend, 0.1, 0.8) - 0.5;
            sums.average_by_direction(PULSE_BOW, direction, &[bow]);
        }
    }
}

fn speed_ago(path: &Path, ticks: usize) -> f32 {
    (path.ago(ticks) - path.ago(ticks + 2)).length()
}
