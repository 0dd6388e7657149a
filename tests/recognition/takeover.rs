//! An accept is about the hand that is at the mouse now, on all the people of the public datasets.

use cursorprint::eval::visits;
use cursorprint::event::Event;
use cursorprint::gallery::{EnrolError, Template};
use cursorprint::matcher::Against::{self, Anyone, Remote};
use cursorprint::matcher::Matcher;
use cursorprint::observe::{Observer, Span, profile, sample, window};
use cursorprint::profile::{Profile, Sample};

use crate::people::{FORCE, accepts};
use crate::real::{
    Folds, accounts, calibrated, folds, folds_without_absences, opening, per_cent, spliced,
};

/// How many other people follow each owner.
const OTHERS: usize = 5;

fn recent(events: &[Event]) -> Sample {
    Observer::after(events).sample(Span::Recent)
}

/// How often an accepted owner's session is still accepted once it has been made over.
fn taken_over(name: &str, make: impl Fn(&Matcher, &[Event], &[Event]) -> Sample) -> f64 {
    let in_fold = |(matcher, sessions): (&Matcher, Vec<_>)| {
        still_accepted(matcher, &accounts(matcher, &sessions), Anyone, &make)
    };
    per_cent(folds(name).into_iter().flat_map(in_fold))
}

fn still_accepted(
    matcher: &Matcher,
    accounts: &[(Template, &[Event])],
    against: Against,
    make: impl Fn(&Matcher, &[Event], &[Event]) -> Sample,
) -> Vec<bool> {
    let mut accepted = Vec::new();
    for (place, (template, events)) in accounts.iter().enumerate() {
        let own = opening(events, 120);
        if accepts(matcher, &recent(own), template, against) {
            let others = accounts.iter().cycle().skip(place + 1).take(OTHERS);
            let taken = others.map(|other| make(matcher, own, other.1));
            accepted.extend(taken.map(|it| accepts(matcher, &it, template, against)));
        }
    }
    accepted
}

fn at_once(seconds: u64) -> impl Fn(&Matcher, &[Event], &[Event]) -> Sample {
    move |_, own, other| recent(&spliced(own, 1, opening(other, seconds)))
}

#[test]
#[ignore = "needs the public datasets"]
fn movement_from_before_an_absence_carries_no_accept() {
    for name in ["game", "form"] {
        for span in [Span::Recent, Span::Session] {
            let nothing = taken_over(name, |_, own, _| {
                let mut observer = Observer::after(own);
                observer.wait(90_000);
                observer.sample(span)
            });
            let [twitch, others @ ..] = [1, 10, 13, 20].map(|seconds| {
                taken_over(name, |_, own, other| {
                    Observer::after(&spliced(own, 90, opening(other, seconds))).sample(span)
                })
            });
            println!("{name}, {span:?}: after an absence and 10, 13 and 20 s: {others:.1?}");
            assert_eq!([nothing, twitch], [0.0; 2], "{name}, {span:?}");
            // Each is an impostor's own claim, and the limit for one of 10 s is 2%.
            let holds = others.iter().zip([2.0, 1.0, 1.0]).all(|(found, most)| *found <= most);
            assert!(holds, "{name}, {span:?}: {others:?}");
        }
    }
}

#[test]
#[ignore = "needs the public datasets"]
fn the_newest_movement_vetoes_the_older_on_a_page_and_through_join() {
    for name in ["game", "form"] {
        let joined = taken_over(name, |matcher, own, other| {
            matcher.join(vec![(recent(own), 0), (recent(opening(other, 15)), 15_000)]).unwrap()
        });
        let curve = [3, 5, 10, 15, 20, 30, 60].map(|seconds| taken_over(name, at_once(seconds)));
        println!(
            "{name}: accepted after 3, 5, 10, 15, 20, 30 and 60 s of another hand: {curve:.0?}; joined, 15 s: {joined:.0}"
        );
        assert!(curve[3..].iter().chain([&joined]).all(|it| *it <= 10.0), "{name}");
    }
}

#[test]
#[ignore = "needs the public datasets"]
fn twenty_seconds_of_another_hand_end_most_accepts_against_either_impostor() {
    let kinds = [(Anyone, false), (Remote, false), (Remote, true)];
    let found = ["game", "pages", "form"].map(|name| {
        let found = kinds.map(|(against, is_calibrated)| {
            let (mut taken, mut owners) = (Vec::new(), [Vec::new(), Vec::new()]);
            for (matcher, sessions) in folds(name) {
                let accounts = accounts(matcher, &sessions);
                let site = is_calibrated.then(|| calibrated(matcher, &sessions));
                let matcher = site.as_ref().unwrap_or(matcher);
                taken.extend(still_accepted(matcher, &accounts, against, at_once(20)));
                for (template, events) in &accounts {
                    for probe in window::cut_or_whole(events, 60_000, 60_000).into_iter().map(recent) {
                        let merged = Profile::merged(&probe.parts).into();
                        owners[0].push(accepts(matcher, &merged, template, against));
                        owners[1].push(accepts(matcher, &probe, template, against));
                    }
                }
            }
            let [without, with] = owners.map(per_cent);
            [per_cent(taken), without - with]
        });
        println!("{name}: still accepted, and the points of owners lost, against anyone, remote and calibrated: {found:.1?}");
        assert!(found[1..].iter().all(|it| it[1] <= 5.0), "{name}");
        found
    });
    let [anyone, remote, calibrated] =
        [0, 1, 2].map(|kind| found.iter().map(|it| it[kind][0]).sum::<f64>() / 3.0);
    assert!(anyone <= 7.0 && remote.max(calibrated) <= 20.0, "{anyone} {remote} {calibrated}");
}

#[test]
#[ignore = "needs the public datasets"]
fn the_rule_costs_owners_little() {
    for (name, most) in [("game", 5.0), ("form", 10.0), ("pages", 15.0), ("days", 15.0)] {
        let mut accepted = [Vec::new(), Vec::new()];
        for (matcher, sessions) in folds(name) {
            for (template, events) in accounts(matcher, &sessions) {
                for probe in window::cut_or_whole(events, 60_000, 60_000) {
                    accepted[0].push(accepts(matcher, &profile(probe).into(), &template, Anyone));
                    accepted[1].push(accepts(matcher, &recent(probe), &template, Anyone));
                }
            }
        }
        let [without, with] = accepted.map(per_cent);
        println!(
            "{name}: owners accepted from a minute, {without:.0}% without the rule and {with:.0}% with it"
        );
        assert!(without - with <= most, "{name}");
    }
}

#[test]
#[ignore = "needs the public datasets"]
fn two_hands_in_one_session_are_not_enrolled_and_one_hand_is() {
    let mut single = Vec::new();
    for name in ["game", "form", "survey", "pages", "trackpad", "days", "desktop", "polled"] {
        let (mut mixed, earlier) = (Vec::new(), single.len());
        for (matcher, sessions) in folds(name) {
            let is_refused = |events: &[Event]| {
                matcher.enrol(None, &sample(events), 1, Default::default())
                    == Err(EnrolError::TwoHands)
            };
            single.extend(sessions.iter().map(|it| is_refused(&it.events)));
            let firsts: Vec<_> =
                sessions.iter().step_by(2).map(|it| opening(&it.events, 45)).collect();
            mixed.extend(firsts.windows(2).map(|pair| is_refused(&spliced(pair[0], 2, pair[1]))));
        }
        let (mixed, own) = (per_cent(mixed), per_cent(single[earlier..].iter().copied()));
        println!("{name}: refused {mixed:.0}% of two hands' sessions, and {own:.1}% of one's");
        assert!(name != "game" || mixed >= 75.0);
    }
    assert!(per_cent(single) <= 1.0);
}

#[test]
#[ignore = "needs the public datasets"]
fn another_hand_enters_a_template_only_by_force_and_then_stays_apart() {
    // One of form's 62 tries is 1.6%.
    another_hand(folds_without_absences, 2.5);
    another_hand(folds, 3.5);
}

fn another_hand(folds: Folds, most_added: f64) {
    for name in ["game", "form"] {
        let (mut added, mut apart) = (Vec::new(), Vec::new());
        for (matcher, sessions) in folds(name) {
            for pair in sessions.chunks(2).collect::<Vec<_>>().windows(2) {
                let (template, other) = (
                    visits::enrolled(matcher, &pair[0][0].events).unwrap(),
                    sample(opening(&pair[1][1].events, 60)),
                );
                let enrol = |how| matcher.enrol(Some(&template), &other, 1, how);
                let setups = |it: &Template| matcher.inspect(it).setups;
                added.push(enrol(Default::default()).is_ok());
                apart.extend(enrol(FORCE).map(|it| setups(&it) > setups(&template)));
            }
        }
        let [added, apart] = [added, apart].map(per_cent);
        println!("{name}: another hand added {added:.1}%; forced in and kept apart {apart:.0}%");
        assert!(added <= most_added && apart >= if name == "game" { 90.0 } else { 60.0 }, "{name}");
    }
}
