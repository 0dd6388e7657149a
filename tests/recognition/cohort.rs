//! Simulated people and one model of them, shared by the tests. They show behaviour, not accuracy.

use std::sync::LazyLock;

use cursorprint::dataset::Population;
use cursorprint::event::{Event, Session};
use cursorprint::model::{Model, TrainOptions, train};
use cursorprint::progress::SILENT;

/// How many of the people, from the first, the model knows.
pub const FITTED: usize = 16;

/// Somebody whom it does not know, like the three after them.
pub const NEWCOMER: usize = 17;

/// Each person's long session, then their short one.
pub static PEOPLE: LazyLock<Vec<Vec<Session>>> = LazyLock::new(|| {
    let cohort = Population { people: NEWCOMER + 4, seconds: vec![90, 45], seed: 3 };
    (0..cohort.people).map(|person| cohort.person(person)).collect()
});

pub static MODEL: LazyLock<Model> = LazyLock::new(|| {
    train(PEOPLE[..FITTED].iter().map(|own| &own[0]), &TrainOptions::default(), SILENT).unwrap()
});

pub fn name(person: usize) -> &'static str {
    PEOPLE[person][0].owner().unwrap()
}

pub fn enrolment(person: usize) -> &'static [Event] {
    &PEOPLE[person][0].events
}

pub fn probe(person: usize) -> &'static [Event] {
    &PEOPLE[person][1].events
}
