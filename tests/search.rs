//! Searching a gallery that is large enough to be taken in batches.
#![cfg(feature = "lab")]

use cursorprint::dataset::Population;
use cursorprint::model::{Gallery, Model, Recogniser, Span};

const TWINS: usize = 21;

fn shipped() -> Model {
    Model::from_bytes(include_bytes!("../models/sapimouse.cpm")).unwrap()
}

/// One recording enrolled under many names, and then probed with itself.
fn among_twins(model: Model) -> Recogniser {
    let mut recogniser = Recogniser::new(model);
    let profile = recogniser.replay(&Population::default().person(0)[0].events).profile();
    let mut gallery = Gallery::default();
    (0..TWINS).for_each(|twin| gallery.enrol(&format!("twin {twin:02}"), &profile).unwrap());
    recogniser.set_gallery(&gallery);
    recogniser
}

#[test]
fn a_place_in_the_gallery_makes_no_difference() {
    let recogniser = among_twins(shipped().without_forest().unwrap());
    let everyone = recogniser.probabilities(Span::Session).unwrap();
    let twins = &everyone[everyone.len() - TWINS..];
    assert!(twins.iter().all(|&probability| probability == twins[0]), "{twins:?}");
    assert!((twins[0] * TWINS as f32 - 1.0).abs() < 0.01, "{twins:?}");
}

#[test]
fn the_forests_second_look_does_not_cost_the_shortlist_its_lead() {
    assert_eq!(among_twins(shipped()).identify(Span::Session, 1).candidates[0].user, "twin 00");
}
