//! Model and gallery files.

use cursorprint::features::FeatureSet;
use cursorprint::model::{FileError, FileKind, Gallery, Model, Profile, TrainOptions, train};
use cursorprint::progress::SILENT;

use crate::cohort::{MODEL, PEOPLE, enrolment, probe};
use crate::support::{public, sealed};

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
    assert_eq!(Model::from_bytes(&file).as_ref(), Ok(&*MODEL));
    let error = |bytes: &[u8]| Model::from_bytes(bytes).unwrap_err();
    assert_eq!(error(&Gallery::default().to_bytes()), FileError::WrongKind(kind));
    assert_eq!(error(&file[..file.len() / 2]), FileError::Damaged(kind));
    assert_eq!(error(&with_header(&file, FORMAT_VERSION_AT, 9)), FileError::Newer(kind, 9));
    assert_eq!(
        error(&with_header(&file, FEATURE_VERSION_AT, 9)),
        FileError::OtherFeatures(kind, 9, 1)
    );
}

#[test]
fn a_gallery_does_not_grow_with_the_movement_enrolled() {
    let mut gallery = Gallery::default();
    gallery.enrol("ada", &Profile::of(probe(0))).unwrap();
    let size = gallery.to_bytes().len();
    gallery.enrol("ada", &Profile::of(enrolment(0))).unwrap();
    assert_eq!(gallery.to_bytes().len(), size);
    assert_eq!(Gallery::from_bytes(&gallery.to_bytes()), Ok(gallery));
}

#[test]
fn one_seed_gives_one_model_on_any_number_of_threads() {
    for set in [FeatureSet::Paper, FeatureSet::Full] {
        let fit = |threads, seed| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let options = TrainOptions { set, seed, credit: String::new() };
            pool.install(|| {
                train(PEOPLE[..5].iter().map(|own| &own[1]), &options, SILENT).unwrap().to_bytes()
            })
        };
        let model = fit(1, 7);
        assert!(model == fit(3, 7) && model != fit(1, 8), "{set}");
    }
}

#[test]
fn the_shipped_models_rebuild_byte_for_byte() {
    let Some(data) = public("sapimouse") else { return };
    let mut sessions =
        cursorprint::dataset::read_path(&data, &Default::default()).unwrap().sessions;
    sessions.retain(|session| session.name.ends_with("3min"));
    let shipped: [&[u8]; 2] = [
        include_bytes!("../../models/sapimouse.cpm"),
        include_bytes!("../../models/sapimouse-paper.cpm"),
    ];
    for file in shipped {
        let model = Model::from_bytes(file).unwrap();
        let options =
            TrainOptions { set: model.feature_set(), seed: 0, credit: model.credit().into() };
        let rebuilt = train(&sessions, &options, SILENT).unwrap().to_bytes();
        assert!(rebuilt == file, "the {} model is stale: run models/rebuild.sh", options.set);
    }
}
