//! A sample comes from the client, so it can be anything.

use std::sync::LazyLock;

use cursorprint::event::{Event, Session};
use cursorprint::gallery::{EnrolError, Template};
use cursorprint::matcher::{Against, Matcher, Policy};
use cursorprint::observe::{profile, sample};
use cursorprint::profile::{Group, Profile, Sample};
use cursorprint::verdict::{Decision, Reason, Verification};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::people::{FORCE, MODEL, NEWCOMER, SHIPPED, accepts, enrolment, probe, template};
use crate::real::{accounts, folds, opening, per_cent};
use crate::support::seeded;

/// Sends a sample as bytes, as a client would, to a server that learns.
fn send(
    matcher: &Matcher,
    sample: &Sample,
    template: &mut Template,
    policy: Policy,
) -> Option<Verification> {
    let sample = Sample::from_bytes(&sample.to_bytes()).ok()?;
    Some(matcher.verify_and_update(&sample, template, policy, true, None))
}

fn is_accepted(answer: Option<Verification>) -> bool {
    answer.is_some_and(|it| it.decision == Decision::Accept)
}

fn edited(sample: &Sample, edit: impl Fn(&mut Profile)) -> Sample {
    let mut sample = sample.clone();
    sample.earlier.iter_mut().chain(&mut sample.parts).for_each(edit);
    sample
}

/// Gives each histogram the spread that its means imply, as a careful forger would.
fn make_consistent(profile: &mut Profile) {
    static HONEST: LazyLock<Profile> = LazyLock::new(|| sample(enrolment(0)).whole());
    let square = |group: &Group| group.means.iter().map(|it| it * it).sum::<f32>();
    for group in &mut profile.groups {
        let honest = HONEST.group(&group.name, group.version, group.means.len());
        if honest.is_some_and(|it| (square(it) + it.spread - 1.0).abs() < 0.002) {
            let length = square(group).sqrt().max(1.0);
            group.means.iter_mut().for_each(|mean| *mean = mean.max(0.0) / length);
            group.spread = (1.0 - square(group)).max(1e-9);
        }
    }
}

pub fn average(sessions: &[Session], seconds: f32) -> Profile {
    let mut mean = Profile::merged(sessions.iter().map(|it| profile(&it.events)));
    mean.fade(seconds / 4.0 / mean.windows);
    Profile { seconds, fingerprints: Vec::new(), ..mean }
}

#[test]
fn a_captured_sample_is_refused_after_small_edits() {
    let (mut own, captured) = (template(enrolment(NEWCOMER)), sample(probe(NEWCOMER)));
    let seen = SHIPPED.verify_and_update(&captured, &mut own, Default::default(), false, None);
    assert_eq!(seen.decision, Decision::Accept);
    let edits: [(fn(&mut Profile), _); 5] = [
        (|it| it.groups[1].means[3] += 1.0 / 4096.0, Reason::Replayed),
        (|it| it.groups.retain(|group| group.name != "rest"), Reason::Replayed),
        (|it| it.seconds *= 2.0, Reason::Replayed),
        (|it| it.groups.iter_mut().for_each(|group| group.spread *= 10_000.0), Reason::Forged),
        (
            |it| {
                it.groups
                    .iter_mut()
                    .flat_map(|group| &mut group.means)
                    .for_each(|mean| *mean *= 1.05)
            },
            Reason::Forged,
        ),
    ];
    for (edit, reason) in edits {
        let forged = edited(&edited(&captured, |it| it.fingerprints.clear()), edit);
        let answer = send(&SHIPPED, &forged, &mut own.clone(), Default::default()).unwrap();
        assert_eq!((answer.decision, answer.reason), (Decision::Reject, Some(reason)));
        let joined = SHIPPED.join(vec![(forged.clone(), 0)]).unwrap();
        assert!(!is_accepted(send(&SHIPPED, &joined, &mut own.clone(), Default::default())));
        let enrolled = SHIPPED.enrol(None, &forged, 1, Default::default());
        assert_eq!(enrolled.err(), (reason == Reason::Forged).then_some(EnrolError::Forged));
    }
}

#[test]
fn unknown_groups_never_enter_a_template() {
    let mut own = template(enrolment(0));
    for person in 1..12 {
        let padded = edited(&sample(probe(person)), |it| {
            let group = |number| Group {
                name: format!("{person:016}{number:016}").into(),
                version: 1,
                weight: 0.1,
                spread: 0.0,
                means: vec![-99.0; 96],
            };
            it.groups.extend((0..50).map(group));
        });
        own = SHIPPED.enrol(Some(&own), &padded, 1, FORCE).unwrap();
    }
    assert!(own.to_bytes().len() < 32_000, "{}", own.to_bytes().len());
}

#[test]
#[ignore = "needs the public datasets"]
fn being_average_is_no_evidence() {
    for name in ["game", "form", "survey"] {
        let mut accepted = Vec::new();
        for (matcher, sessions) in folds(name) {
            let accounts = accounts(matcher, &sessions);
            for seconds in [15.0, 30.0, 60.0, 120.0] {
                let mean = average(&sessions, seconds).into();
                accepted.extend(accounts.iter().map(|it| {
                    is_accepted(send(matcher, &mean, &mut it.0.clone(), Default::default()))
                }));
            }
        }
        let accepted = per_cent(accepted);
        println!("{name}: {accepted:.1}% of accounts accept their own people's mean");
        assert!(accepted <= 3.0, "{name}");
    }
}

#[derive(Clone, Debug)]
enum Edit {
    ScaleSpreads(f32),
    ScaleMeans(f32),
    ScaleAmounts(f32),
    MixWithAverage(f32),
    Drop(usize),
    CopyFromAverage(usize),
}

impl Edit {
    fn any() -> impl Strategy<Value = Self> {
        prop_oneof![
            (-1.0..4.0_f32).prop_map(|it| Self::ScaleSpreads(10_f32.powf(it))),
            (0.7..1.1_f32).prop_map(Self::ScaleMeans),
            (0.0..6.0_f32).prop_map(|it| Self::ScaleAmounts(10_f32.powf(it))),
            (0.0..0.8_f32).prop_map(Self::MixWithAverage),
            (2..12_usize).prop_map(Self::Drop),
            (2..6_usize).prop_map(Self::CopyFromAverage),
        ]
    }

    fn apply(&self, profile: &mut Profile, average: &Profile) {
        if let Self::ScaleAmounts(factor) = *self {
            profile.fade(factor);
            profile.seconds *= factor;
        }
        let mut place = 0_usize;
        profile.groups.retain_mut(|group| {
            place += 1;
            let towards = average.group(&group.name, group.version, group.means.len());
            let mut mix = |share: f32| {
                let pairs = group.means.iter_mut().zip(towards.iter().flat_map(|it| &it.means));
                pairs.for_each(|(own, other)| *own += share * (other - *own));
            };
            match *self {
                Self::MixWithAverage(share) => mix(share),
                Self::CopyFromAverage(every) if place.is_multiple_of(every) => mix(1.0),
                Self::ScaleSpreads(factor) => group.spread *= factor,
                Self::ScaleMeans(factor) => group.means.iter_mut().for_each(|it| *it *= factor),
                Self::Drop(every) => return !place.is_multiple_of(every),
                _ => {}
            }
            true
        });
    }
}

/// Somebody who holds each owner's movement sends edits of it. Gives the shares of strangers that are
/// accepted before and after, and how many edited samples the templates learnt from.
fn strangers_after_edits(
    matcher: &Matcher,
    accounts: Vec<(Template, &[Event])>,
    average: &Profile,
    tries: usize,
) -> ([f64; 2], u32) {
    let strangers: Vec<Sample> = accounts.iter().map(|it| sample(opening(it.1, 60))).collect();
    let (mut runner, mut accepted, mut learnt) =
        (TestRunner::new(seeded(1)), [Vec::new(), Vec::new()], 0);
    let attempts = prop::collection::vec(
        (prop::collection::vec(Edit::any(), 1..4), prop::bool::weighted(0.8)),
        tries,
    );
    for (owner, (before, _)) in accounts.iter().enumerate() {
        let mut after = before.clone();
        for (edits, is_careful) in attempts.new_tree(&mut runner).unwrap().current() {
            let forged = edited(&strangers[owner], |profile| {
                edits.iter().for_each(|edit| edit.apply(profile, average));
                profile.fingerprints.clear();
                if is_careful {
                    make_consistent(profile);
                }
            });
            send(matcher, &forged, &mut after, Against::Remote.into());
        }
        assert!(Template::from_bytes(&after.to_bytes()).is_ok() && after.to_bytes().len() < 32_000);
        learnt += after.sessions() - before.sessions();
        for (accepted, template) in accepted.iter_mut().zip([before, &after]) {
            let others = strangers.iter().enumerate().filter(|it| it.0 != owner);
            accepted.extend(others.map(|it| accepts(matcher, it.1, template, Against::Anyone)));
        }
    }
    (accepted.map(per_cent), learnt)
}

#[test]
fn no_edit_makes_a_simulated_persons_template_easier_for_strangers() {
    let accounts = (0..NEWCOMER).map(|it| (template(enrolment(it)), probe(it))).collect();
    let ([_, after], learnt) = strangers_after_edits(
        &MODEL,
        accounts,
        &average(&crate::people::PEOPLE.concat(), 60.0),
        48,
    );
    assert!(after <= 1.0 && learnt > 10, "{after}% after {learnt}");
}

#[test]
#[ignore = "needs the public datasets"]
fn no_edit_makes_a_real_template_easier_for_strangers() {
    for (name, (matcher, sessions)) in ["game", "form"]
        .into_iter()
        .flat_map(|name| folds(name).into_iter().map(move |it| (name, it)))
    {
        let ([before, after], learnt) = strangers_after_edits(
            matcher,
            accounts(matcher, &sessions),
            &average(&sessions, 60.0),
            12,
        );
        println!(
            "{name}: strangers accepted {before:.2}%, and {after:.2}% after learning from {learnt} edited samples"
        );
        assert!(after <= before.max(1.0) && learnt > 10, "{name}");
    }
}
