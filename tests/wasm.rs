//! The core in a browser. `./build.sh test` runs this after the command line has fitted the
//! simulated cohort's models natively.
#![cfg(target_arch = "wasm32")]

use cursorprint::dataset::{Population, simulate};
use cursorprint::event::Session;
use cursorprint::features::FeatureSet;
use cursorprint::file::{FileError, FileKind};
use cursorprint::gallery::Gallery;
use cursorprint::matcher::{Among, Directory, Matcher};
use cursorprint::model::Model;
use cursorprint::observe::sample;
use cursorprint::train::{TrainOptions, train};
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

const FULL_MODEL: &[u8] = include_bytes!("../pkg/native/full.cpm");
const PAPER_MODEL: &[u8] = include_bytes!("../pkg/native/paper.cpm");

/// As in `fit_natively` of `scripts/steps.sh`.
const SEED: u64 = 1;

fn sessions(name: &str) -> Vec<Session> {
    let mut sessions = simulate(&Population { people: 12, seed: SEED, ..Population::default() });
    sessions.retain(|session| session.name == name);
    sessions
}

fn assert_fitted_as_natively(set: FeatureSet, native: &[u8]) {
    let credit = Model::from_bytes(native).unwrap().credit().to_owned();
    let options = TrainOptions { set, seed: SEED, credit, ..TrainOptions::default() };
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
    let matcher = Matcher::from_bytes(FULL_MODEL).unwrap();
    let outsider = Population { people: 13, seed: SEED, ..Population::default() }.person(12);
    let mut gallery = Gallery::default();
    let template = matcher.enrol(None, &sample(&outsider[0].events), 1, Default::default());
    gallery.set("new", template.unwrap()).unwrap();
    let directory = Directory::new(matcher, Gallery::from_bytes(&gallery.to_bytes()).unwrap());

    let verdict = directory.identify(&sample(&outsider[1].events), 1, Among::All);
    assert_eq!(verdict.candidates[0].user, "new");
}

fn error_of(body: &[u8]) -> Option<FileError> {
    let checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(body);
    Model::from_bytes(&[body, &checksum.to_le_bytes()].concat()).err()
}

// Lengths are 32 bits wide here, which native tests cannot show. The checksum is put right, so
// that the reader gets as far as the lengths.
#[wasm_bindgen_test]
fn a_truncated_model_or_a_huge_length_is_an_error() {
    const HEADER: usize = 10;
    let malformed = Some(FileError::Malformed(FileKind::Model));
    for file in [FULL_MODEL, PAPER_MODEL] {
        let body = &file[..file.len() - 4];
        assert_eq!(error_of(body), None);
        for length in (HEADER..body.len()).step_by(997) {
            assert_eq!(error_of(&body[..length]), malformed);
        }
        // An empty credit, and then 2³² − 1 or 2³⁵ names.
        for names in [&[0xff, 0xff, 0xff, 0xff, 0x0f][..], &[0x80, 0x80, 0x80, 0x80, 0x80, 0x01]] {
            assert_eq!(
                error_of(&[&body[..HEADER], &[0], names, &body[HEADER..]].concat()),
                malformed
            );
        }
    }
}
