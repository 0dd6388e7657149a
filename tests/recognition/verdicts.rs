//! How verdicts behave, on simulated people.

use std::collections::BTreeMap;

use cursorprint::event::{Event, Kind};
use cursorprint::gallery::{Gallery, Template};
use cursorprint::matcher::{Among, Directory, Policy, Watch};
use cursorprint::observe::{Observer, Span, profile, sample};
use cursorprint::profile::{Group, Profile, Sample};
use cursorprint::verdict::{Decision, Reason, Verification};

use crate::people::{
    FITTED, MODEL, NEWCOMER, SHIPPED, enrolment, first_seconds, knowing, name, probe, template,
};

fn against(template: &Template, probe: &Profile) -> Verification {
    SHIPPED.verify(&probe.clone().into(), template, Policy::default())
}

fn outcome(answer: Verification) -> (Decision, Option<Reason>) {
    (answer.decision, answer.reason)
}

#[test]
fn a_verdict_starts_as_too_little_movement_and_firms_up() {
    let directory = knowing(&MODEL, []);
    let early = directory.identify(&sample(first_seconds(probe(0), 1)), 5, Among::All);
    assert_eq!((early.reason, early.candidates.len()), (Some(Reason::TooLittleMovement), 0));
    let belief_after = |seconds| -> f32 {
        let own = |person| {
            directory.probabilities(&sample(first_seconds(probe(person), seconds))).unwrap()[person]
        };
        (0..FITTED).map(own).sum()
    };
    assert!(belief_after(4) < belief_after(40));
}

#[test]
fn an_owner_is_accepted_and_others_are_rejected() {
    let own = template(enrolment(NEWCOMER));
    assert_eq!(outcome(against(&own, &profile(probe(NEWCOMER)))), (Decision::Accept, None));
    let others: Vec<_> =
        (0..FITTED).map(|it| outcome(against(&own, &profile(probe(it))))).collect();
    assert!(others.iter().all(|it| it.0 != Decision::Accept), "{others:?}");
    assert!(
        others.iter().filter(|it| **it == (Decision::Reject, None)).count() > FITTED / 2,
        "{others:?}"
    );
}

#[test]
fn too_little_movement_on_either_side_decides_nothing() {
    let undecided = (Decision::Undecided, Some(Reason::TooLittleMovement));
    let brief = profile(first_seconds(probe(NEWCOMER), 7));
    assert_eq!(outcome(against(&template(enrolment(NEWCOMER)), &brief)), undecided);
    let enough = profile(first_seconds(probe(NEWCOMER), 9));
    assert_ne!(outcome(against(&template(enrolment(NEWCOMER)), &enough)), undecided);
    let mut thin = Template::default();
    thin.add(profile(first_seconds(enrolment(NEWCOMER), 22)), 1, None);
    assert_eq!(outcome(against(&thin, &profile(probe(NEWCOMER)))), undecided);
}

#[test]
fn a_rarer_false_accept_raises_the_threshold() {
    let (own, probe) = (template(enrolment(0)), sample(probe(0)));
    let threshold =
        |share| SHIPPED.verify(&probe, &own, Policy::new(None, Some(share)).unwrap()).threshold;
    assert!([0.25, 0.05, 0.02, 0.01, 0.001, 0.0001].map(threshold).is_sorted_by(|a, b| a < b));
    assert!([0.0, 0.3, f32::NAN].into_iter().all(|share| Policy::new(None, Some(share)).is_err()));
}

#[test]
fn a_probe_never_scores_higher_for_moving_away_from_the_template() {
    let own = template(enrolment(0));
    for person in 0..4 {
        let score = |stretch: f32| {
            let (mut probe, centre) = (profile(probe(person)), own.profile([0]));
            for group in &mut probe.groups {
                let Some(from) = centre.group(&group.name, group.version, group.means.len()) else {
                    continue;
                };
                group
                    .means
                    .iter_mut()
                    .zip(&from.means)
                    .for_each(|(it, from)| *it = from + stretch * (*it - from));
            }
            against(&own, &probe).score
        };
        let scores = [0.1, 0.5, 0.8, 1.0, 1.3, 2.0, 5.0].map(score);
        assert!(scores.is_sorted_by(|a, b| a >= b) && scores[0] > scores[6], "{scores:?}");
    }
}

#[test]
fn a_sample_gains_nothing_by_hiding_groups_or_claiming_a_wide_spread() {
    let own = template(enrolment(NEWCOMER));
    for person in 0..8 {
        let [mut wild, mut bare] = [(); 2].map(|()| profile(probe(person)));
        wild.groups.iter_mut().for_each(|group| group.spread = 1e9);
        assert_ne!(against(&own, &wild).decision, Decision::Accept);
        bare.groups.retain(|group| group.name == "speed");
        assert_eq!(
            outcome(against(&own, &bare)),
            (Decision::Undecided, Some(Reason::UnfamiliarConditions))
        );
    }
}

#[test]
fn a_stored_gallery_verifies_its_people_when_groups_come_and_go() {
    let group = |name: &'static str, version| Group {
        name: name.into(),
        version,
        weight: 1.0,
        spread: 0.1,
        means: vec![0.5; 8],
    };
    let mut earlier = profile(enrolment(NEWCOMER));
    earlier.groups.push(group("retired", 1));
    let (mut gallery, mut template) = (Gallery::default(), Template::default());
    template.add(earlier, 1, None);
    gallery.set("ada", template).unwrap();
    let stored = Gallery::from_bytes(&gallery.to_bytes()).unwrap();
    assert!(stored.get("ada").unwrap().profile([0]).group("retired", 1, 8).is_some());

    let directory = Directory::new(SHIPPED.clone(), stored);
    let decision = |person| {
        let mut later = profile(probe(person));
        later.groups.retain(|group| group.name != "pulse_dip" && group.name != "rest");
        later.groups.extend([group("novel", 1), group("rest", 2)]);
        directory.verify(&later.into(), "ada", Policy::default(), Among::Enrolled).unwrap().decision
    };
    assert_eq!([NEWCOMER, 0].map(decision), [Decision::Accept, Decision::Reject]);
}

#[test]
fn a_replay_is_refused_at_any_time_place_or_starting_point() {
    let mut own = template(enrolment(NEWCOMER));
    let mut show = |events: &[Event]| {
        outcome(SHIPPED.verify_and_update(&sample(events), &mut own, Policy::default(), true, None))
    };
    let (events, replayed) = (probe(NEWCOMER), (Decision::Reject, Some(Reason::Replayed)));
    assert_eq!(show(events), (Decision::Accept, None));
    let moved = |it: &Event| Event {
        time_ms: it.time_ms + 86_400_007,
        x: it.x + 37.0,
        y: it.y - 11.0,
        ..*it
    };
    let elsewhere: Vec<Event> = events.iter().map(moved).collect();
    for again in [events, &elsewhere, &events[events.len() / 3..], &enrolment(NEWCOMER)[500..2500]]
    {
        assert_eq!(show(again), replayed);
    }
    assert_eq!([show(probe(0)).1, show(probe(0)).1], [None, replayed.1]);
}

#[test]
fn a_script_is_neither_accepted_nor_named_nor_enrolled() {
    let step = |number: i64| {
        let (stroke, along) = (number / 40, (number % 40) as f32 * 12.0);
        Event::new(
            number * 17 + stroke * 300,
            Kind::Move,
            if stroke % 2 == 0 { along } else { 480.0 - along },
            along / 3.0 * (stroke % 2) as f32,
        )
    };
    let script = profile(&(0..2000).map(step).collect::<Vec<_>>());
    assert_eq!(
        outcome(against(&template(enrolment(0)), &script)),
        (Decision::Reject, Some(Reason::Scripted))
    );
    let script = Sample::from(script);
    assert_eq!(knowing(&MODEL, []).identify(&script, 1, Among::All).reason, Some(Reason::Scripted));
    assert!(
        SHIPPED
            .enrol(None, &script, 1, Default::default())
            .unwrap_err()
            .to_string()
            .contains("scripted")
    );
}

#[test]
fn the_recent_past_shows_a_change_of_person() {
    let mut observer = Observer::default();
    [enrolment(0), enrolment(0), enrolment(0), enrolment(1), probe(1)]
        .concat()
        .iter()
        .for_each(|event| observer.push(event));
    let first = |span| {
        knowing(&MODEL, [])
            .identify(&observer.sample(span), 1, Among::All)
            .candidates
            .remove(0)
            .user
    };
    assert_eq!([first(Span::Session), first(Span::Recent)], [name(0), name(1)]);
}

#[test]
fn enrolling_a_name_of_the_model_replaces_that_person() {
    let directory = knowing(&MODEL, [(name(0), NEWCOMER)]);
    assert_eq!(directory.people().len(), FITTED);
    let first = directory.identify(&sample(probe(NEWCOMER)), 1, Among::All).candidates.remove(0);
    assert_eq!((&*first.user, first.enrolled), (name(0), true));
}

#[test]
fn a_search_of_a_large_gallery_finds_whom_a_full_ranking_finds() {
    let names: Vec<String> = (0..600).map(|number| format!("{number:03}")).collect();
    let (mut gallery, templates) =
        (Gallery::default(), [0, 1, 2, NEWCOMER].map(|it| template(enrolment(it))));
    for (number, name) in names.iter().enumerate() {
        gallery.set(name, templates[if number == 555 { 3 } else { number % 3 }].clone()).unwrap();
    }
    let (directory, probe) = (Directory::new(SHIPPED.clone(), gallery), sample(probe(NEWCOMER)));
    let verdict = directory.identify(&probe, 1, Among::Enrolled);
    assert_eq!((verdict.decision.as_deref(), &*verdict.candidates[0].user), (Some("555"), "555"));
    assert!(directory.probabilities(&probe).unwrap()[96 + 555] > 0.9);
}

#[test]
fn a_verdict_agrees_with_itself_and_with_the_probabilities_that_are_measured() {
    // The model knows the same person under another name, and from more movement.
    let mut gallery = Gallery::default();
    gallery.set("ada", template(first_seconds(enrolment(3), 60))).unwrap();
    let directory = Directory::new(MODEL.clone(), gallery);
    for person in 0..FITTED {
        let probe = sample(probe(person));
        let (verdict, measured) =
            (directory.identify(&probe, 3, Among::All), directory.probabilities(&probe).unwrap());
        let first = &verdict.candidates[0];
        assert!(verdict.decision.is_none() || verdict.decision.as_ref() == Some(&first.user));
        assert_eq!((verdict.hand, verdict.computer), (first.hand, first.computer));
        assert_eq!(
            measured[directory.people().iter().position(|it| *it == first.user).unwrap()],
            first.probability
        );
        assert_eq!(verdict.decision.as_deref() == Some("ada"), person == 3);
    }
}

#[test]
fn nobody_is_named_whose_claim_is_not_accepted() {
    let directory = knowing(&SHIPPED, (0..FITTED).map(|person| (name(person), person)));
    let mut named = 0;
    for (person, seconds) in
        (0..NEWCOMER).flat_map(|it| [6, 10, 15, 25, 45].map(|seconds| (it, seconds)))
    {
        let probe = sample(first_seconds(probe(person), seconds));
        if let Some(name) = directory.identify(&probe, 1, Among::Enrolled).decision {
            let claim = directory.verify(&probe, &name, Policy::default(), Among::Enrolled);
            assert_eq!(claim.unwrap().decision, Decision::Accept, "{person}, {seconds} s");
            named += 1;
        }
    }
    assert!(named >= FITTED, "{named}");
}

#[test]
fn a_visitor_without_a_mouse_gets_their_own_reason() {
    let touched = Sample { is_touch_only: true, ..Sample::default() };
    let answer = SHIPPED.verify(&touched, &template(enrolment(0)), Policy::default());
    assert_eq!(outcome(answer), (Decision::Undecided, Some(Reason::TouchOnly)));
    assert_eq!(
        SHIPPED.enrol(None, &touched, 1, Default::default()).unwrap_err().reason(),
        "touch-only"
    );
}

#[test]
fn exposure_claims_no_more_than_the_people_measured() {
    let exposure = knowing(&MODEL, []).exposure(&profile(probe(NEWCOMER))).unwrap();
    for rarity in [exposure.overall, exposure.hand, exposure.computer] {
        let figures = [1.0, rarity.low, rarity.estimate, rarity.high, FITTED as f32 + 0.01];
        assert!(figures.is_sorted(), "{rarity:?}");
    }
}

#[test]
fn a_watch_reports_each_change_once_and_never_lets_an_accept_wait_its_turn() {
    let (mut gallery, others) = (Gallery::default(), [0, 1, 2].map(|it| template(enrolment(it))));
    (0..300).for_each(|it| gallery.set(&format!("{it:03}"), others[it % 3].clone()).unwrap());
    gallery.set("150", template(enrolment(NEWCOMER))).unwrap();
    let (directory, mut watch) =
        (Directory::new(SHIPPED.clone(), gallery.clone()), Watch::default());
    let mut known = BTreeMap::new();
    let mut look = |movement: &Sample| {
        for (name, answer) in watch.changes(&directory, movement) {
            assert_ne!(known.insert(name, answer.decision), Some(answer.decision));
        }
        known.clone()
    };
    assert_eq!(look(&Sample::default()).len(), 300);
    assert_eq!(look(&sample(probe(NEWCOMER)))["150"], Decision::Accept);
    let other = sample(probe(3));
    assert_ne!(look(&other)["150"], Decision::Accept);
    for (name, decision) in (0..13).map(|_| look(&other)).last().unwrap() {
        let answer = directory.verify(&other, name, Policy::default(), Among::Enrolled).unwrap();
        assert_eq!(decision, answer.decision);
    }

    gallery.remove("000");
    gallery.set("new", others[0].clone()).unwrap();
    watch.follow(directory.gallery(), &gallery);
    let changed = directory.with_gallery(gallery);
    assert_eq!(watch.changes(&changed, &other).iter().map(|it| it.0).collect::<Vec<_>>(), ["new"]);
}
