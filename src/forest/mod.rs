//! Trees. A [`Forest`] classifies: bootstrap, √features per split, Gini, and sparse leaves, which
//! keep it fast and small with thousands of classes. [`Boosted`] trees give one score.

mod boosted;
#[cfg(feature = "lab")]
mod boosting;
#[cfg(feature = "lab")]
mod grow;
#[cfg(feature = "lab")]
mod order;
mod packed;
#[cfg(feature = "lab")]
mod split;
#[cfg(feature = "lab")]
mod table;
#[cfg(feature = "lab")]
mod train;

pub use boosted::Boosted;
#[cfg(feature = "lab")]
pub use boosting::{Boosting, Example};
#[cfg(feature = "lab")]
pub use table::{Table, TableError};
#[cfg(feature = "lab")]
pub use train::{Grown, Params};

/// Trees walked together, so that one's cache miss overlaps with the others'.
const LANES: usize = 8;

const MIXED: u32 = u32::MAX;

/// Sends a row to `child`, or to `child + 1` if its feature exceeds the threshold. A leaf is its
/// own child with an infinite threshold, so walking needs no test for leaves.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Node {
    threshold: f32,
    /// In a leaf, its only class, which spares two reads from memory; or else [`MIXED`].
    feature: u32,
    child: u32,
}

/// How much of a leaf's bootstrap sample has one class.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Vote {
    class: u32,
    weight: u32,
}

/// A trained forest. Each tree's nodes lie in breadth-first order.
#[derive(Clone, Debug, PartialEq)]
pub struct Forest {
    features: u32,
    classes: u32,
    roots: Vec<u32>,
    nodes: Vec<Node>,
    /// Node `n` holds `votes[vote_bounds[n]..vote_bounds[n + 1]]`; only leaves hold any.
    vote_bounds: Vec<u32>,
    votes: Vec<Vote>,
    /// Each vote's share of its leaf. A shallow tree's leaf can hold thousands.
    shares: Vec<f32>,
}

impl Forest {
    fn with_capacity(features: u32, classes: u32, nodes: usize) -> Self {
        let mut vote_bounds = Vec::with_capacity(nodes + 1);
        vote_bounds.push(0);
        let (votes, nodes) = (Vec::with_capacity(nodes), Vec::with_capacity(nodes));
        Self { features, classes, roots: Vec::new(), nodes, vote_bounds, votes, shares: Vec::new() }
    }

    fn push_split(&mut self, feature: u32, threshold: f32, child: u32) {
        self.nodes.push(Node { threshold, feature, child });
        self.vote_bounds.push(self.votes.len() as u32);
    }

    /// Adds a leaf that holds the votes pushed since the last node.
    fn push_leaf(&mut self) {
        let votes = &self.votes[self.shares.len()..];
        let total: f32 = votes.iter().map(|vote| vote.weight as f32).sum();
        self.shares.extend(votes.iter().map(|vote| vote.weight as f32 / total));
        let class = match votes {
            [only] => only.class,
            _ => MIXED,
        };
        self.push_split(class, f32::INFINITY, self.nodes.len() as u32);
    }

    fn votes_of(&self, node: usize) -> &[Vote] {
        &self.votes[self.vote_bounds[node] as usize..self.vote_bounds[node + 1] as usize]
    }

    /// How many features a row has.
    pub fn features(&self) -> usize {
        self.features as usize
    }

    /// How many classes there are.
    pub fn classes(&self) -> usize {
        self.classes as usize
    }

    /// Each class's probability for `row`. A NaN or absent feature counts as the lowest value.
    pub fn predict(&self, row: &[f32]) -> Vec<f32> {
        let mut probabilities = vec![0.0; self.classes()];
        self.add_prediction(row, &mut probabilities);
        probabilities
    }

    /// Adds each class's probability for `row` to `sums`, without allocating.
    ///
    /// # Panics
    /// If `sums` is shorter than [`Self::classes`].
    pub fn add_prediction(&self, row: &[f32], sums: &mut [f32]) {
        let tree_share = 1.0 / self.roots.len() as f32;
        for roots in self.roots.chunks(LANES) {
            for &leaf in &self.walk(roots, row)[..roots.len()] {
                let class = self.nodes[leaf as usize].feature;
                if class != MIXED {
                    sums[class as usize] += tree_share;
                    continue;
                }
                let shares = &self.shares[self.vote_bounds[leaf as usize] as usize..];
                for (vote, share) in self.votes_of(leaf as usize).iter().zip(shares) {
                    sums[vote.class as usize] += tree_share * share;
                }
            }
        }
    }

    fn walk(&self, roots: &[u32], row: &[f32]) -> [u32; LANES] {
        let row = if row.is_empty() { &[f32::NAN] } else { row };
        let mut places: [u32; LANES] = std::array::from_fn(|lane| roots[lane.min(roots.len() - 1)]);
        loop {
            let mut moved = 0;
            for place in &mut places {
                let node = self.nodes[*place as usize];
                let value = row[(node.feature as usize).min(row.len() - 1)];
                let is_given = (node.feature as usize) < row.len();
                let next = node.child + u32::from(is_given & (value > node.threshold));
                moved |= next ^ *place;
                *place = next;
            }
            if moved == 0 {
                return places;
            }
        }
    }
}
