//! Model and gallery files.

use cursorprint::features::FeatureSet;
use cursorprint::file::{FileError, FileKind};
use cursorprint::gallery::Gallery;
use cursorprint::model::Model;
use cursorprint::progress::SILENT;
use cursorprint::train::{TrainOptions, train};

use crate::people::{MODEL, PEOPLE};
use crate::real::{BACKGROUND, REMOTE_BACKGROUND, dataset};
use crate::support::sealed;

/// The file with one of its header's numbers changed, and its checksum put right.
pub fn with_header(file: &[u8], place: usize, number: u8) -> Vec<u8> {
    let mut body = file[..file.len() - 4].to_vec();
    body[place] = number;
    sealed(&body)
}

pub const FORMAT_VERSION_AT: usize = 4;
pub const FEATURE_VERSION_AT: usize = 8;

#[test]
fn each_fault_of_a_model_file_has_its_own_error() {
    let (file, kind) = (MODEL.to_bytes(), FileKind::Model);
    assert_eq!(Model::from_bytes(&file), Ok(Model::Full(MODEL.clone())));
    let error = |bytes: &[u8]| Model::from_bytes(bytes).unwrap_err();
    assert_eq!([&file, &Gallery::default().to_bytes()].map(|it| it[FORMAT_VERSION_AT]), [4, 3]);
    assert_eq!(error(&Gallery::default().to_bytes()), FileError::WrongKind(kind));
    assert_eq!(error(&file[..file.len() / 2]), FileError::Damaged(kind));
    assert_eq!(error(&with_header(&file, FORMAT_VERSION_AT, 9)), FileError::Newer(kind, 9));
    assert_eq!(
        error(&with_header(&file, FEATURE_VERSION_AT, 9)),
        FileError::OtherFeatures(kind, 9)
    );
}

#[test]
fn one_seed_gives_one_model_on_any_number_of_threads() {
    for set in [FeatureSet::Paper, FeatureSet::Full] {
        let fit = |threads, seed| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let options = TrainOptions { set, seed, ..TrainOptions::default() };
            pool.install(|| {
                train(PEOPLE[..5].iter().map(|own| &own[1]), &options, SILENT).unwrap().to_bytes()
            })
        };
        let model = fit(1, 7);
        assert!(model == fit(3, 7) && model != fit(1, 8), "{set}");
    }
}

#[test]
#[ignore = "needs the public datasets"]
fn the_shipped_models_rebuild_byte_for_byte() {
    let sessions = || dataset("game").iter().filter(|session| session.name.ends_with("3min"));
    // The command line reads each person's sessions in the order of their names, as these are.
    let shipped: [&[u8]; 2] = [
        include_bytes!("../../models/sapimouse.cpm"),
        include_bytes!("../../models/sapimouse-paper.cpm"),
    ];
    for file in shipped {
        let model = Model::from_bytes(file).unwrap();
        let mut options = TrainOptions {
            set: model.feature_set(),
            credit: model.credit().into(),
            ..Default::default()
        };
        if options.set == FeatureSet::Full {
            (options.background, options.reference) = (BACKGROUND.map(dataset).into(), true);
            options.remote_background = REMOTE_BACKGROUND.map(dataset).into();
        }
        let rebuilt = train(sessions(), &options, SILENT).unwrap().to_bytes();
        assert!(rebuilt == file, "the {} model is stale: run models/rebuild.sh", options.set);
    }
}
