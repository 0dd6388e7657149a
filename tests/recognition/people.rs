//! Simulated people and one model of them, shared by the tests. They show behaviour, not accuracy.

use std::sync::LazyLock;

use cursorprint::dataset::Population;
use cursorprint::event::{Event, Session};
use cursorprint::gallery::{Gallery, Template};
use cursorprint::matcher::{Directory, Enrolment, Matcher, Policy};
use cursorprint::observe::sample;
use cursorprint::profile::Sample;
use cursorprint::progress::SILENT;
use cursorprint::train::{TrainOptions, train};
use cursorprint::verdict::Decision;

/// How many of the people, from the first, the model knows.
pub const FITTED: usize = 16;

/// Somebody whom it does not know, like the three after them.
pub const NEWCOMER: usize = 20;

/// Each person's long session, then their short one.
pub static PEOPLE: LazyLock<Vec<Vec<Session>>> = LazyLock::new(|| {
    let population = Population { people: NEWCOMER + 4, seconds: vec![90, 45], seed: 3 };
    (0..population.people).map(|person| population.person(person)).collect()
});

pub static MODEL: LazyLock<Matcher> = LazyLock::new(|| {
    train(PEOPLE[..FITTED].iter().map(|own| &own[0]), &TrainOptions::default(), SILENT)
        .unwrap()
        .into_matcher()
        .unwrap()
});

pub static SHIPPED: LazyLock<Matcher> =
    LazyLock::new(|| Matcher::from_bytes(include_bytes!("../../models/sapimouse.cpm")).unwrap());

pub const FORCE: Enrolment = Enrolment { now_ms: None, replace: false, force: true };

pub fn accepts(
    matcher: &Matcher,
    sample: &Sample,
    template: &Template,
    policy: impl Into<Policy>,
) -> bool {
    matcher.verify(sample, template, policy.into()).decision == Decision::Accept
}

pub fn template(events: &[Event]) -> Template {
    SHIPPED.enrol(None, &sample(events), 1, Default::default()).unwrap()
}

/// A matcher with people enrolled from their long sessions, under the given names.
pub fn knowing<'a>(
    matcher: &Matcher,
    people: impl IntoIterator<Item = (&'a str, usize)>,
) -> Directory {
    let mut gallery = Gallery::default();
    for (name, person) in people {
        gallery.set(name, template(enrolment(person))).unwrap();
    }
    Directory::new(matcher.clone(), gallery)
}

pub fn first_seconds(events: &[Event], seconds: i64) -> &[Event] {
    &events[..events.partition_point(|event| event.time_ms < events[0].time_ms + 1000 * seconds)]
}

pub fn name(person: usize) -> &'static str {
    PEOPLE[person][0].owner().unwrap()
}

pub fn enrolment(person: usize) -> &'static [Event] {
    &PEOPLE[person][0].events
}

pub fn probe(person: usize) -> &'static [Event] {
    &PEOPLE[person][1].events
}
