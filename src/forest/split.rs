//! The search for the best threshold on one feature, where training spends its time.

use super::Vote;
use super::table::Column;

/// A cut of a node's rows: those up to `last_left_place` in the column go left.
#[derive(Clone, Copy)]
pub(super) struct Split {
    /// Σ count² / weight over both sides. The higher it is, the lower the Gini impurity.
    pub purity: f32,
    pub last_left_place: u32,
    below: f32,
    above: f32,
}

impl Split {
    /// The roundest number in the middle half of the gap, which stores in half the bytes of the
    /// midpoint.
    pub fn threshold(&self) -> f32 {
        let middle = self.below / 2.0 + self.above / 2.0;
        let slack = self.above / 4.0 - self.below / 4.0;
        let rounded = |step: u32| f32::from_bits((middle.to_bits() + step / 2) & !(step - 1));
        // A coarser step never comes nearer, so those that fit are the first few.
        let fits = |bits: u32| u32::from((rounded(1 << bits) - middle).abs() <= slack);
        let round = rounded(1 << (1..24).map(fits).sum::<u32>());
        if (self.below..self.above).contains(&round) { round } else { self.below }
    }
}

#[derive(Clone, Copy, Default)]
struct ClassWeight {
    node: u32,
    left: u32,
}

/// Scratch space for one tree, holding the class weights of the node being split.
pub(super) struct Splitter {
    /// Each row's class, and how often the bootstrap drew it.
    samples: Vec<Vote>,
    class_weights: Vec<ClassWeight>,
    present_classes: Vec<u32>,
    weight: u32,
    squares: u64,
    min_leaf: u32,
    /// A set of places in a column, and the set of its non-empty words. Reading the set back
    /// sorts a node's rows in linear time.
    places: Vec<u64>,
    words: Vec<u64>,
}

impl Splitter {
    pub fn new(samples: Vec<Vote>, classes: u32, min_leaf: u32) -> Self {
        Self {
            class_weights: vec![ClassWeight::default(); classes as usize],
            present_classes: Vec::new(),
            weight: 0,
            squares: 0,
            min_leaf,
            places: vec![0; samples.len().div_ceil(64)],
            words: vec![0; samples.len().div_ceil(64 * 64)],
            samples,
        }
    }

    /// Makes `rows` the current node.
    pub fn enter(&mut self, rows: &[u32]) {
        for class in self.present_classes.drain(..) {
            self.class_weights[class as usize].node = 0;
        }
        self.present_classes.resize(rows.len(), 0);
        let (mut present, mut total, mut squares) = (0, 0, 0);
        for &row in rows {
            let Vote { class, weight } = self.samples[row as usize];
            let seen = &mut self.class_weights[class as usize].node;
            self.present_classes[present] = class;
            present += usize::from(*seen == 0);
            squares += u64::from(weight) * u64::from(2 * *seen + weight);
            *seen += weight;
            total += weight;
        }
        self.present_classes.truncate(present);
        (self.weight, self.squares) = (total, squares);
    }

    pub fn can_split(&self) -> bool {
        self.present_classes.len() > 1 && self.weight / 2 >= self.min_leaf
    }

    /// The current node's purity, on the scale of [`Split::purity`].
    pub fn purity(&self) -> f32 {
        self.squares as f32 / self.weight as f32
    }

    /// The best cut of the current node, unless the feature is constant in it.
    pub fn best_split(&mut self, rows: &[u32], column: &Column) -> Option<Split> {
        for &row in rows {
            let place = column.places[row as usize] as usize;
            self.places[place / 64] |= 1 << (place % 64);
            self.words[place / 4096] |= 1 << (place / 64 % 64);
        }
        for &class in &self.present_classes {
            self.class_weights[class as usize].left = 0;
        }
        let (samples, class_weights) = (&self.samples[..], &mut self.class_weights[..]);
        let allowed = self.min_leaf..=self.weight - self.min_leaf;
        let mut best = Split { purity: 0.0, last_left_place: 0, below: 0.0, above: 0.0 };
        let (mut left, mut left_squares, mut right_squares) = (0, 0, self.squares as i64);
        let (mut last_place, mut below) = (0, f32::INFINITY);
        for (group, words) in self.words.iter_mut().enumerate() {
            for word in drain_bits(words, group) {
                for place in drain_bits(&mut self.places[word], word) {
                    let (above, row) = column.sorted[place];
                    let purity = left_squares as f32 / left as f32
                        + right_squares as f32 / (self.weight - left) as f32;
                    if purity > best.purity && above > below && allowed.contains(&left) {
                        best = Split { purity, last_left_place: last_place, below, above };
                    }
                    // Moving a row left changes one class's count, so both sums follow at once.
                    let Vote { class, weight } = samples[row as usize];
                    let class = &mut class_weights[class as usize];
                    left_squares += i64::from(weight) * i64::from(2 * class.left + weight);
                    right_squares -=
                        i64::from(weight) * i64::from(2 * (class.node - class.left) - weight);
                    class.left += weight;
                    left += weight;
                    (last_place, below) = (place as u32, above);
                }
            }
        }
        (best.purity > 0.0).then_some(best)
    }
}

/// Empties the `index`th word of a bit set, yielding its members in rising order.
fn drain_bits(word: &mut u64, index: usize) -> impl Iterator<Item = usize> + use<> {
    let mut bits = std::mem::take(word);
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| 64 * index + bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_threshold_is_round_and_separates_its_neighbours() {
        let threshold =
            |below, above| Split { purity: 1.0, last_left_place: 0, below, above }.threshold();
        assert_eq!(threshold(0.93, 1.11), 1.0);
        assert_eq!(threshold(1.0, 1.0_f32.next_up()), 1.0);
        for (below, above) in [(f32::MIN, f32::MAX), (f32::MIN, -3.0), (-1e-44, 0.0), (-2.0, 7.0)] {
            assert!((below..above).contains(&threshold(below, above)));
        }
    }
}
