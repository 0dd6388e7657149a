use std::num::NonZeroU32;
use std::ops::Range;

use super::Forest;
use super::grow::Tree;
use super::table::Table;
use crate::parallel;
use crate::progress::Progress;

/// How a forest is grown. One seed gives one forest, on any target and number of threads.
#[derive(Clone, Copy, Debug)]
pub struct Params {
    /// The number of trees.
    pub trees: NonZeroU32,
    /// The most splits from a root to a leaf.
    pub max_depth: Option<u32>,
    /// The fewest bootstrap draws in a leaf.
    pub min_leaf: NonZeroU32,
    /// Fixes the bootstrap and the features tried.
    pub seed: u64,
}

impl Params {
    /// A hundred trees grown until their leaves are pure, as in scikit-learn.
    pub fn new(seed: u64) -> Self {
        const TREES: NonZeroU32 = NonZeroU32::new(100).unwrap();
        Self { trees: TREES, max_depth: None, min_leaf: NonZeroU32::MIN, seed }
    }
}

/// Grown trees, from which forests of fewer or shallower trees can be cut without growing again.
pub struct Grown {
    trees: Vec<Tree>,
    features: u32,
    classes: u32,
}

impl Grown {
    /// Grows the trees, on all threads.
    pub fn new(table: &Table, params: &Params, progress: Progress) -> Self {
        let indices: Vec<u64> = (0..params.trees.get().into()).collect();
        let trees = parallel::map_reporting(&indices, "Growing trees", progress, |&index| {
            Tree::grow(table, params, index)
        });
        Self { trees, features: table.columns.len() as u32, classes: table.classes }
    }

    /// The forest of some of the trees, as if they had been grown only to `max_depth`.
    ///
    /// # Panics
    /// If `trees` is empty or reaches past the last tree.
    pub fn cut(&self, trees: Range<usize>, max_depth: Option<u32>) -> Forest {
        assert!(!trees.is_empty(), "a forest needs a tree");
        let (trees, max_depth) = (&self.trees[trees], max_depth.unwrap_or(u32::MAX));
        let nodes = trees.iter().map(|tree| tree.nodes_to(max_depth)).sum();
        let mut forest = Forest::with_capacity(self.features, self.classes, nodes);
        trees.iter().for_each(|tree| tree.add_to(&mut forest, max_depth));
        forest
    }

    /// The forest of all the trees.
    pub fn forest(&self) -> Forest {
        self.cut(0..self.trees.len(), None)
    }

    /// Each feature's share of the Gini impurity that splits removed.
    pub fn importance(&self) -> Vec<f32> {
        let gains: Vec<f32> = (0..self.features as usize)
            .map(|feature| self.trees.iter().map(|tree| tree.gains[feature]).sum())
            .collect();
        let total = gains.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        gains.iter().map(|gain| gain / total).collect()
    }
}

impl Forest {
    /// Trains a forest.
    pub fn fit(table: &Table, params: &Params, progress: Progress) -> Self {
        Grown::new(table, params, progress).forest()
    }
}
