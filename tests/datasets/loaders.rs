//! Seeded properties of the loaders of models, galleries, templates and samples.

use std::sync::LazyLock;

use cursorprint::dataset::{Population, simulate};
use cursorprint::event::Session;
use cursorprint::features::FeatureSet;
use cursorprint::gallery::{Gallery, Template};
use cursorprint::model::Model;
use cursorprint::observe::profile;
use cursorprint::progress::SILENT;
use cursorprint::train::{TrainOptions, train};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::fuzzed::{KNOWN, check_decision, check_usable};
use crate::support::{sealed, seeded};

static SESSIONS: LazyLock<Vec<Session>> =
    LazyLock::new(|| simulate(&Population { people: 8, seconds: vec![50], seed: 1 }));

static MODELS: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| {
    [FeatureSet::Paper, FeatureSet::Full].map(|set| {
        let options = TrainOptions { set, ..TrainOptions::default() };
        train(&*SESSIONS, &options, SILENT).unwrap().to_bytes()
    })
});

static GALLERY: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut gallery = Gallery::default();
    for (name, session) in ["ann", "bob"].into_iter().zip(&*SESSIONS) {
        let mut template = Template::default();
        template.add(profile(&session.events), 1, Some(0));
        gallery.set(name, template).unwrap();
    }
    gallery.to_bytes()
});

/// Changes to bytes anywhere, but as often near either end, where the lengths and settings are.
#[derive(Clone, Debug)]
struct Damage(Vec<(u8, Index, u8)>);

fn damage() -> impl Strategy<Value = Damage> {
    prop::collection::vec((0u8..3, any::<Index>(), 1u8..=255), 1..4).prop_map(Damage)
}

impl Damage {
    /// The damaged file with a right checksum, so that the loader has to judge its contents.
    fn resealed(&self, file: &[u8]) -> Vec<u8> {
        let mut body = file[..file.len() - 4].to_vec();
        for (region, place, flip) in &self.0 {
            let near = place.index(body.len().min(200));
            let place = [near, body.len() - 1 - near, place.index(body.len())][*region as usize];
            body[place] ^= flip;
        }
        sealed(&body)
    }
}

#[test]
fn resealing_alone_changes_nothing() {
    assert_eq!(Damage(Vec::new()).resealed(&GALLERY), *GALLERY);
    assert_eq!(Damage(Vec::new()).resealed(&MODELS[1]), MODELS[1]);
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_cut_or_a_changed_byte_is_refused(which in 0..3usize, place: Index, flip in 1u8..=255) {
        let mut file = MODELS.get(which).unwrap_or(&GALLERY).clone();
        let loads = |bytes: &[u8]| Model::from_bytes(bytes).is_ok() || Gallery::from_bytes(bytes).is_ok();
        prop_assert!(loads(&file) && !loads(&file[..place.index(file.len())]));
        *place.get_mut(&mut file) ^= flip;
        prop_assert!(!loads(&file));
    }

    #[test]
    fn a_model_that_loads_can_be_used(which in 0..2usize, damage in damage()) {
        if let Ok(model) = Model::from_bytes(&damage.resealed(&MODELS[which])) {
            check_usable(model, &Gallery::from_bytes(&GALLERY).unwrap());
        }
    }

    #[test]
    fn a_sample_and_a_template_that_load_get_a_decision(damages in [damage(), damage()]) {
        check_decision(&damages[0].resealed(&KNOWN.0.to_bytes()));
        check_decision(&damages[1].resealed(&KNOWN.1.to_bytes()));
    }

    #[test]
    fn a_gallery_that_loads_can_be_used(damage in damage()) {
        if let Ok(gallery) = Gallery::from_bytes(&damage.resealed(&GALLERY)) {
            check_usable(Model::from_bytes(&MODELS[1]).unwrap(), &gallery);
        }
    }
}
