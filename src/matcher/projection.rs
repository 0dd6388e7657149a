use std::sync::OnceLock;

use serde::{Deserialize, Serialize};
use wide::f32x4;

/// Outputs come in runs of this many, which are worked on side by side.
pub(crate) const RUN: usize = 16;

/// A linear map of a stretch of the features. Its weights are bytes, with a scale for each input.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Projection {
    first: u32,
    runs: u8,
    scales: Vec<f32>,
    /// Each input's weights, in turn.
    weights: Vec<i8>,
    /// The scaled weights: for each run, each input's.
    #[serde(skip)]
    vectors: OnceLock<Vec<[f32x4; RUN / 4]>>,
}

/// Keeps a number's first eight bits, which is all that a scale needs, and compresses to half.
#[cfg(feature = "calibrate")]
pub(crate) fn coarse(value: f64) -> f32 {
    f32::from_bits((value as f32).to_bits() & 0xffff_0000)
}

impl PartialEq for Projection {
    fn eq(&self, other: &Self) -> bool {
        (self.first, &self.scales, &self.weights) == (other.first, &other.scales, &other.weights)
    }
}

impl Projection {
    pub fn new(first: usize, dimensions: usize, scales: Vec<f32>, weights: Vec<i8>) -> Self {
        let (first, runs) = (first as u32, (dimensions / RUN) as u8);
        Self { first, runs, scales, weights, vectors: OnceLock::new() }
    }

    /// Rounds each input's weights to so many steps either side of zero.
    #[cfg(feature = "calibrate")]
    pub fn rounded(first: usize, weights: &nalgebra::DMatrix<f64>, steps: f64) -> Self {
        let (mut scales, mut bytes) = (Vec::new(), Vec::new());
        for own in weights.row_iter() {
            let step = coarse(own.amax() / steps);
            scales.push(step);
            bytes.extend(own.iter().map(|weight| (weight / f64::from(step) + 0.5).floor() as i8));
        }
        Self::new(first, weights.ncols(), scales, bytes)
    }

    pub fn dimensions(&self) -> usize {
        usize::from(self.runs) * RUN
    }

    pub fn is_well_formed(&self, features: usize) -> bool {
        (self.first as usize).saturating_add(self.scales.len()) <= features
            && self.scales.len().checked_mul(self.dimensions()) == Some(self.weights.len())
            && self.scales.iter().all(|scale| scale.abs() < 1e6)
            && (self.runs == 0 || !self.scales.is_empty())
    }

    fn vectors(&self) -> Vec<[f32x4; RUN / 4]> {
        let (runs, mut vectors) = (self.weights.as_chunks::<RUN>().0, Vec::new());
        for run in 0..usize::from(self.runs) {
            for (input, scale) in self.scales.iter().enumerate() {
                let weights = &runs[input * usize::from(self.runs) + run];
                let four = |at: usize| {
                    std::array::from_fn(|lane| scale * f32::from(weights[4 * at + lane]))
                };
                vectors.push(std::array::from_fn(|at| f32x4::from_array(four(at))));
            }
        }
        vectors
    }

    /// The image of a whole row of features.
    pub fn apply(&self, features: &[f32]) -> Vec<f32> {
        let inputs = &features[self.first as usize..][..self.scales.len()];
        let mut outputs = Vec::with_capacity(self.dimensions());
        for run in self.vectors.get_or_init(|| self.vectors()).chunks(inputs.len().max(1)) {
            let [mut a, mut b, mut c, mut d] = [f32x4::ZERO; 4];
            for (&input, weights) in inputs.iter().zip(run) {
                let input = f32x4::splat(input);
                (a, b) = (a + input * weights[0], b + input * weights[1]);
                (c, d) = (c + input * weights[2], d + input * weights[3]);
            }
            outputs.extend([a.to_array(), b.to_array(), c.to_array(), d.to_array()].as_flattened());
        }
        outputs
    }
}
