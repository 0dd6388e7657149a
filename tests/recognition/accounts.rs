//! The life of an account, on simulated people.

use cursorprint::dataset::Population;
use cursorprint::event::Event;
use cursorprint::gallery::{EnrolError, Gallery, Template};
use cursorprint::matcher::{Against, Among, Enrolment, JoinError, Policy};
use cursorprint::observe::{Observer, Span, profile, sample, window};
use cursorprint::profile::{Group, Sample};
use cursorprint::train::{Setup, TrainError, calibrate, measure};
use cursorprint::verdict::{Decision, Reason};

use crate::people::{
    FITTED, FORCE, MODEL, NEWCOMER, SHIPPED, enrolment, first_seconds, knowing, name, probe,
    template,
};
use crate::real::{opening, spliced};

const DAY_MS: i64 = 86_400_000;

fn visits(person: usize, count: usize) -> Vec<Sample> {
    let population = Population { people: NEWCOMER + 4, seconds: vec![35; count + 2], seed: 3 };
    population.person(person)[2..].iter().map(|session| sample(&session.events)).collect()
}

fn decide(template: &Template, probe: &Sample) -> Decision {
    SHIPPED.verify(probe, template, Policy::default()).decision
}

#[test]
fn a_short_enrolment_is_refused_with_how_much_more_is_needed() {
    let brief = sample(first_seconds(probe(0), 3));
    let refusal = SHIPPED.enrol(None, &brief, 1, Enrolment::default()).unwrap_err();
    assert_eq!(
        refusal,
        EnrolError::TooLittleMovement { seconds_needed: (5.0 - brief.seconds()).ceil() as u32 }
    );
}

#[test]
fn short_visits_add_up_until_the_template_can_decide() {
    let (mut own, later) = (None, sample(probe(NEWCOMER)));
    for (visit, can_decide) in
        window::in_turn(enrolment(NEWCOMER), &[9, 9, 9]).into_iter().zip([false, false, true])
    {
        let template =
            SHIPPED.enrol(own.as_ref(), &sample(visit), 1, Enrolment::default()).unwrap();
        let (found, answer) =
            (SHIPPED.inspect(&template), SHIPPED.verify(&later, &template, Policy::default()));
        assert_eq!(
            (found.seconds_needed, found.setups),
            ((25.0 - found.seconds).max(0.0).ceil(), 1)
        );
        assert_eq!(answer.reason != Some(Reason::TooLittleMovement), can_decide);
        own = Some(template);
    }
}

#[test]
fn join_keeps_what_came_since_the_last_absence_and_counts_it_once() {
    let [a, b, c] = window::in_turn(enrolment(NEWCOMER), &[20, 20, 8])[..] else {
        panic!("it has three visits")
    };
    let joined = |arrivals: &[(&[Event], i64)]| {
        let joined = SHIPPED
            .join(
                arrivals.iter().map(|(events, seconds)| (sample(events), 1000 * seconds)).collect(),
            )
            .unwrap();
        Sample::from_bytes(&joined.to_bytes()).unwrap().seconds().round()
    };
    assert_eq!(joined(&[(c, 110), (a, 20), (b, 80)]), 48.0);
    assert_eq!(joined(&[(a, 20), (b, 40), (c, 140)]), 8.0);
    assert_eq!(joined(&[(a, 20), (a, 21), (b, 41)]), 40.0);
    assert_eq!(joined(&[(a, 20), (b, 40), (&[], 70)]), 40.0);
    for last in [&[][..], b] {
        assert_eq!(joined(&[(a, 20), (b, 40), (last, 130)]), 0.0);
    }
    let changed = MODEL.join(vec![(sample(probe(0)), 0), (sample(b), 20_000)]).unwrap();
    assert_eq!(changed.seconds().round(), 20.0);
    assert!(SHIPPED.join(vec![Default::default(); 1001]).is_err());
}

#[test]
fn join_keeps_all_of_a_session_that_is_sent_again_with_more_in_it() {
    let sent = |seconds| sample(&spliced(probe(0), 90, opening(enrolment(NEWCOMER), seconds)));
    let joined = SHIPPED.join(vec![(sent(60), 0), (sent(75), 15_000)]).unwrap();
    assert!((joined.seconds() - 75.0).abs() < 3.0, "{}", joined.seconds());
}

#[test]
fn join_refuses_times_in_seconds() {
    let now = std::time::UNIX_EPOCH.elapsed().unwrap();
    let refusal = |time| SHIPPED.join(vec![(sample(probe(0)), time)]).err();
    assert_eq!(refusal(now.as_secs() as i64 - 3600), Some(JoinError::TimesInSeconds));
    assert_eq!(refusal(now.as_millis() as i64), None);
}

#[test]
fn what_came_before_an_absence_is_neither_judged_nor_learnt_from() {
    let own = template(enrolment(NEWCOMER));
    for (before, after) in [(NEWCOMER, 0), (0, NEWCOMER)] {
        let session = sample(&spliced(probe(before), 90, opening(probe(after), 20)));
        assert!(session.earlier.is_some());
        let outcome = |sample: &Sample| {
            let mut updated = own.clone();
            let answer =
                SHIPPED.verify_and_update(sample, &mut updated, Against::Remote.into(), true, None);
            let verdict = knowing(&MODEL, []).identify(sample, 3, Among::All);
            (answer, updated, verdict, SHIPPED.enrol(Some(&own), sample, 1, FORCE).unwrap())
        };
        assert!(outcome(&session) == outcome(&Sample { earlier: None, ..session.clone() }));
    }
}

#[test]
fn copies_and_later_states_of_a_template_are_one_account() {
    let mut templates: Vec<_> = (0..10).map(|person| template(enrolment(person))).collect();
    let once = calibrate(&SHIPPED, &templates, false).unwrap();
    let later = SHIPPED.enrol(Some(&templates[0]), &sample(probe(0)), 1, FORCE).unwrap();
    templates.extend(vec![templates[0].clone(); 8].into_iter().chain([later]));
    assert!(calibrate(&SHIPPED, &templates, false).unwrap().model == once.model);
    assert_eq!(measure(&SHIPPED, &templates, Default::default()).unwrap().accounts, 10);
    assert_eq!(
        calibrate(&SHIPPED, &templates[10..], false).err(),
        Some(TrainError::TooFewAccounts(1))
    );
}

#[test]
fn a_session_enrolled_twice_or_an_old_export_imported_changes_nothing() {
    let mut own = template(enrolment(0));
    assert_eq!(
        SHIPPED.enrol(Some(&own), &sample(enrolment(0)), 1, Enrolment::default()),
        Ok(own.clone())
    );
    let mut exports = vec![own.clone()];
    for visit in visits(0, 9) {
        own.add(visit.whole(), 1, None);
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
    let (own, other) = (template(enrolment(NEWCOMER)), sample(enrolment(0)));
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
    let elsewhere = |events| sample(&Setup { scale: 1.2, ..Setup::at_rate(144.0) }.apply(events));
    let second =
        Population { people: NEWCOMER + 4, seconds: vec![90; 4], seed: 3 }.person(NEWCOMER);
    let (first, there) = (template(enrolment(NEWCOMER)), elsewhere(probe(NEWCOMER)));
    let mut own = SHIPPED.enrol(Some(&first), &elsewhere(&second[3].events), 1, FORCE).unwrap();
    for visit in &visits(NEWCOMER, 12)[2..] {
        own = SHIPPED.enrol(Some(&own), visit, 1, FORCE).unwrap();
    }
    assert_eq!(
        (SHIPPED.inspect(&own).setups, decide(&own, &sample(probe(NEWCOMER)))),
        (2, Decision::Accept)
    );
    let second_only = SHIPPED.enrol(None, &elsewhere(&second[3].events), 1, FORCE).unwrap();
    let [both, first, second] =
        [&own, &first, &second_only].map(|it| SHIPPED.verify(&there, it, Policy::default()));
    assert!(
        (both.score - second.score).abs() < 0.01
            && both.score > first.score
            && both.computer > first.computer.map(|it| it + 3.0),
        "{both:?} {first:?} {second:?}"
    );
    assert_eq!([both.new_setup, first.new_setup], [false, true]);
    assert!((0..FITTED).all(|other| decide(&own, &elsewhere(probe(other))) != Decision::Accept));
}

#[test]
fn a_template_stays_small_and_dated_over_a_hundred_updates() {
    let how = Enrolment { now_ms: Some(0), ..Enrolment::default() };
    let mut own = SHIPPED.enrol(None, &sample(enrolment(NEWCOMER)), 1, how).unwrap();
    for (day, visit) in (1..).zip(visits(NEWCOMER, 220)) {
        SHIPPED.verify_and_update(&visit, &mut own, Policy::default(), true, Some(day * DAY_MS));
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
        own.add(
            Sample::from_bytes(&Sample::from(sample).to_bytes()).unwrap().whole(),
            1,
            Some(visit * 999 * DAY_MS),
        );
        assert!(Template::from_bytes(&own.to_bytes()).is_ok());
    }
}

#[test]
fn old_sessions_fade() {
    let [old, new] = [0, 1].map(|person| profile(enrolment(person)));
    let mut own = Template::default();
    own.add(old.clone(), 1, Some(0));
    own.add(new.clone(), 1, Some(365 * DAY_MS));
    assert!(own.profile(0..2).distance(&new) < own.profile(0..2).distance(&old) / 20.0);
}

#[test]
fn a_template_learns_only_from_what_it_accepts_and_only_if_asked() {
    let sessions = |visit: &Sample, policy, learn| {
        let mut own = template(enrolment(NEWCOMER));
        let answer = SHIPPED.verify_and_update(visit, &mut own, policy, learn, None);
        (answer.decision == Decision::Accept, own.sessions())
    };
    let (own, strict) = (sample(probe(NEWCOMER)), Policy::new(None, Some(0.0001)).unwrap());
    assert_eq!(
        [true, false].map(|learn| sessions(&own, Policy::default(), learn)),
        [(true, 2), (true, 1)]
    );
    for visit in visits(NEWCOMER, 10) {
        let (is_accepted, count) = sessions(&visit, strict, true);
        assert!(is_accepted || count == 1);
    }
    assert!(
        visits(0, 20).iter().all(|attempt| sessions(attempt, Against::Remote.into(), true).1 == 1)
    );
}

#[test]
fn a_sample_that_was_accepted_and_not_learnt_can_still_be_enrolled() {
    let (mut own, visit) =
        (template(enrolment(NEWCOMER)), Observer::after(probe(NEWCOMER)).sample(Span::Recent));
    assert_eq!(
        SHIPPED.verify_and_update(&visit, &mut own, Policy::default(), false, None).decision,
        Decision::Accept
    );
    for how in [Enrolment::default(), FORCE] {
        let enrolled = SHIPPED.enrol(Some(&own), &visit, 1, how).unwrap();
        assert_eq!(enrolled.sessions(), 2);
        assert_eq!(SHIPPED.enrol(Some(&enrolled), &visit, 1, how), Ok(enrolled));
    }
}

#[test]
fn a_reference_population_is_verified_only_on_request_and_a_sites_people_always() {
    let probe = sample(probe(0));
    let verifies = |matcher, name, among| {
        knowing(matcher, []).verify(&probe, name, Policy::default(), among).is_ok()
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
            .verify(&sample(probe(person)), "twin 3", Policy::default(), Among::Enrolled)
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
