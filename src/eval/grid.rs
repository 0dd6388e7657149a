//! The paper's forest under its own protocol, with a grid search.

use std::num::NonZeroU32;

use serde::Serialize;

use super::piece::Piece;
use super::plan::Enrolment;
use super::ranking::{Ranked, Ranking};
use crate::forest::{Forest, Grown, Params, Table};
use crate::paper::{COUNT, Extractor};
use crate::parallel;
use crate::progress::Progress;
use crate::select::evenly;
use crate::train::TrainError;

const FOLDS: usize = 3;
const TREES: [NonZeroU32; 2] = [NonZeroU32::new(100).unwrap(), NonZeroU32::new(200).unwrap()];
/// The most rows that the grid is judged on, in all folds; the paper's 566 people give 2,264. A
/// shallow tree scores nearly everybody for each row, so all would take time with their square.
const MOST_HELD_OUT: usize = 2_400;
const DEPTHS: [Option<u32>; 3] = [None, Some(10), Some(20)];

/// A person's number, and the features of one chunk of their movement.
type Row = (usize, [f32; COUNT]);

/// The forest that the grid search chose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct GridChoice {
    /// Its number of trees.
    pub trees: u32,
    /// Its limit on depth.
    pub depth: Option<u32>,
}

pub(super) struct ChunkForest {
    people: Vec<String>,
    forest: Forest,
    pub choice: GridChoice,
}

impl ChunkForest {
    pub fn fit(accounts: &[Enrolment], seed: u64, progress: Progress) -> Result<Self, TrainError> {
        let people: Vec<_> = accounts.iter().map(|account| account.0.to_owned()).collect();
        let own = accounts.iter().enumerate();
        let chunks: Vec<_> = own.flat_map(|(at, it)| it.1.iter().map(move |it| (at, it))).collect();
        let row = |&(person, chunk): &(usize, &Piece)| (person, Extractor::of(&chunk.events).row());
        let rows = parallel::map_reporting(&chunks, "Computing features", progress, row);
        let (trees, depth) = search_grid(&people, &rows, seed, progress)?;
        let params = Params { trees, max_depth: depth, ..Params::new(seed) };
        let forest = Forest::fit(&table(&rows)?, &params, progress);
        Ok(Self { people, forest, choice: GridChoice { trees: trees.get(), depth } })
    }

    pub fn rank(&self, chunks: &[Piece]) -> Ranking {
        let rows = parallel::map(chunks, |chunk| {
            let person = self.people.iter().position(|name| name == chunk.user());
            (person.unwrap_or_default(), Extractor::of(&chunk.events).row())
        });
        rank(&self.people, &self.forest, &rows)
    }
}

fn table(rows: &[Row]) -> Result<Table, TrainError> {
    let (labels, rows): (Vec<u32>, Vec<&[f32; COUNT]>) =
        rows.iter().map(|(person, row)| (*person as u32, row)).unzip();
    Ok(Table::new(&rows, &labels)?)
}

fn rank(people: &[String], forest: &Forest, rows: &[Row]) -> Ranking {
    let probes = parallel::map(rows, |(person, row)| Ranked {
        person: *person,
        scores: forest.predict(row),
    });
    Ranking { people: people.to_vec(), probes }
}

/// All folds, unless fewer hold out enough rows.
fn folds_needed(rows: usize) -> usize {
    (FOLDS * MOST_HELD_OUT).div_ceil(rows.max(1)).min(FOLDS)
}

/// Grows one forest a fold: fewer trees are a prefix of it, and a limit on depth is a cut. The
/// rows come person by person, so dealing them out stratifies the folds.
fn search_grid(
    people: &[String],
    rows: &[Row],
    seed: u64,
    progress: Progress,
) -> Result<(NonZeroU32, Option<u32>), TrainError> {
    let grid: Vec<_> = DEPTHS.iter().flat_map(|&depth| TREES.map(|trees| (trees, depth))).collect();
    let mut aucs = vec![0.0; grid.len()];
    let [few, many] = TREES.map(|trees| trees.get() as usize);
    let folds = folds_needed(rows.len());
    for fold in 0..folds {
        let side = |held_out: bool| -> Vec<Row> {
            let rows =
                rows.iter().enumerate().filter(|(place, _)| (place % FOLDS == fold) == held_out);
            rows.map(|(_, row)| *row).collect()
        };
        let overall = |_, share| {
            progress("Choosing the size of the forest", (fold as f32 + share) / folds as f32)
        };
        let params = Params { trees: TREES[1], ..Params::new(seed) };
        let grown = Grown::new(&table(&side(false))?, &params, &overall);
        let held_out = evenly(side(true), MOST_HELD_OUT / folds);
        let found = parallel::map(&DEPTHS, |&depth| {
            // The second hundred trees add their votes to the first's. An AUC ignores the scale.
            let mut ranking = rank(people, &grown.cut(0..few, depth), &held_out);
            let (of_few, more) = (ranking.auc(), grown.cut(few..many, depth));
            parallel::update(&mut ranking.probes, |place, probe| {
                more.add_prediction(&held_out[place].1, &mut probe.scores);
            });
            [of_few, ranking.auc()]
        });
        aucs.iter_mut().zip(found.as_flattened()).for_each(|(sum, auc)| *sum += auc);
    }
    Ok(grid
        [(0..grid.len()).fold(0, |best, next| if aucs[next] > aucs[best] { next } else { best })])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_crowd_larger_than_the_papers_spares_folds() {
        assert_eq!([0, 2_264, 3_599, 3_600, 7_200, 22_640].map(folds_needed), [3, 3, 3, 2, 1, 1]);
    }
}
