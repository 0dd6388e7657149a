use serde::{Deserialize, Serialize};

pub(super) const DEPTH: usize = 4;
pub(super) const LEAVES: usize = 1 << DEPTH;

/// Steps to a unit of score in a leaf.
pub(super) const LEAF_STEPS: f32 = 512.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Split {
    pub input: u8,
    pub missing_goes_right: bool,
    /// The upper half of an `f32`, which is all the precision that it needs.
    pub threshold: u16,
}

impl Split {
    pub fn goes_right(self, row: &[f32]) -> bool {
        match row.get(usize::from(self.input)).filter(|value| !value.is_nan()) {
            Some(&value) => value > widened(self.threshold),
            None => self.missing_goes_right,
        }
    }
}

pub(super) fn widened(threshold: u16) -> f32 {
    f32::from_bits(u32::from(threshold) << 16)
}

/// A complete tree, level by level, so that no file can describe a loop.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Tree {
    pub splits: [Split; LEAVES - 1],
    pub leaves: [i16; LEAVES],
}

/// Boosted trees, whose leaves add up to log odds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Boosted(pub(super) Vec<Tree>);

impl Boosted {
    /// Trees whose score is the mean of two others'.
    #[cfg(feature = "lab")]
    pub fn mean(a: &Self, b: &Self) -> Self {
        let halved = |tree: &Tree| Tree { leaves: tree.leaves.map(|leaf| leaf / 2), ..*tree };
        Self(a.0.iter().chain(&b.0).map(halved).collect())
    }

    /// The log odds for a row. NaN stands for a missing input.
    pub fn score(&self, row: &[f32]) -> f32 {
        let leaf = |tree: &Tree| {
            let child =
                |node: usize, _| 2 * node + 1 + usize::from(tree.splits[node].goes_right(row));
            f32::from(tree.leaves[(0..DEPTH).fold(0, child) + 1 - LEAVES])
        };
        self.0.iter().map(leaf).sum::<f32>() / LEAF_STEPS
    }
}
