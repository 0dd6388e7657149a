//! How verdicts behave, on simulated people.

use cursorprint::event::{Event, Kind};
use cursorprint::model::{Decision, Gallery, Profile, Reason, Recogniser, Span};

use crate::cohort::{FITTED, MODEL, NEWCOMER, enrolment, name, probe};

fn knowing(name: &str, events: &[Event]) -> Recogniser {
    let mut gallery = Gallery::default();
    gallery.enrol(name, &Profile::of(events)).unwrap();
    let mut recogniser = Recogniser::new(MODEL.clone());
    recogniser.set_gallery(&gallery);
    recogniser
}

fn first_seconds(events: &[Event], seconds: i64) -> &[Event] {
    &events[..events.partition_point(|event| event.time_ms < events[0].time_ms + 1000 * seconds)]
}

#[test]
fn a_verdict_starts_as_too_little_movement_and_firms_up() {
    let mut recogniser = Recogniser::new(MODEL.clone());
    let early = recogniser.replay(first_seconds(probe(0), 1)).identify(Span::Session, 5);
    assert_eq!((early.reason, early.candidates.len()), (Some(Reason::TooLittleMovement), 0));
    let mut belief_after = |seconds| -> f32 {
        let own = |person| {
            recogniser
                .replay(first_seconds(probe(person), seconds))
                .probabilities(Span::Session)
                .unwrap()[person]
        };
        (0..FITTED).map(own).sum()
    };
    assert!(belief_after(4) < belief_after(40));
}

#[test]
fn an_enrolled_person_is_accepted_and_others_are_not() {
    let mut recogniser = knowing("ada", enrolment(NEWCOMER));
    let mut decide =
        |person| recogniser.replay(probe(person)).verify("ada", Span::Session).unwrap().decision;
    assert_eq!(decide(NEWCOMER), Decision::Accept);
    assert!((NEWCOMER + 1..NEWCOMER + 4).all(|other| decide(other) != Decision::Accept));
    let verdict = recogniser.replay(probe(NEWCOMER)).identify(Span::Session, 1);
    assert_eq!((&*verdict.candidates[0].user, verdict.candidates[0].enrolled), ("ada", true));
}

#[test]
fn unfamiliar_conditions_never_accept_or_name() {
    let moves: Vec<_> =
        enrolment(NEWCOMER).iter().filter(|event| event.kind == Kind::Move).copied().collect();
    let mut recogniser = knowing("ada", &moves);
    let answer = recogniser.replay(&moves).verify("ada", Span::Session).unwrap();
    assert_eq!(
        (answer.decision, answer.reason),
        (Decision::Undecided, Some(Reason::UnfamiliarConditions))
    );
    let verdict = recogniser.identify(Span::Session, 1);
    assert_eq!((&*verdict.candidates[0].user, verdict.decision), ("ada", None));
}

#[test]
fn the_recent_past_shows_a_change_of_person() {
    let mut recogniser = Recogniser::new(MODEL.clone());
    recogniser.replay(&[enrolment(0), enrolment(0), probe(1)].concat());
    let first = |span| recogniser.identify(span, 1).candidates.remove(0).user;
    assert_eq!([first(Span::Session), first(Span::Recent)], [name(0), name(1)]);
}

#[test]
fn a_suspended_session_resumes_with_the_same_verdict() {
    let [mut before, mut after] = [(); 2].map(|()| Recogniser::new(MODEL.clone()));
    after.resume(&before.replay(probe(2)).suspend()).unwrap();
    assert_eq!(after.identify(Span::Session, 5), before.identify(Span::Session, 5));
}

#[test]
fn enrolling_a_name_of_the_model_replaces_that_person() {
    let mut recogniser = knowing(name(0), enrolment(NEWCOMER));
    assert_eq!(recogniser.people().len(), FITTED);
    let first = recogniser.replay(probe(NEWCOMER)).identify(Span::Session, 1).candidates.remove(0);
    assert_eq!((&*first.user, first.enrolled), (name(0), true));
}

#[test]
fn exposure_claims_no_more_than_the_people_measured() {
    let exposure = Recogniser::new(MODEL.clone()).replay(probe(NEWCOMER)).exposure().unwrap();
    for rarity in [exposure.overall, exposure.hand, exposure.computer] {
        let figures = [1.0, rarity.low, rarity.estimate, rarity.high, FITTED as f32 + 0.01];
        assert!(figures.is_sorted(), "{rarity:?}");
    }
}
