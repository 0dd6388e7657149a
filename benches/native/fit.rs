//! Fitting 100 trees, from rows in memory to a forest that can predict.

use std::path::Path;

use anyhow::ensure;
use cursorprint::forest::{Forest, Params, Table};
use cursorprint::progress::SILENT;
use rayon::ThreadPoolBuilder;
use smartcore::ensemble::random_forest_classifier::{
    RandomForestClassifier, RandomForestClassifierParameters,
};
use smartcore::linalg::basic::matrix::DenseMatrix;

use crate::measurement::{Measurement, OURS, SEEDS, timed};
use crate::tables::{Rows, Split};

/// smartcore takes many seconds a round.
const SMARTCORE_ROUNDS: usize = 3;

/// Two threads are easily disturbed, so each seed is repeated.
const THREAD_REPEATS: usize = 3;

fn fit(Rows { rows, labels }: &Rows, seed: u64) -> (f64, Forest) {
    timed(|| Forest::fit(&Table::new(rows, labels).expect("rows"), &Params::new(seed), SILENT))
}

fn accuracy(forest: &Forest, test: &Rows) -> f64 {
    test.accuracy(test.rows.iter().map(|row| {
        let scores = forest.predict(row);
        (0..scores.len()).min_by(|&a, &b| scores[b].total_cmp(&scores[a])).unwrap_or(0) as u32
    }))
}

fn job(file: &Path) -> String {
    format!("fit-{}", file.file_stem().unwrap_or_default().display())
}

pub fn ours(file: &Path) -> anyhow::Result<()> {
    let Split { source, train, test } = Split::read(file)?;
    let (mut ours, mut classes) = (Measurement::new(&job(file), OURS), 0);
    for seed in SEEDS {
        let (seconds, forest) = fit(&train, seed);
        ours.add(seconds, accuracy(&forest, &test));
        classes = forest.classes();
    }
    ours.print(&format!("{} rows in {classes} classes, from {source}", train.rows.len()))
}

pub fn smartcore(file: &Path) -> anyhow::Result<()> {
    let Split { train, test, .. } = Split::read(file)?;
    let (rows, probes) =
        (DenseMatrix::from_2d_vec(&train.rows)?, DenseMatrix::from_2d_vec(&test.rows)?);
    let mut peer = Measurement::new(&job(file), "smartcore");
    for seed in SEEDS.take(SMARTCORE_ROUNDS) {
        let params = RandomForestClassifierParameters::default().with_seed(seed);
        let (seconds, forest) = timed(|| RandomForestClassifier::fit(&rows, &train.labels, params));
        peer.add(seconds, test.accuracy(forest?.predict(&probes)?));
    }
    peer.print("")
}

pub fn threads(file: &Path) -> anyhow::Result<()> {
    let Split { train, test, .. } = Split::read(file)?;
    let pool = |threads| ThreadPoolBuilder::new().num_threads(threads).build();
    let pools = [pool(1)?, pool(2)?];
    let mut sides = ["one thread", OURS].map(|who| Measurement::new("threads", who));
    for seed in SEEDS.flat_map(|seed| [seed; THREAD_REPEATS]) {
        let fits = pools.each_ref().map(|pool| pool.install(|| fit(&train, seed)));
        ensure!(fits[0].1 == fits[1].1, "the number of threads changed the forest");
        for (side, (seconds, forest)) in sides.iter_mut().zip(fits) {
            side.add(seconds, accuracy(&forest, &test));
        }
    }
    let [one, two] = sides;
    one.print("")?;
    two.print("every pair of forests was identical")
}
