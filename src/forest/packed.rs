//! A forest as it is stored: like values side by side, where gzip finds their patterns, and no
//! child indices, so that no file can describe a loop.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Forest, Vote};

#[derive(Default, Serialize, Deserialize)]
struct Packed {
    features: u32,
    classes: u32,
    /// For each node in turn: 0 for a leaf, else its feature plus one.
    shape: Vec<u32>,
    /// For each split: the threshold's bits, reversed bytewise to make a round one a short varint.
    thresholds: Vec<u32>,
    /// For each leaf: the number of its classes, then each class, with its weight if not alone.
    leaves: Vec<u32>,
}

impl From<&Forest> for Packed {
    fn from(forest: &Forest) -> Self {
        let mut packed =
            Self { features: forest.features, classes: forest.classes, ..Self::default() };
        for (index, node) in forest.nodes.iter().enumerate() {
            let votes = forest.votes_of(index);
            if votes.is_empty() {
                packed.shape.push(node.feature + 1);
                packed.thresholds.push(node.threshold.to_bits().swap_bytes());
                continue;
            }
            packed.shape.push(0);
            packed.leaves.push(votes.len() as u32);
            for vote in votes {
                packed.leaves.push(vote.class);
                if votes.len() > 1 {
                    packed.leaves.push(vote.weight);
                }
            }
        }
        packed
    }
}

impl Serialize for Forest {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Packed::from(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Forest {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        unpack(Packed::deserialize(deserializer)?)
            .ok_or_else(|| D::Error::custom("a malformed forest"))
    }
}

fn unpack(packed: Packed) -> Option<Forest> {
    let mut forest = Forest::with_capacity(packed.features, packed.classes, packed.shape.len());
    let mut thresholds = packed.thresholds.into_iter();
    let mut leaves = packed.leaves.into_iter();
    let mut next_child = 0;
    for (index, code) in (0..).zip(packed.shape) {
        if index == next_child {
            forest.roots.push(index);
            next_child += 1;
        }
        if let Some(feature) = code.checked_sub(1) {
            let threshold = f32::from_bits(thresholds.next()?.swap_bytes());
            (feature < packed.features && !threshold.is_nan()).then_some(())?;
            forest.push_split(feature, threshold, next_child);
            next_child += 2;
            continue;
        }
        let classes = leaves.next().filter(|&classes| classes > 0)?;
        for _ in 0..classes {
            let class = leaves.next().filter(|&class| class < packed.classes)?;
            let weight = if classes > 1 { leaves.next().filter(|&weight| weight > 0)? } else { 1 };
            forest.votes.push(Vote { class, weight });
        }
        forest.push_leaf();
    }
    let whole = next_child > 0 && next_child as usize == forest.nodes.len();
    (whole && thresholds.next().is_none() && leaves.next().is_none()).then_some(forest)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stump() -> Packed {
        Packed {
            features: 2,
            classes: 2,
            shape: vec![2, 0, 0],
            thresholds: vec![0.5_f32.to_bits().swap_bytes()],
            leaves: vec![1, 0, 2, 0, 1, 1, 3],
        }
    }

    #[test]
    fn a_stump_predicts_its_leaves_shares() {
        let forest = unpack(stump()).unwrap();
        assert_eq!(forest.predict(&[9.0, 0.5]), [1.0, 0.0]);
        assert_eq!(forest.predict(&[0.0, 0.6]), [0.25, 0.75]);
        assert_eq!(forest.predict(&[0.0, f32::NAN]), [1.0, 0.0]);
        assert_eq!(forest.predict(&[]), [1.0, 0.0]);
    }

    #[test]
    fn malformed_forests_are_refused() {
        let damages: [fn(&mut Packed); 6] = [
            |packed| packed.shape.truncate(2),
            |packed| packed.shape[0] = 3,
            |packed| packed.thresholds.clear(),
            |packed| packed.leaves[1] = 2,
            |packed| packed.leaves[2] = u32::MAX,
            |packed| *packed = Packed::default(),
        ];
        for damage in damages {
            let mut packed = stump();
            damage(&mut packed);
            assert!(unpack(packed).is_none());
        }
    }
}
