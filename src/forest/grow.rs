//! Growing one tree.

use std::ops::Range;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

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
        let mut splitter = Splitter::new(samples.clone(), table.classes, params.min_leaf.get());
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
            splitter.enter(rows);
            let Some((feature, split)) =
                choose_split(table, rows, &mut splitter, &mut features, &mut random)
            else {
                continue;
            };
            gains[feature as usize] += (split.purity - splitter.purity()).max(0.0);
            let places = &table.columns[feature as usize].places;
            let middle = start + partition(rows, |row| places[row] <= split.last_left_place);
            let child = nodes.len() as u32;
            nodes[current].split = Some(Node { threshold: split.threshold(), feature, child });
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
    for drawn in 0..features.len() {
        features.swap(drawn, random.random_range(drawn as u32..features.len() as u32) as usize);
        let feature = features[drawn];
        let Some(split) = splitter.best_split(rows, &table.columns[feature as usize]) else {
            continue;
        };
        if best.is_none_or(|(_, best)| split.purity > best.purity) {
            best = Some((feature, split));
        }
        wanted -= 1;
        if wanted == 0 {
            break;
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
