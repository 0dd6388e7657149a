use std::f64::consts::TAU;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Random numbers that are the same on every target, hence `libm`.
pub(super) struct Dice(ChaCha8Rng);

impl Dice {
    /// An independent stream for each part of each person.
    pub fn new(seed: u64, person: usize, part: usize) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream((person as u64) << 32 | part as u64);
        Self(rng)
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.0.random::<f64>()
    }

    pub fn normal(&mut self, mean: f64, deviation: f64) -> f64 {
        let radius = libm::sqrt(-2.0 * libm::log(1.0 - self.between(0.0, 1.0)));
        mean + deviation * radius * libm::cos(self.between(0.0, TAU))
    }

    /// Log-normal: a positive amount that varies by about the share `spread`.
    pub fn around(&mut self, median: f64, spread: f64) -> f64 {
        median * libm::exp(self.normal(0.0, spread))
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.between(0.0, options.len() as f64) as usize]
    }
}
