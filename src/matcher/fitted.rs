//! The people whom a model was fitted on, kept in about a kilobyte each.

use super::codes::Code;
use super::layout::Row;
use super::space::Space;
use serde::{Deserialize, Serialize};

/// Steps to a deviation of a group's windows. Finer ones change no score by more than its noise.
const STEPS: f32 = 10.0;

/// Steps to an octave of a spread, and the octave that they count from.
const SPREAD_STEPS: f32 = 8.0;
const LEAST_SPREAD_OCTAVE: f32 = -20.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Fitted {
    /// Enough to verify them: steps from the centre, and each slot's presence and spread.
    Whole { seconds: f32, offsets: Vec<i32>, slots: Vec<[u8; 2]> },
    /// Enough to rank them, which is all that format 1 kept.
    Projected(Code),
}

fn step(space: &Space, slot: usize) -> f32 {
    (space.gains[slot].usual_spread / f32::from(space.layout.0[slot].features)).sqrt().max(1e-3)
        / STEPS
}

impl Fitted {
    #[cfg(feature = "lab")]
    pub fn new(space: &Space, row: &Row) -> Self {
        let each =
            |slot: usize| if row.presence[slot] > 0.0 { 1.0 / step(space, slot) } else { 0.0 };
        let offsets = space.layout.offsets(row, &space.centre, each);
        let slot = |(presence, spread): (&f32, &f32)| {
            let octaves = libm::log2f(*spread) - LEAST_SPREAD_OCTAVE;
            [(255.0 * presence).round() as u8, (SPREAD_STEPS * octaves).round() as u8]
        };
        Self::Whole {
            seconds: row.seconds,
            offsets: offsets.iter().map(|offset| offset.round() as i32).collect(),
            slots: row.presence.iter().zip(&row.spread).map(slot).collect(),
        }
    }

    pub fn fits(&self, space: &Space) -> bool {
        match self {
            Self::Whole { offsets, slots, .. } => {
                offsets.len() == space.centre.len() && slots.len() == space.gains.len()
            }
            Self::Projected(code) => code.fits(space),
        }
    }

    pub fn row(&self, space: &Space) -> Option<Row> {
        let Self::Whole { seconds, offsets, slots } = self else { return None };
        let mut means = space.centre.clone();
        for (slot, range) in space.layout.ranges() {
            let step = step(space, slot);
            range.for_each(|feature| means[feature] += step * offsets[feature] as f32);
        }
        let spread =
            |it: &[u8; 2]| libm::exp2f(f32::from(it[1]) / SPREAD_STEPS + LEAST_SPREAD_OCTAVE);
        let presence = slots.iter().map(|it| f32::from(it[0]) / 255.0).collect();
        Some(Row { seconds: *seconds, means, presence, spread: slots.iter().map(spread).collect() })
    }

    pub fn code(&self, space: &Space) -> Code {
        match (self, self.row(space)) {
            (Self::Projected(code), _) => code.clone(),
            (_, row) => {
                Code::new(space, &row.unwrap_or_else(|| space.layout.row(&Default::default())))
            }
        }
    }
}
