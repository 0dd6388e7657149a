//! The paper's forest under its own protocol, with a grid search.

use std::num::NonZeroU32;

use serde::Serialize;

use super::piece::Piece;
use super::ranking::{Ranked, Ranking};
use super::split::Person;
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
pub(crate) struct GridChoice {
    pub trees: NonZeroU32,
    pub depth: Option<u32>,
}

pub(super) fn fit(
    people: &[Person],
    seed: u64,
    progress: Progress,
) -> Result<(Forest, GridChoice), TrainError> {
    let own = people.iter().enumerate();
    let chunks: Vec<_> = own.flat_map(|(at, it)| it.1.iter().map(move |it| (at, it))).collect();
    let row = |&(person, chunk): &(usize, &Piece)| (person, Extractor::of(&chunk.events).row());
    let rows = parallel::map_reporting(&chunks, "Computing features", progress, row);
    let choice = search_grid(people, &rows, seed, progress)?;
    let params = Params { trees: choice.trees, max_depth: choice.depth, ..Params::new(seed) };
    Ok((Forest::fit(&table(&rows)?, &params, progress), choice))
}

fn table(rows: &[Row]) -> Result<Table, TrainError> {
    let (labels, rows): (Vec<u32>, Vec<&[f32; COUNT]>) =
        rows.iter().map(|(person, row)| (*person as u32, row)).unzip();
    Ok(Table::new(&rows, &labels)?)
}

/// All folds, unless fewer hold out enough rows.
fn folds_needed(rows: usize) -> usize {
    (FOLDS * MOST_HELD_OUT).div_ceil(rows.max(1)).min(FOLDS)
}

/// Grows one forest a fold: fewer trees are a prefix of it, and a limit on depth is a cut. The
/// rows come person by person, so dealing them out stratifies the folds.
fn search_grid(
    people: &[Person],
    rows: &[Row],
    seed: u64,
    progress: Progress,
) -> Result<GridChoice, TrainError> {
    let grid = DEPTHS.map(|depth| TREES.map(|trees| GridChoice { trees, depth })).concat();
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
            let blank = |row: &Row| Ranked { person: row.0, scores: vec![0.0; people.len()] };
            let probes = held_out.iter().map(blank).collect();
            let people = people.iter().map(|person| person.0.into()).collect();
            let mut ranking = Ranking { people, probes, calibration: None };
            // The second hundred trees add their votes to the first's. An AUC ignores the scale.
            [0..few, few..many].map(|trees| {
                let forest = grown.cut(trees, depth);
                parallel::update(&mut ranking.probes, |place, probe| {
                    forest.add_prediction(&held_out[place].1, &mut probe.scores);
                });
                ranking.auc()
            })
        });
        aucs.iter_mut().zip(found.as_flattened()).for_each(|(sum, auc)| *sum += auc);
    }
    let better = |best, next| if aucs[next] > aucs[best] { next } else { best };
    Ok(grid[(0..grid.len()).fold(0, better)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_crowd_larger_than_the_papers_spares_folds() {
        assert_eq!([0, 2_264, 3_599, 3_600, 7_200, 22_640].map(folds_needed), [3, 3, 3, 2, 1, 1]);
    }
}
