//! From a profile to a short code for each channel.

use serde::{Deserialize, Serialize};

use super::conditions::Novelty;
use super::roster::{Code, Signature};
use crate::features::full::layout::Channel;
use crate::features::full::{COUNT, Profile};

pub(in crate::model) const HAND_DIMENSIONS: usize = 80;
pub(in crate::model) const COMPUTER_DIMENSIONS: usize = 48;

/// A linear map whose weights are bytes, with one scale for each input.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::model) struct Projection<const DIMENSIONS: usize> {
    /// The image of the origin, which puts the mean person at zero.
    pub bias: Vec<f32>,
    pub scales: Vec<f32>,
    /// Each input's `DIMENSIONS` weights, in turn.
    pub weights: Vec<i8>,
}

impl<const DIMENSIONS: usize> Projection<DIMENSIONS> {
    pub fn apply(&self, inputs: &[f32]) -> [f32; DIMENSIONS] {
        let mut outputs = self.bias.first_chunk().copied().unwrap_or([0.0; DIMENSIONS]);
        let (rows, _) = self.weights.as_chunks::<DIMENSIONS>();
        for ((input, scale), row) in inputs.iter().zip(&self.scales).zip(rows) {
            let input = input * scale;
            for (output, &weight) in outputs.iter_mut().zip(row) {
                *output += input * f32::from(weight);
            }
        }
        outputs
    }

    fn is_well_formed(&self, channel: Channel) -> bool {
        self.bias.len() == DIMENSIONS
            && self.scales.len() == channel.range().len()
            && self.weights.len() == self.scales.len() * DIMENSIONS
    }
}

/// Everything that turns a profile into a signature.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::model) struct Encoder {
    /// Each feature's mean in training.
    pub centre: Vec<f32>,
    pub hand: Projection<HAND_DIMENSIONS>,
    pub computer: Projection<COMPUTER_DIMENSIONS>,
    pub novelty: Novelty,
}

impl Encoder {
    pub fn signature(&self, profile: &Profile) -> Signature {
        let offsets = profile.offsets(&self.centre);
        Signature {
            hand: Code::new(self.hand.apply(&offsets[Channel::Hand.range()])),
            computer: Code::new(self.computer.apply(&offsets[Channel::Computer.range()])),
            seconds: profile.seconds(),
            novelty: self.novelty.measure(profile, &offsets),
            fitted: false,
        }
    }

    pub fn is_well_formed(&self) -> bool {
        self.centre.len() == COUNT
            && self.hand.is_well_formed(Channel::Hand)
            && self.computer.is_well_formed(Channel::Computer)
    }
}
