//! The groups that a model knows, and a profile laid out in their order.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::profile::Profile;

/// A group that a model knows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Slot {
    pub name: String,
    pub version: u16,
    pub features: u16,
    /// Its family of features. The slots of a subspace lie together.
    pub family: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Layout(pub Vec<Slot>);

/// A profile as one model sees it. Groups that the model doesn't know are left out.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub seconds: f32,
    pub means: Vec<f32>,
    /// For each slot; 0 where it is missing.
    pub presence: Vec<f32>,
    /// For each slot; 0 where it is unknown.
    pub spread: Vec<f32>,
}

impl Layout {
    pub fn features(&self) -> usize {
        self.0.iter().map(|slot| usize::from(slot.features)).sum()
    }

    /// Each slot's place, and its features' places.
    pub fn ranges(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        self.0.iter().enumerate().scan(0, |end, (place, slot)| {
            let start = std::mem::replace(end, *end + usize::from(slot.features));
            Some((place, start..*end))
        })
    }

    pub fn row(&self, profile: &Profile) -> Row {
        let per_slot = vec![0.0; self.0.len()];
        let (means, seconds) = (vec![0.0; self.features()], profile.seconds);
        let mut row = Row { seconds, means, presence: per_slot.clone(), spread: per_slot };
        // Both are nearly always in one order, so each search starts where the last ended.
        let mut groups = profile.groups.iter().cycle();
        for ((place, range), slot) in self.ranges().zip(&self.0) {
            let mut once_round = groups.by_ref().take(profile.groups.len());
            if let Some(group) = once_round.find(|it| it.is(&slot.name, slot.version, range.len()))
            {
                row.means[range].copy_from_slice(&group.means);
                (row.presence[place], row.spread[place]) =
                    (profile.presence(group).min(1.0), group.spread);
            }
        }
        row
    }

    /// The differences between a row's means and others, each times how far its group is `shown`.
    pub fn offsets(&self, row: &Row, from: &[f32], shown: impl Fn(usize) -> f32) -> Vec<f32> {
        let mut offsets = Vec::with_capacity(from.len());
        for (slot, range) in self.ranges() {
            let (shown, pairs) = (shown(slot), row.means[range.clone()].iter().zip(&from[range]));
            offsets.extend(pairs.map(|(own, other)| (own - other) * shown));
        }
        offsets
    }

    /// What both sides share cancels, and a group counts as far as both showed it.
    pub fn difference(&self, a: &Row, b: &Row) -> Vec<f32> {
        self.offsets(a, &b.means, |slot| a.presence[slot].min(b.presence[slot]))
    }
}
