//! The search for the best thresholds, where training spends its time.

use std::array::from_fn;

use super::Vote;
use super::order::{LANES, Orderer, Step};
use super::table::{Column, Table};

/// A cut of a node's rows, between two ranks in a column.
#[derive(Clone, Copy)]
pub(super) struct Split {
    /// Σ count² / weight over both sides. The higher it is, the lower the Gini impurity.
    pub purity: f32,
    below: u32,
    /// Rows at this place or later go right.
    pub above: u32,
}

impl Split {
    pub fn threshold(&self, column: &Column) -> f32 {
        between(column.sorted[self.below as usize], column.sorted[self.above as usize])
    }
}

/// The roundest number in the middle half of a gap, which stores in half the bytes of the midpoint.
fn between(below: f32, above: f32) -> f32 {
    let (middle, slack) = (below / 2.0 + above / 2.0, above / 4.0 - below / 4.0);
    let rounded = |step: u32| f32::from_bits((middle.to_bits() + step / 2) & !(step - 1));
    // A coarser step never comes nearer, so those that fit are the first few.
    let fits = |bits: u32| u32::from((rounded(1 << bits) - middle).abs() <= slack);
    let round = rounded(1 << (1..24).map(fits).sum::<u32>());
    if (below..above).contains(&round) { round } else { below }
}

/// Scratch space for one tree, holding the node being split.
pub(super) struct Splitter {
    orderer: Orderer,
    weight: u32,
    squares: u64,
    min_leaf: u32,
    purities: Vec<[f32; LANES]>,
}

impl Splitter {
    pub fn new(table: &Table, min_leaf: u32) -> Self {
        let purities = vec![[0.0; LANES]; table.labels.len()];
        Self { orderer: Orderer::new(table), weight: 0, squares: 0, min_leaf, purities }
    }

    /// Makes the rows with these classes and weights the current node.
    pub fn enter(&mut self, samples: impl Iterator<Item = Vote>) {
        (self.weight, self.squares) = self.orderer.enter(samples);
    }

    pub fn can_split(&self) -> bool {
        let is_pure = self.squares == u64::from(self.weight).pow(2);
        !is_pure && self.weight / 2 >= self.min_leaf
    }

    /// The current node's purity, on the scale of [`Split::purity`].
    pub fn purity(&self) -> f32 {
        self.squares as f32 / self.weight as f32
    }

    /// Takes a column for one lane of the next [`Self::sweep`].
    pub fn load(&mut self, lane: usize, rows: &[u32], column: &Column) {
        self.orderer.order(lane, rows, column);
    }

    /// Scores the cut before each row, and gives each lane's highest purity: 0 if no cut is
    /// allowed. The lanes go side by side and without branches, so that they compile to vectors.
    #[inline(never)]
    pub fn sweep(&mut self) -> [f32; LANES] {
        let (total, least) = (self.weight as f32, self.min_leaf as f32);
        // These sums are whole numbers, and exact.
        let (mut left_squares, mut right_squares) = ([0.0; LANES], [self.squares as f64; LANES]);
        let (mut left, mut below) = ([0.0_f32; LANES], [0; LANES]);
        let steps = self.orderer.steps();
        let purities = &mut self.purities[..steps.len()];
        for (&step, purities) in steps.iter().zip(&mut *purities) {
            let Step { rank, weight, class_left, class_node } = step;
            for lane in 0..LANES {
                let right = total - left[lane];
                let purity =
                    left_squares[lane] as f32 / left[lane] + right_squares[lane] as f32 / right;
                let allowed = mask(rank[lane] != below[lane])
                    & mask(left[lane] >= least)
                    & mask(right >= least);
                purities[lane] = f32::from_bits(purity.to_bits() & allowed);

                // Moving a row left changes one class's count, so both sums follow at once.
                let on_right = class_node[lane] - class_left[lane];
                let moved = f64::from(weight[lane]);
                left_squares[lane] += moved * f64::from(2.0 * class_left[lane] + weight[lane]);
                right_squares[lane] -= moved * f64::from(2.0 * on_right - weight[lane]);
                left[lane] += weight[lane];
            }
            below = rank;
        }
        purities.iter().fold([0.0; LANES], |best, next| {
            from_fn(|lane| if best[lane] > next[lane] { best[lane] } else { next[lane] })
        })
    }

    /// The first cut that has this purity in a lane of the last sweep.
    pub fn split(&self, lane: usize, purity: f32) -> Option<Split> {
        let at = self.purities.iter().position(|purities| purities[lane] == purity)?;
        let steps = self.orderer.steps();
        Some(Split { purity, below: steps[at - 1].rank[lane], above: steps[at].rank[lane] })
    }
}

fn mask(condition: bool) -> u32 {
    u32::from(condition).wrapping_neg()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_threshold_is_round_and_separates_its_neighbours() {
        assert_eq!(between(0.93, 1.11), 1.0);
        assert_eq!(between(1.0, 1.0_f32.next_up()), 1.0);
        for (below, above) in [(f32::MIN, f32::MAX), (f32::MIN, -3.0), (-1e-44, 0.0), (-2.0, 7.0)] {
            assert!((below..above).contains(&between(below, above)));
        }
    }
}
