//! Windows, added up on the way to a profile.

use super::catalogue::definitions;
use super::lanes::{Four, all};
use super::sums::{HALF_WEIGHT_COUNT, Sums};
use crate::profile::{Group, Profile, rounded};

#[derive(Clone)]
pub(super) struct Totals {
    pub windows: f32,
    /// For each group, its weight and then each feature's weighted sum.
    pub sums: Sums,
    /// At each group's start, the weighted sum of its features' squares.
    pub squares: Sums,
}

impl Totals {
    pub const ZERO: Self = Self { windows: 0.0, sums: Sums::ZERO, squares: Sums::ZERO };

    pub fn add(&mut self, window: &Sums, share: f32) {
        self.windows += share;
        for group in definitions() {
            let count = window.0[group.start];
            if count == 0.0 {
                continue;
            }
            let (weight, each) = (share * count / (count + HALF_WEIGHT_COUNT), 1.0 / count);
            let (features, mut squares) = (group.start + 1..group.end(), 0.0);
            let (runs, last_sums) = self.sums.0[features.clone()].as_chunks_mut::<4>();
            let (totals, last_totals) = window.0[features].as_chunks::<4>();
            let values = |totals: Four| {
                if group.is_histogram { (totals * all(each)).sqrt() } else { totals * all(each) }
            };
            for (sums, totals) in runs.iter_mut().zip(totals) {
                let values = values(Four::from_array(*totals));
                *sums = (Four::from_array(*sums) + all(weight) * values).to_array();
                let [a, b, c, d] = (values * values).to_array();
                squares = squares + a + b + c + d;
            }
            for (sum, &total) in last_sums.iter_mut().zip(last_totals) {
                let value = values(all(total)).to_array()[0];
                *sum += weight * value;
                squares += value * value;
            }
            self.sums.0[group.start] += weight;
            self.squares.0[group.start] += weight * squares;
        }
    }

    pub fn absorb(&mut self, other: &Self) {
        if other.windows > 0.0 {
            self.windows += other.windows;
            self.sums.add(&other.sums);
            self.squares.add(&other.squares);
        }
    }

    pub fn profile(&self, seconds: f32, fingerprints: Vec<u32>) -> Profile {
        let mut groups = Vec::new();
        for definition in definitions().filter(|it| self.sums.0[it.start] > 0.0) {
            let (weight, mut square) = (self.sums.0[definition.start], 0.0);
            let mean = |sum: &f32| {
                square += (sum / weight) * (sum / weight);
                rounded(sum / weight)
            };
            let means =
                self.sums.0[definition.start + 1..definition.end()].iter().map(mean).collect();
            let spread =
                (self.squares.0[definition.start] / weight - square).max(f32::MIN_POSITIVE);
            groups.push(Group {
                name: definition.name.into(),
                version: definition.version,
                weight,
                spread,
                means,
            });
        }
        Profile { seconds, windows: self.windows, groups, fingerprints }
    }
}
