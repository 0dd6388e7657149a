//! Noticing movement unlike any that the model was calibrated on. There, everyone is off in the
//! same direction, and so everyone resembles whoever enrolled.

use serde::{Deserialize, Serialize};

use super::roster::Signature;
use crate::features::full::Profile;
use crate::features::full::layout::GROUPS;

/// The spread of the training data.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::model) struct Novelty {
    /// For each of the hand's features, one over its deviation.
    pub feature_scales: Vec<f32>,
    /// For each group, its mean presence and one over the deviation of that.
    pub presences: Vec<[f32; 2]>,
}

impl Novelty {
    /// Mean squared deviations of the manner of moving, and of the task: how much of each kind of
    /// thing (clicks, strokes, rests) it has.
    pub fn measure(&self, profile: &Profile, offsets: &[f32]) -> [f32; 2] {
        let manner = offsets.iter().zip(&self.feature_scales).map(|(offset, scale)| offset * scale);
        let task = GROUPS
            .iter()
            .zip(&self.presences)
            .map(|(group, [mean, scale])| (profile.presence(group.index) - mean) * scale);
        [mean_square(manner), mean_square(task)]
    }
}

fn mean_square(values: impl ExactSizeIterator<Item = f32>) -> f32 {
    let count = values.len().max(1) as f32;
    values.map(|value| value * value).sum::<f32>() / count
}

/// The most novelty that the model vouches for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::model) struct Limits(pub [f32; 2]);

impl Limits {
    /// A signature's novelty, less what shortness alone explains.
    pub fn allowing_for_length(signature: &Signature) -> [f32; 2] {
        signature.novelty.map(|novelty| novelty / (1.0 + 10.0 / signature.seconds.max(10.0)))
    }

    pub fn admit(&self, signature: &Signature) -> bool {
        let novelty = Self::allowing_for_length(signature);
        novelty.iter().zip(self.0).all(|(novelty, limit)| *novelty <= limit)
    }
}
