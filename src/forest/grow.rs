//! Growing one tree.

use std::ops::Range;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::order::LANES;
use super::split::{Split, Splitter};
use super::table::Table;
use super::{Forest, Node, Params, Vote};

struct GrownNode {
    rows: Range<u32>,
    depth: u32,
    split: Option<Node>,
}

/// A tree in breadth-first order that remembers each node's rows, so it can be cut at any depth.
pub(super) struct Tree {
    nodes: Vec<GrownNode>,
    /// The class and weight of each drawn row, ordered so that a node's are adjacent.
    samples: Vec<Vote>,
    /// The Gini impurity that each feature's splits removed.
    pub gains: Vec<f32>,
}

impl Tree {
    /// Each tree draws from its own stream, so the order in which trees grow doesn't matter.
    pub fn grow(table: &Table, params: &Params, index: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(params.seed);
        random.set_stream(index);
        let samples = bootstrap(&table.labels, &mut random);
        let mut rows: Vec<u32> =
            (0..samples.len() as u32).filter(|&row| samples[row as usize].weight > 0).collect();
        let mut splitter = Splitter::new(table, params.min_leaf.get());
        let mut features: Vec<u32> = (0..table.columns.len() as u32).collect();
        let mut gains = vec![0.0; features.len()];
        let mut nodes = Vec::with_capacity(2 * rows.len());
        nodes.push(GrownNode { rows: 0..rows.len() as u32, depth: 0, split: None });
        for current in 0.. {
            let Some(&GrownNode { rows: Range { start, end }, depth, .. }) = nodes.get(current)
            else {
                break;
            };
            if end - start < 2 || params.max_depth.is_some_and(|limit| depth >= limit) {
                continue;
            }
            let rows = &mut rows[start as usize..end as usize];
            splitter.enter(rows.iter().map(|&row| samples[row as usize]));
            let Some((feature, split)) =
                choose_split(table, rows, &mut splitter, &mut features, &mut random)
            else {
                continue;
            };
            gains[feature as usize] += (split.purity - splitter.purity()).max(0.0);
            let column = &table.columns[feature as usize];
            let middle = start + partition(rows, |row| column.places[row] < split.above);
            let child = nodes.len() as u32;
            nodes[current].split =
                Some(Node { threshold: split.threshold(column), feature, child });
            for rows in [start..middle, middle..end] {
                nodes.push(GrownNode { rows, depth: depth + 1, split: None });
            }
        }
        nodes.shrink_to_fit();
        Self { nodes, samples: rows.iter().map(|&row| samples[row as usize]).collect(), gains }
    }

    /// How many nodes lie no deeper than `max_depth`.
    pub fn nodes_to(&self, max_depth: u32) -> usize {
        self.nodes.partition_point(|node| node.depth <= max_depth)
    }

    /// Adds the tree to `forest`, with the nodes at `max_depth` as leaves.
    pub fn add_to(&self, forest: &mut Forest, max_depth: u32) {
        let root = forest.nodes.len() as u32;
        forest.roots.push(root);
        let mut leaf = Vec::new();
        for node in &self.nodes[..self.nodes_to(max_depth)] {
            if let Some(split) = node.split.filter(|_| node.depth < max_depth) {
                forest.push_split(split.feature, split.threshold, root + split.child);
                continue;
            }
            let samples = &self.samples[node.rows.start as usize..node.rows.end as usize];
            let class = samples[0].class;
            if samples.iter().all(|sample| sample.class == class) {
                forest.votes.push(Vote { class, weight: 1 });
            } else {
                samples.clone_into(&mut leaf);
                leaf.sort_unstable_by_key(|sample| sample.class);
                forest.votes.extend(leaf.chunk_by(|a, b| a.class == b.class).map(|same| Vote {
                    class: same[0].class,
                    weight: same.iter().map(|sample| sample.weight).sum(),
                }));
            }
            forest.push_leaf();
        }
    }
}

fn bootstrap(labels: &[u32], random: &mut ChaCha8Rng) -> Vec<Vote> {
    let mut samples: Vec<Vote> = labels.iter().map(|&class| Vote { class, weight: 0 }).collect();
    for _ in labels {
        samples[random.random_range(0..labels.len() as u32) as usize].weight += 1;
    }
    samples
}

/// The best split among √features drawn at random. One that is constant here is drawn again.
fn choose_split(
    table: &Table,
    rows: &[u32],
    splitter: &mut Splitter,
    features: &mut [u32],
    random: &mut ChaCha8Rng,
) -> Option<(u32, Split)> {
    if !splitter.can_split() {
        return None;
    }
    // Every feature that separates two rows does so equally well.
    let mut wanted = if rows.len() == 2 { 1 } else { features.len().isqrt() };
    let mut best: Option<(u32, Split)> = None;
    let mut candidates = (0..features.len())
        .map(|drawn| {
            features.swap(drawn, random.random_range(drawn as u32..features.len() as u32) as usize);
            features[drawn]
        })
        .filter(|&feature| !table.columns[feature as usize].is_constant_in(rows));
    while wanted > 0 {
        let (mut batch, mut lanes) = ([0; LANES], 0);
        for feature in candidates.by_ref().take(wanted.min(LANES)) {
            splitter.load(lanes, rows, &table.columns[feature as usize]);
            batch[lanes] = feature;
            lanes += 1;
        }
        if lanes == 0 {
            break;
        }
        let purities = &splitter.sweep()[..lanes];
        wanted -= purities.iter().filter(|&&purity| purity > 0.0).count();
        let purer = |best, next| if purities[next] > purities[best] { next } else { best };
        let lane = (1..lanes).fold(0, purer);
        if purities[lane] > best.map_or(0.0, |(_, best)| best.purity) {
            best = splitter.split(lane, purities[lane]).map(|split| (batch[lane], split));
        }
    }
    best
}

/// Moves the rows that go left to the front, without branching, and counts them.
fn partition(rows: &mut [u32], goes_left: impl Fn(usize) -> bool) -> u32 {
    let mut left = 0;
    for index in 0..rows.len() {
        let row = rows[index];
        rows.swap(left, index);
        left += usize::from(goes_left(row as usize));
    }
    left as u32
}
