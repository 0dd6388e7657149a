use serde::{Deserialize, Serialize};

use super::Extractor;
use super::layout::{COUNT, GROUPS, SPEED, Shape};
use super::sums::Sums;
use crate::event::Event;

/// A group with this many observations in a window counts half.
const HALF_WEIGHT_COUNT: f32 = 1.0;

/// Features summed over the windows of some movement. It holds no position and no order, and
/// needs no model: any model's template follows from it, since projections are linear.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    seconds: f32,
    windows: f32,
    /// For each group, the sum of its weights in the windows. 0 means missing.
    weights: Vec<f32>,
    /// For each feature, the weighted sum of its values.
    sums: Vec<f32>,
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            seconds: 0.0,
            windows: 0.0,
            weights: vec![0.0; GROUPS.len()],
            sums: vec![0.0; COUNT],
        }
    }
}

impl Profile {
    /// The profile of a whole recording.
    pub fn of(events: &[Event]) -> Self {
        let mut extractor = Extractor::default();
        events.iter().for_each(|event| extractor.push(event));
        extractor.profile()
    }

    /// Seconds of activity behind it; a pause counts for half a second at most.
    pub fn seconds(&self) -> f32 {
        self.seconds
    }

    /// Whether there is enough movement to say anything: a second and a half of activity, in
    /// which the pointer went somewhere.
    pub fn shows_enough(&self) -> bool {
        self.seconds >= 1.5 && self.weights[SPEED.index] >= 0.9 * self.windows.min(1.0)
    }

    pub(super) fn with_seconds(self, seconds: f32) -> Self {
        Self { seconds, ..self }
    }

    pub(super) fn add_window(&mut self, window: &Sums, share: f32) {
        self.windows += share;
        for group in GROUPS {
            let count = window.counts[group.index];
            if count == 0.0 {
                continue;
            }
            let weight = share * count / (count + HALF_WEIGHT_COUNT);
            self.weights[group.index] += weight;
            for (sum, total) in
                self.sums[group.range()].iter_mut().zip(&window.values[group.range()])
            {
                let mean = total / count;
                *sum += weight * if group.shape == Shape::Histogram { mean.sqrt() } else { mean };
            }
        }
    }

    /// Adds more movement of the same person.
    pub fn merge(&mut self, other: &Self) {
        self.seconds += other.seconds;
        self.windows += other.windows;
        self.weights.iter_mut().zip(&other.weights).for_each(|(sum, weight)| *sum += weight);
        self.sums.iter_mut().zip(&other.sums).for_each(|(sum, value)| *sum += value);
    }

    /// How well a group was observed, from 0 (missing) towards 1.
    pub fn presence(&self, group: usize) -> f32 {
        if self.windows > 0.0 { self.weights[group] / self.windows } else { 0.0 }
    }

    /// Each feature's mean over the windows; NaN where it is missing.
    pub fn values(&self) -> Vec<f64> {
        let mut values = vec![f64::NAN; COUNT];
        for group in GROUPS.iter().filter(|group| self.weights[group.index] > 0.0) {
            for feature in group.range() {
                values[feature] = f64::from(self.sums[feature] / self.weights[group.index]);
            }
        }
        values
    }

    /// Each feature's offset from `centre`, shrunk by its presence. A missing feature is 0, so it
    /// is evidence for nobody.
    pub fn offsets(&self, centre: &[f32]) -> Vec<f32> {
        let mut offsets = vec![0.0; COUNT];
        for group in GROUPS.iter().filter(|group| self.presence(group.index) > 0.0) {
            let weight = self.weights[group.index];
            for feature in group.range() {
                offsets[feature] = (self.sums[feature] - weight * centre[feature]) / self.windows;
            }
        }
        offsets
    }

    /// Whether a profile read from a file could have come from the extractor.
    pub fn is_well_formed(&self) -> bool {
        let totals = [self.seconds, self.windows];
        self.weights.len() == GROUPS.len()
            && self.sums.len() == COUNT
            && totals.iter().chain(&self.weights).all(|total| (0.0..1e12).contains(total))
            && self.weights.iter().all(|weight| *weight <= 2.0 * self.windows)
            && self.sums.iter().all(|sum| sum.abs() <= 100.0 * self.windows)
    }
}
