//! The paper's protocol: chunks of one session stand on both sides of the split.

use std::num::NonZeroU32;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::charts::Charts;
use super::copies::Seen;
use super::cross_session::LENGTHS_MS;
use super::curves::Curves;
use super::cut::{CHUNKS, chunks};
use super::error::EvalError;
use super::evaluation::Evaluation;
use super::options::Options;
use super::ranking::{Ranked, Ranking};
use super::split;
use super::stretch::{Role, Stretch};
use super::summary::{BySeconds, GridChoice, Summary};
use crate::event::{Event, Session};
use crate::features::FeatureSet;
use crate::forest::{Forest, Grown, Params, Table};
use crate::model::Recogniser;
use crate::observe::window;
use crate::paper::{COUNT, Extractor};
use crate::parallel;
use crate::progress::{Progress, SILENT};
use crate::select::evenly;
use crate::train::TrainError;

const FOLDS: usize = 3;
const TREES: [NonZeroU32; 2] = [NonZeroU32::new(100).unwrap(), NonZeroU32::new(200).unwrap()];
/// The most rows that the grid is judged on, in all folds; the paper's 566 people give 2,264. A
/// shallow tree scores nearly everybody for each row, so all would take time with their square.
const MOST_HELD_OUT: usize = 2_400;
const DEPTHS: [Option<u32>; 3] = [None, Some(10), Some(20)];

/// A person's number, and one chunk of their movement.
type Chunk<'a> = (usize, &'a [Event]);
type RankChunks<'a> = dyn Fn(&[Chunk]) -> Ranking + 'a;
type Row = (usize, [f32; COUNT]);

pub(super) fn run(
    sessions: &[Session],
    options: &Options,
    progress: Progress,
) -> Result<Evaluation, EvalError> {
    let mut random = ChaCha8Rng::seed_from_u64(options.seed);
    let (mut people, mut train, mut test) = (Vec::new(), Vec::new(), Vec::new());
    let (mut everyone, mut seen, mut copies) = (split::by_person(sessions), Seen::default(), 0);
    // Every session trains, so a second copy of one would put each probe among the training data.
    for (_, own) in &mut everyone {
        copies += own.extract_if(.., |session| !seen.admit(&session.events)).count();
    }
    let chunked = parallel::map(&everyone, |(name, own)| {
        let each =
            own.iter().flat_map(|&it| chunks(&it.events).into_iter().map(move |chunk| (it, chunk)));
        (*name, each.collect::<Vec<_>>())
    });
    let mut stretches = Vec::new();
    for (name, mut own) in chunked.into_iter().filter(|(_, own)| !own.is_empty()) {
        own.shuffle(&mut random);
        for (place, &(session, events)) in own.iter().enumerate() {
            let is_held_out = place < own.len() / CHUNKS;
            let (role, side) =
                if is_held_out { (Role::Probe, &mut test) } else { (Role::Train, &mut train) };
            side.push((people.len(), events));
            stretches.push(Stretch::new(role, session, events));
        }
        people.push(name.to_string());
    }
    if people.len() < 2 {
        return Err(EvalError::TooFewChunks(people.len()));
    }
    let as_sessions = || -> Vec<Session> {
        let session = |&(person, events): &Chunk| {
            Session::new(Some(people[person].clone()), String::new(), events.to_vec())
        };
        train.iter().map(session).collect()
    };
    let (rank_chunks, best): (Box<RankChunks<'_>>, _) = match options.set() {
        FeatureSet::Paper => {
            let train = rows(&train, progress);
            let (trees, depth) = search_grid(&people, &train, options.seed, progress)?;
            let params = Params { trees, max_depth: depth, ..Params::new(options.seed) };
            let (people, forest) = (&people, Forest::fit(&table(&train)?, &params, progress));
            let rank = move |chunks: &[Chunk]| rank(people, &forest, &rows(chunks, SILENT));
            (Box::new(rank), Some(GridChoice { trees: trees.get(), depth }))
        }
        FeatureSet::Full => {
            let recogniser = Recogniser::from(options.train(&as_sessions(), progress)?);
            let people = &people;
            let rank = move |chunks: &[Chunk]| {
                let named = chunks.iter().map(|&(person, events)| (&*people[person], events));
                Ranking::of(&recogniser, &named.collect::<Vec<_>>())
            };
            (Box::new(rank), None)
        }
    };
    let ranking = rank_chunks(&test);
    let summary = Summary {
        best,
        copies,
        curves: Curves::new(&ranking, None),
        // The paper's features depend on length, so its forest of chunks can't judge shorter ones.
        by_seconds: if options.charts && best.is_none() {
            by_seconds(&test, &rank_chunks)
        } else {
            Vec::new()
        },
        unused_sessions: sessions.len() - test.len(),
        ..Summary::new(options, people.len(), "chunk", ranking.identification(options.seed))
    };
    let mut charts = Charts::default();
    if options.charts {
        let training = as_sessions();
        charts = Charts::new(&ranking, training.iter().collect(), options, progress)?;
    }
    Ok(Evaluation { summary, charts, stretches, ranking })
}

/// Top-1 on the start of the test chunks, at each length that most of them reach.
fn by_seconds(test: &[Chunk], rank: &RankChunks) -> Vec<BySeconds> {
    let at_length = |length_ms: u64| {
        let first = test.iter().filter_map(|&(person, events)| {
            Some((person, *window::cut(events, length_ms, length_ms).first()?))
        });
        let top1 = rank(&first.collect::<Vec<_>>()).top1();
        BySeconds { seconds: length_ms as f64 / 1000.0, top1: top1.share(), probes: top1.of }
    };
    LENGTHS_MS.into_iter().map(at_length).filter(|point| 2 * point.probes > test.len()).collect()
}

fn rows(chunks: &[Chunk], progress: Progress) -> Vec<Row> {
    parallel::map_reporting(chunks, "Computing features", progress, |&(person, events)| {
        (person, Extractor::of(events).row())
    })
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
        for (aucs, depth) in aucs.chunks_mut(TREES.len()).zip(DEPTHS) {
            // The second hundred trees add their votes to the first's. An AUC ignores the scale.
            let mut ranking = rank(people, &grown.cut(0..few, depth), &held_out);
            aucs[0] += ranking.auc();
            let more = grown.cut(few..many, depth);
            parallel::update(&mut ranking.probes, |place, probe| {
                more.add_prediction(&held_out[place].1, &mut probe.scores);
            });
            aucs[1] += ranking.auc();
        }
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
