//! Bursts: stretches of movement from one rest to the next. They describe somebody who reads or
//! browses, and so makes few clicks.

use super::layout::Group;
use super::layout::{BURST, BURST_SHAPE, SPELL, SPELL_SHAPE};
use super::math::{Vector, log_scale, log2};
use super::path::Path;
use super::sums::Sums;

/// The still ticks that end a burst, and a spell of several bursts, with the groups of each.
const SCALES: [(u32, [&Group; 2]); 2] = [(2, [BURST, BURST_SHAPE]), (18, [SPELL, SPELL_SHAPE])];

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
    fn record(self, [extent, shape]: [&Group; 2], sums: &mut Sums) {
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
