//! The core in a browser. `./build.sh test` runs this after the command line has fitted the
//! simulated cohort's models natively.
#![cfg(target_arch = "wasm32")]

use cursorprint::dataset::{Population, simulate};
use cursorprint::event::Session;
use cursorprint::features::FeatureSet;
use cursorprint::model::{Gallery, Model, Recogniser, Span, TrainOptions, train};
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

const FULL_MODEL: &[u8] = include_bytes!("../pkg/simulated/model.cpm");
const PAPER_MODEL: &[u8] = include_bytes!("../pkg/simulated/paper.cpm");

/// As in `build_cohort` of `scripts/steps.sh`.
const SEED: u64 = 1;

fn sessions(name: &str) -> Vec<Session> {
    let mut sessions = simulate(&Population { people: 12, seed: SEED, ..Population::default() });
    sessions.retain(|session| session.name == name);
    sessions
}

fn assert_fitted_as_natively(set: FeatureSet, native: &[u8]) {
    let credit = Model::from_bytes(native).unwrap().credit().to_owned();
    let options = TrainOptions { set, seed: SEED, credit };
    let here = train(&sessions("session_3min"), &options, &|_, _| {}).unwrap().to_bytes();
    let first_difference = here.iter().zip(native).position(|(here, native)| here != native);
    assert_eq!((first_difference, here.len()), (None, native.len()));
}

#[wasm_bindgen_test]
fn one_seed_gives_the_native_paper_model() {
    assert_fitted_as_natively(FeatureSet::Paper, PAPER_MODEL);
}

#[wasm_bindgen_test]
fn one_seed_gives_the_native_full_model() {
    assert_fitted_as_natively(FeatureSet::Full, FULL_MODEL);
}

#[wasm_bindgen_test]
fn a_person_enrolled_through_a_gallery_file_ranks_first() {
    let mut recogniser = Recogniser::new(Model::from_bytes(FULL_MODEL).unwrap());
    let outsider = Population { people: 13, seed: SEED, ..Population::default() }.person(12);
    let mut gallery = Gallery::default();
    gallery.enrol("new", &recogniser.replay(&outsider[0].events).profile()).unwrap();
    recogniser.set_gallery(&Gallery::from_bytes(&gallery.to_bytes()).unwrap());

    let verdict = recogniser.replay(&outsider[1].events).identify(Span::Session, 1);
    assert_eq!(verdict.candidates[0].user, "new");
}

// Lengths are 32 bits wide here, which native tests cannot show.
#[wasm_bindgen_test]
fn a_truncated_model_is_an_error() {
    for length in (0..FULL_MODEL.len()).step_by(997) {
        assert!(Model::from_bytes(&FULL_MODEL[..length]).is_err());
    }
}
