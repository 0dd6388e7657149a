//! The forest against smartcore's, and against itself on other numbers of threads.
#![cfg(feature = "cli")]

use std::num::NonZeroU32;

use cursorprint::forest::{Forest, Grown, Params, Table};
use cursorprint::progress::SILENT;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::StandardNormal;
use smartcore::ensemble::random_forest_classifier::{
    RandomForestClassifier, RandomForestClassifierParameters,
};
use smartcore::linalg::basic::matrix::DenseMatrix;

const CLASSES: u32 = 8;
const FEATURES: u32 = 9;
/// The features that depend on the class. The others are noise.
const TELLING: u32 = 3;

/// Overlapping clouds at the corners of a cube. One feature is rounded, so that values repeat.
fn clouds(rows: u32, seed: u64) -> (Vec<Vec<f32>>, Vec<u32>) {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let row = |row| {
        let class = row % CLASSES;
        let value = |feature| {
            let corner = if feature < TELLING { class >> feature & 1 } else { 0 };
            let value = 2.5 * corner as f32 + random.sample::<f32, _>(StandardNormal);
            if feature == 0 { value.round() } else { value }
        };
        ((0..FEATURES).map(value).collect::<Vec<_>>(), class)
    };
    (0..rows).map(row).unzip()
}

fn table(rows: u32) -> Table {
    let (rows, labels) = clouds(rows, 1);
    Table::new(&rows, &labels).unwrap()
}

fn classify(forest: &Forest, row: &[f32]) -> u32 {
    let scores = forest.predict(row);
    assert!((scores.iter().sum::<f32>() - 1.0).abs() < 1e-4);
    (0..scores.len()).min_by(|&a, &b| scores[b].total_cmp(&scores[a])).unwrap() as u32
}

fn agreement(a: &[u32], b: &[u32]) -> f64 {
    a.iter().zip(b).filter(|(a, b)| a == b).count() as f64 / a.len() as f64
}

fn on_threads<T: Send>(threads: usize, job: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(job)
}

#[test]
fn it_agrees_with_smartcore_as_well_as_smartcore_does_with_itself() {
    let ((rows, labels), (probes, truth)) = (clouds(480, 1), clouds(4000, 2));
    let [matrix, probe_matrix] = [&rows, &probes].map(|it| DenseMatrix::from_2d_vec(it).unwrap());
    let [theirs, theirs_again] = [0, 1].map(|seed| {
        let params = RandomForestClassifierParameters::default().with_seed(seed);
        let forest = RandomForestClassifier::fit(&matrix, &labels, params).unwrap();
        forest.predict(&probe_matrix).unwrap()
    });
    let forest = Forest::fit(&Table::new(&rows, &labels).unwrap(), &Params::new(0), SILENT);
    let ours: Vec<_> = probes.iter().map(|row| classify(&forest, row)).collect();

    let [our_accuracy, their_accuracy] = [&ours, &theirs].map(|it| agreement(it, &truth));
    assert!((our_accuracy - their_accuracy).abs() < 0.02, "{our_accuracy} {their_accuracy}");
    let [with_us, with_itself] = [&ours, &theirs_again].map(|it| agreement(it, &theirs));
    assert!(with_us > with_itself - 0.03, "{with_us} {with_itself}");
}

#[test]
fn one_seed_gives_one_forest_on_any_number_of_threads() {
    let fit = |threads, seed| {
        on_threads(threads, || Forest::fit(&table(300), &Params::new(seed), SILENT))
    };
    let alone = fit(1, 7);
    assert!([2, 3, 8].into_iter().all(|threads| fit(threads, 7) == alone));
    assert!(fit(1, 8) != alone);
}

#[test]
fn a_cut_equals_the_smaller_forest_grown_by_itself() {
    let (table, trees) = (table(300), NonZeroU32::new(30).unwrap());
    let grown = Grown::new(&table, &Params::new(3), SILENT);
    for max_depth in [Some(0), Some(4), None] {
        let small = Forest::fit(&table, &Params { trees, max_depth, ..Params::new(3) }, SILENT);
        assert!(grown.cut(0..30, max_depth) == small, "{max_depth:?}");
    }
}

#[test]
fn importance_finds_the_features_that_tell() {
    let importance = Grown::new(&table(480), &Params::new(0), SILENT).importance();
    let (telling, noise) = importance.split_at(TELLING as usize);
    assert!(telling.iter().all(|high| noise.iter().all(|low| high > low)), "{importance:?}");
}
