//! Gradient boosting for two classes, on binned inputs, some of which may only lower the score.

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::boosted::{Boosted, DEPTH, LEAF_STEPS, LEAVES, Split, Tree, widened};

/// Bins of an input's values. The one after them is for missing values.
const BINS: usize = 31;

/// One row to learn from.
#[derive(Clone, Copy)]
pub struct Example<'a> {
    /// Its inputs; NaN where missing.
    pub row: &'a [f32],
    /// Its class.
    pub is_positive: bool,
    /// How much it counts; about 1.
    pub weight: f32,
    /// Log odds that the trees need not explain.
    pub offset: f32,
}

/// How trees are boosted. One seed gives one result on any target.
#[derive(Clone, Copy, Debug)]
pub struct Boosting {
    /// The number of trees.
    pub trees: usize,
    /// The share of its best step that each tree takes.
    pub rate: f32,
    /// The share of the inputs that each tree may use.
    pub input_share: f32,
    /// Curvature added to each leaf, which holds small ones near zero.
    pub damping: f32,
    /// Fixes the inputs drawn.
    pub seed: u64,
}

struct Column {
    input: u8,
    is_falling: bool,
    thresholds: Vec<u16>,
    bins: Vec<u8>,
}

/// Summed gradient and curvature.
type Pull = [f32; 2];

/// The values that a node's leaves must stay between.
type Bounds = [f32; 2];

impl Boosting {
    /// Fits the inputs at these places. For one marked as falling, a higher value never scores higher.
    pub fn fit(&self, examples: &[Example], inputs: &[(u8, bool)]) -> Boosted {
        let column = |&(input, is_falling)| Column::new(examples, input, is_falling);
        let columns: Vec<Column> = inputs.iter().map(column).collect();
        let mut scores: Vec<f32> = examples.iter().map(|example| example.offset).collect();
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        let drawn = (self.input_share * columns.len() as f32).ceil() as usize;
        let next = |_| {
            let pull = |(example, score): (&Example, &f32)| {
                let chance = 1.0 / (1.0 + libm::expf(-score));
                [f32::from(example.is_positive) - chance, chance * (1.0 - chance)]
                    .map(|it| it * example.weight)
            };
            let pulls: Vec<Pull> = examples.iter().zip(&scores).map(pull).collect();
            let (tree, leaves) =
                self.grow(&columns.sample(&mut random, drawn).collect::<Vec<_>>(), &pulls);
            for (score, leaf) in scores.iter_mut().zip(leaves) {
                *score += f32::from(tree.leaves[usize::from(leaf)]) / LEAF_STEPS;
            }
            tree
        };
        Boosted((0..self.trees).map(next).collect())
    }

    /// A tree, and each row's leaf.
    fn grow(&self, columns: &[&Column], pulls: &[Pull]) -> (Tree, Vec<u8>) {
        let all_left = Split { input: u8::MAX, missing_goes_right: false, threshold: 0 };
        let mut splits = [all_left; LEAVES - 1];
        let mut nodes = vec![0_u8; pulls.len()];
        let mut bounds: Vec<Bounds> = vec![[f32::MIN, f32::MAX]];
        for level in 0..DEPTH {
            let mut best: Vec<Option<Cut>> = vec![None; bounds.len()];
            for column in columns {
                let mut histograms = vec![[[0.0; 2]; BINS + 1]; bounds.len()];
                for ((&node, &bin), pull) in nodes.iter().zip(&column.bins).zip(pulls) {
                    let sum = &mut histograms[usize::from(node)][usize::from(bin) % (BINS + 1)];
                    *sum = plus(*sum, *pull);
                }
                for ((best, histogram), &bounds) in best.iter_mut().zip(&histograms).zip(&bounds) {
                    self.improve(best, column, histogram, bounds);
                }
            }
            for (row, node) in nodes.iter_mut().enumerate() {
                *node = 2 * *node
                    + u8::from(best[usize::from(*node)].is_some_and(|cut| cut.goes_right(row)));
            }
            for (split, cut) in splits[(1 << level) - 1..].iter_mut().zip(&best) {
                *split = cut.map_or(all_left, Cut::split);
            }
            let children =
                |(cut, &bounds): (&Option<Cut>, &Bounds)| cut.map_or([bounds; 2], |it| it.bounds);
            bounds = best.iter().zip(&bounds).flat_map(children).collect();
        }
        let mut sums = [[0.0; 2]; LEAVES];
        for (&node, pull) in nodes.iter().zip(pulls) {
            sums[usize::from(node)] = plus(sums[usize::from(node)], *pull);
        }
        let leaf = |leaf: usize| {
            (self.step(sums[leaf], bounds[leaf]) * self.rate * LEAF_STEPS).round() as i16
        };
        (Tree { splits, leaves: std::array::from_fn(leaf) }, nodes)
    }

    fn step(&self, [gradient, curvature]: Pull, [lowest, highest]: Bounds) -> f32 {
        (gradient / (curvature + self.damping)).clamp(lowest, highest)
    }

    fn gain(&self, pull: Pull, bounds: Bounds) -> f32 {
        let step = self.step(pull, bounds);
        step * (2.0 * pull[0] - step * (pull[1] + self.damping))
    }

    fn improve<'a>(
        &self,
        best: &mut Option<Cut<'a>>,
        column: &'a Column,
        histogram: &[Pull; BINS + 1],
        bounds: Bounds,
    ) {
        let total = histogram.iter().fold([0.0; 2], |sum, bin| plus(sum, *bin));
        let mut known = [0.0; 2];
        for bin in 0..column.thresholds.len() {
            known = plus(known, histogram[bin]);
            for missing_goes_right in [true, false] {
                let left = if missing_goes_right { known } else { plus(known, histogram[BINS]) };
                let right = [total[0] - left[0], (total[1] - left[1]).max(0.0)];
                let gain =
                    self.gain(left, bounds) + self.gain(right, bounds) - self.gain(total, bounds);
                let steps = [left, right].map(|pull| self.step(pull, bounds));
                if gain <= best.map_or(1e-3, |cut| cut.gain)
                    || (column.is_falling && steps[0] < steps[1])
                {
                    continue;
                }
                // Whatever the children go on to do, the right one stays below the left.
                let middle = (steps[0] + steps[1]) / 2.0;
                let bounds = if column.is_falling {
                    [[middle, bounds[1]], [bounds[0], middle]]
                } else {
                    [bounds; 2]
                };
                *best = Some(Cut { column, bin, missing_goes_right, gain, bounds });
            }
        }
    }
}

fn plus(a: Pull, b: Pull) -> Pull {
    [a[0] + b[0], a[1] + b[1]]
}

#[derive(Clone, Copy)]
struct Cut<'a> {
    column: &'a Column,
    /// The last bin on the left.
    bin: usize,
    missing_goes_right: bool,
    gain: f32,
    bounds: [Bounds; 2],
}

impl Cut<'_> {
    fn goes_right(self, row: usize) -> bool {
        let bin = usize::from(self.column.bins[row]);
        if bin == BINS { self.missing_goes_right } else { bin > self.bin }
    }

    fn split(self) -> Split {
        let Self { column, bin, missing_goes_right, .. } = self;
        Split { input: column.input, missing_goes_right, threshold: column.thresholds[bin] }
    }
}

impl Column {
    /// The thresholds are quantiles among the positives and the negatives alike, however rare one is.
    fn new(examples: &[Example], input: u8, is_falling: bool) -> Self {
        let value = |example: &Example| example.row[usize::from(input)];
        let quantiles = |is_positive: bool| {
            let side = examples.iter().filter(|example| example.is_positive == is_positive);
            let mut values: Vec<f32> = side.map(value).filter(|value| !value.is_nan()).collect();
            values.sort_unstable_by(f32::total_cmp);
            crate::select::evenly(values, BINS / 2)
        };
        let narrowed = |value: &f32| (value.to_bits() >> 16) as u16;
        let mut thresholds: Vec<u16> =
            [false, true].map(quantiles).concat().iter().map(narrowed).collect();
        thresholds.sort_by(|&a, &b| widened(a).total_cmp(&widened(b)));
        thresholds.dedup();
        let bin = |value: f32| match value.is_nan() {
            true => BINS as u8,
            false => thresholds.partition_point(|&threshold| widened(threshold) < value) as u8,
        };
        Self { input, is_falling, bins: examples.iter().map(value).map(bin).collect(), thresholds }
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    /// Trees for log odds of `2 sin 3x − y`, with x missing in a tenth of the rows.
    fn fitted(falling: [bool; 2]) -> Boosted {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let mut draw = |number: usize| {
            let [x, y] = [(); 2].map(|()| random.random_range(-2.0..2.0_f32));
            let (x, odds) = if number.is_multiple_of(10) {
                (f32::NAN, -y)
            } else {
                (x, 2.0 * (3.0 * x).sin() - y)
            };
            ([x, y], random.random::<f32>() < 1.0 / (1.0 + (-odds).exp()))
        };
        let rows: Vec<_> = (0..8000).map(&mut draw).collect();
        let examples: Vec<_> = (rows.iter())
            .map(|(row, is_positive)| Example {
                row,
                is_positive: *is_positive,
                weight: 1.0,
                offset: 0.0,
            })
            .collect();
        Boosting { trees: 60, rate: 0.2, input_share: 0.5, damping: 10.0, seed: 0 }
            .fit(&examples, &[(0, falling[0]), (1, falling[1])])
    }

    #[test]
    fn the_trees_learn_the_log_odds_and_what_a_missing_input_means() {
        let trees = fitted([false, true]);
        for (row, odds) in [([0.52, 0.0], 2.0), ([-0.52, 1.0], -3.0), ([f32::NAN, -1.0], 1.0)] {
            assert!((trees.score(&row) - odds).abs() < 0.7, "{row:?}: {}", trees.score(&row));
        }
    }

    #[test]
    fn a_falling_input_never_raises_the_score_even_against_the_data() {
        let trees = fitted([true, false]);
        for y in [-1.5, 0.0, 1.5, f32::NAN] {
            let scores: Vec<f32> = (-25..25).map(|x| trees.score(&[x as f32 / 10.0, y])).collect();
            assert!(scores.is_sorted_by(|a, b| a >= b), "{scores:?}");
        }
    }
}
