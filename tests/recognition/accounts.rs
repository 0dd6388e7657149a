//! The life of an account, on simulated people.

use cursorprint::dataset::Population;
use cursorprint::gallery::{EnrolError, Gallery, Template};
use cursorprint::matcher::{Among, Enrolment, FalseAccept};
use cursorprint::observe::profile;
use cursorprint::profile::{Group, Profile};
use cursorprint::train::Setup;
use cursorprint::verdict::Decision;

use crate::people::{
    FITTED, MODEL, NEWCOMER, SHIPPED, enrolment, first_seconds, knowing, name, probe, template,
};

const DAY_MS: i64 = 86_400_000;

fn visits(person: usize, count: usize) -> Vec<Profile> {
    let population = Population { people: NEWCOMER + 4, seconds: vec![35; count + 2], seed: 3 };
    population.person(person)[2..].iter().map(|session| profile(&session.events)).collect()
}

fn decide(template: &Template, probe: &Profile) -> Decision {
    SHIPPED.verify(probe, template, &[], FalseAccept::default()).decision
}

#[test]
fn a_short_enrolment_is_refused_with_how_much_more_is_needed() {
    let brief = profile(first_seconds(probe(0), 3));
    let refusal = SHIPPED.enrol(None, &brief, 1, Enrolment::default()).unwrap_err();
    assert_eq!(
        refusal,
        EnrolError::TooLittleMovement { seconds_needed: (25.0 - brief.seconds).ceil() as u32 }
    );
}

#[test]
fn a_session_enrolled_twice_or_an_old_export_imported_changes_nothing() {
    let mut own = template(enrolment(0));
    assert_eq!(
        SHIPPED.enrol(Some(&own), &profile(enrolment(0)), 1, Enrolment::default()),
        Ok(own.clone())
    );
    let mut exports = vec![own.clone()];
    for visit in visits(0, 9) {
        own.add(visit, 1, None);
        exports.push(own.clone());
    }
    for export in exports {
        let [mut newer, mut older] = [own.clone(), export.clone()];
        newer.merge(export);
        older.merge(own.clone());
        assert_eq!((&newer, older.sessions()), (&own, 10));
    }
}

#[test]
fn another_hand_is_refused_unless_it_is_forced_in_or_replaces() {
    let (own, other) = (template(enrolment(NEWCOMER)), profile(enrolment(0)));
    let sessions = |replace, force| {
        SHIPPED
            .enrol(Some(&own), &other, 1, Enrolment { now_ms: None, replace, force })
            .map(|it| it.sessions())
    };
    assert_eq!(
        [sessions(false, false), sessions(false, true), sessions(true, false)],
        [Err(EnrolError::AnotherHand), Ok(2), Ok(1)]
    );
}

#[test]
fn a_template_holds_a_second_computer_through_many_visits_on_the_first() {
    let elsewhere = |events| profile(&Setup { scale: 1.2, ..Setup::at_rate(144.0) }.apply(events));
    let second =
        Population { people: NEWCOMER + 4, seconds: vec![90; 4], seed: 3 }.person(NEWCOMER);
    let own = template(enrolment(NEWCOMER));
    let mut own =
        SHIPPED.enrol(Some(&own), &elsewhere(&second[3].events), 1, Enrolment::default()).unwrap();
    visits(NEWCOMER, 12).into_iter().skip(2).for_each(|visit| own.add(visit, 1, None));
    assert_eq!(decide(&own, &profile(probe(NEWCOMER))), Decision::Accept);
    let mut second_only = Template::default();
    second_only.add(elsewhere(&second[3].events), 1, None);
    let [both, first, second] = [&own, &template(enrolment(NEWCOMER)), &second_only].map(|it| {
        SHIPPED.verify(&elsewhere(probe(NEWCOMER)), it, &[], FalseAccept::default()).score
    });
    assert!(both > second - 0.75 && both > first + 3.0, "{both} {first} {second}");
    assert!((0..FITTED).all(|other| decide(&own, &elsewhere(probe(other))) != Decision::Accept));
}

#[test]
fn a_template_stays_small_and_dated_over_a_hundred_updates() {
    let how = Enrolment { now_ms: Some(0), ..Enrolment::default() };
    let mut own = SHIPPED.enrol(None, &profile(enrolment(NEWCOMER)), 1, how).unwrap();
    for (day, visit) in (1..).zip(visits(NEWCOMER, 160)) {
        SHIPPED.verify_and_update(
            &visit,
            &mut own,
            &[],
            FalseAccept::default(),
            Some(day * DAY_MS),
        );
    }
    let [first, last] = own.dates().unwrap();
    assert!(own.sessions() > 100 && first == 0 && last > 120 * DAY_MS, "{}", own.sessions());
    assert!(own.to_bytes().len() < 32_000, "{}", own.to_bytes().len());
}

#[test]
fn no_sample_makes_a_template_that_cannot_be_opened() {
    let mut own = Template::default();
    for visit in 0..8 {
        let mut sample = profile(probe(0));
        let group = |number| Group {
            name: format!("{visit:016}{number:016}").into(),
            version: u16::MAX,
            weight: 1.0,
            spread: 0.0,
            means: vec![-99.0; 96],
        };
        (sample.seconds, sample.groups) = (1e12, (0..128).map(group).collect());
        own.add(Profile::from_bytes(&sample.to_bytes()).unwrap(), 1, Some(visit * 999 * DAY_MS));
        assert!(Template::from_bytes(&own.to_bytes()).is_ok());
    }
}

#[test]
fn old_sessions_fade() {
    let [old, new] = [0, 1].map(|person| profile(enrolment(person)));
    let mut own = Template::default();
    own.add(old.clone(), 1, Some(0));
    own.add(new.clone(), 1, Some(365 * DAY_MS));
    assert!(own.profile().distance(&new) < own.profile().distance(&old) / 20.0);
}

#[test]
fn only_a_clear_accept_updates() {
    let directory = knowing(&SHIPPED, [("ada", NEWCOMER)]);
    let updated =
        |visit: &Profile| directory.updated(visit, "ada", None).unwrap().map(|it| it.sessions());
    assert_eq!(updated(&profile(probe(NEWCOMER))), Some(2));
    assert!(visits(0, 20).iter().all(|attempt| updated(attempt).is_none()));
}

#[test]
fn a_reference_population_is_verified_only_on_request_and_a_sites_people_always() {
    let probe = profile(probe(0));
    let verifies = |matcher, name, among| {
        knowing(matcher, []).verify(&probe, name, FalseAccept::default(), among).is_ok()
    };
    assert_eq!(
        [Among::Enrolled, Among::All].map(|among| verifies(&SHIPPED, "user7", among)),
        [false, true]
    );
    assert!(verifies(&MODEL, name(0), Among::Enrolled));
}

#[test]
fn an_owner_is_accepted_however_often_they_are_enrolled_under_other_names() {
    let twins: Vec<String> = (0..8).map(|number| format!("twin {number}")).collect();
    let others = (0..FITTED).map(|person| (name(person), person));
    let directory = knowing(&SHIPPED, others.chain(twins.iter().map(|twin| (&**twin, NEWCOMER))));
    let decision = |person| {
        directory
            .verify(&profile(probe(person)), "twin 3", FalseAccept::default(), Among::Enrolled)
            .unwrap()
            .decision
    };
    assert_eq!(decision(NEWCOMER), Decision::Accept);
    assert!((0..FITTED).all(|other| decision(other) != Decision::Accept));
}

#[test]
fn a_name_is_one_person_in_either_unicode_form_and_a_stored_pair_is_merged() {
    let (composed, decomposed) = ("Zo\u{eb}", "Zoe\u{308}");
    let mut gallery = Gallery::default();
    gallery.set(decomposed, template(enrolment(0))).unwrap();
    assert_eq!((&*gallery.people()[0].name, gallery.get(composed).is_some()), (composed, true));

    // As a page without the tables could have stored it: a name of the same length is swapped in.
    gallery.set("Zoexx", template(probe(0))).unwrap();
    let mut file = gallery.to_bytes();
    let at = file.windows(5).position(|bytes| bytes == b"Zoexx").unwrap();
    file[at..at + 5].copy_from_slice(decomposed.as_bytes());
    let stored = Gallery::from_bytes(&crate::support::sealed(&file[..file.len() - 4])).unwrap();
    assert_eq!((stored.people().len(), stored.get(composed).unwrap().sessions()), (1, 2));
}
