//! Windows, added up on the way to a profile.

use super::catalogue::definitions;
use super::definition::Definition;
use super::lanes::{Four, all};
use super::sums::{HALF_WEIGHT_COUNT, Sums};
use crate::profile::{Group, Profile, rounded};

#[derive(Clone)]
pub(super) struct Totals {
    pub windows: f32,
    /// For each group, its weight and then each feature's weighted sum.
    pub sums: Sums,
    /// At each group's start, the weighted sum of its features' squares.
    squares: Sums,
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

    /// The groups as exactly as they are known.
    pub fn groups(&self) -> Vec<Group> {
        let mut groups = self.sums.groups();
        for (group, definition) in groups.iter_mut().zip(self.sums.observed()) {
            let spread = self.squares.0[definition.start] / group.weight - square_sum(group);
            group.spread = spread.max(f32::MIN_POSITIVE);
        }
        groups
    }

    pub fn from_groups(windows: f32, groups: &[Group]) -> Self {
        let mut totals = Self { windows, sums: Sums::from_groups(groups), ..Self::ZERO };
        for (definition, group) in Sums::known(groups) {
            totals.squares.0[definition.start] = group.weight * (group.spread + square_sum(group));
        }
        totals
    }

    pub fn profile(&self, seconds: f32, fingerprints: Vec<u32>) -> Profile {
        let mut groups = self.groups();
        for group in &mut groups {
            group.means.iter_mut().for_each(|mean| *mean = rounded(*mean));
        }
        Profile { seconds, windows: self.windows, groups, fingerprints }
    }
}

fn square_sum(group: &Group) -> f32 {
    group.means.iter().map(|mean| mean * mean).sum()
}

impl Sums {
    fn observed(&self) -> impl Iterator<Item = &'static Definition> {
        definitions().filter(|definition| self.0[definition.start] > 0.0)
    }

    fn known(groups: &[Group]) -> impl Iterator<Item = (&'static Definition, &Group)> {
        definitions().filter_map(|it| {
            Some((it, groups.iter().find(|group| group.is(it.name, it.version, it.features()))?))
        })
    }

    /// The groups that were observed, each with its count as its weight.
    pub fn groups(&self) -> Vec<Group> {
        let group = |definition: &Definition| {
            let (name, version) = (definition.name.into(), definition.version);
            let (weight, sums) = (self.0[definition.start], &self.0[definition.start + 1..]);
            let means = sums[..definition.features()].iter().map(|sum| sum / weight).collect();
            Group { name, version, weight, spread: 0.0, means }
        };
        self.observed().map(group).collect()
    }

    /// The reverse of [`Self::groups`], for those that this release knows.
    pub fn from_groups(groups: &[Group]) -> Self {
        let mut sums = Self::ZERO;
        for (definition, group) in Self::known(groups) {
            sums.0[definition.start] = group.weight;
            for (sum, mean) in sums.0[definition.start + 1..].iter_mut().zip(&group.means) {
                *sum = mean * group.weight;
            }
        }
        sums
    }
}
