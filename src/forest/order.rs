//! A node's rows in the order of a column. Marking their places in a set of bits, and reading the
//! set back, sorts them in linear time.

use super::Vote;
use super::table::{BLOCK, Column, Table};

/// Columns that are searched side by side.
pub(super) const LANES: usize = 4;

/// For each lane, the row that comes next.
#[derive(Clone, Copy, Default)]
pub(super) struct Step {
    pub rank: [u32; LANES],
    pub weight: [f32; LANES],
    /// The weight of the row's class: among the rows before it, and in the whole node.
    pub class_left: [f32; LANES],
    pub class_node: [f32; LANES],
}

#[derive(Clone, Copy, Default)]
struct Sample {
    class: u32,
    weight: f32,
}

#[derive(Clone, Copy, Default)]
struct ClassWeight {
    node: f32,
    left: f32,
}

/// Scratch space for one tree.
pub(super) struct Orderer {
    samples: Vec<Sample>,
    classes: Vec<ClassWeight>,
    /// The node's rows at their places, the set of those places, and the set of its non-empty words.
    placed: Vec<[Sample; BLOCK]>,
    filled: Vec<u64>,
    used: Vec<u64>,
    steps: Vec<Step>,
}

impl Orderer {
    pub fn new(table: &Table) -> Self {
        let blocks = table.labels.len().div_ceil(BLOCK);
        Self {
            samples: Vec::new(),
            classes: vec![ClassWeight::default(); table.classes as usize],
            placed: vec![[Sample::default(); BLOCK]; blocks],
            filled: vec![0; blocks],
            used: vec![0; blocks.div_ceil(BLOCK)],
            steps: vec![Step::default(); table.labels.len()],
        }
    }

    /// Takes a node's rows, and gives their weight and the sum of their classes' squared weights.
    pub fn enter(&mut self, samples: impl Iterator<Item = Vote>) -> (u32, u64) {
        let classes = &mut self.classes[..];
        self.samples.clear();
        self.samples.extend(samples.map(|Vote { class, weight }| {
            classes[class as usize].node = 0.0;
            Sample { class, weight: weight as f32 }
        }));
        let (mut total, mut squares) = (0.0, 0.0);
        for &Sample { class, weight } in &self.samples {
            let seen = &mut classes[class as usize].node;
            squares += f64::from(weight) * f64::from(2.0 * *seen + weight);
            *seen += weight;
            total += weight;
        }
        (total as u32, squares as u64)
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps[..self.samples.len()]
    }

    /// Fills one lane of the steps.
    #[inline(never)]
    pub fn order(&mut self, lane: usize, rows: &[u32], column: &Column) {
        let (classes, places, used) =
            (&mut self.classes[..], &column.places[..], &mut self.used[..]);
        let filled = &mut self.filled[..];
        let (placed, ranks) = (&mut self.placed[..filled.len()], &column.ranks[..filled.len()]);
        // Where few blocks stay empty, looking at them all costs less than keeping track.
        let dense = 2 * rows.len() > filled.len();
        for (&row, &sample) in rows.iter().zip(&self.samples) {
            let place = places[row as usize] as usize;
            let block = place / BLOCK;
            filled[block] |= 1 << (place % BLOCK);
            placed[block][place % BLOCK] = sample;
            classes[sample.class as usize].left = 0.0;
            if !dense {
                used[block / BLOCK] |= 1 << (block % BLOCK);
            }
        }
        if dense {
            for (used, words) in used.iter_mut().zip(filled.chunks(BLOCK)) {
                *used = words.iter().rfold(0, |set, &word| 2 * set + u64::from(word != 0));
            }
        }
        let (mut steps, lane) = (self.steps.iter_mut(), lane % LANES);
        for (group, used) in used.iter_mut().enumerate() {
            for block in drain_bits(used).map(|bit| BLOCK * group + bit) {
                for (bit, step) in drain_bits(&mut filled[block]).zip(&mut steps) {
                    let Sample { class, weight } = placed[block][bit];
                    let class = &mut classes[class as usize];
                    (step.rank[lane], step.weight[lane]) = (ranks[block][bit], weight);
                    (step.class_left[lane], step.class_node[lane]) = (class.left, class.node);
                    class.left += weight;
                }
            }
        }
    }
}

/// Empties a word, yielding the positions of its set bits in rising order.
fn drain_bits(word: &mut u64) -> impl Iterator<Item = usize> + use<> {
    let mut bits = std::mem::take(word);
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}
