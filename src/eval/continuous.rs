//! How soon a change of person shows, and how often an owner is wrongly rejected.

use super::ranking::Labelled;
use super::summary::Continuous;
use crate::event::{Event, Kind};
use crate::model::train::evenly;
use crate::model::{Decision, Recogniser, Span};
use crate::parallel;

const CHECK_EVERY_MS: i64 = 1_000;

/// The most intruders who take over from one owner.
const MOST_INTRUDERS: usize = 24;

/// Plays each probe as its owner's, then each other person's on the end of it.
pub(super) fn measure(recogniser: &Recogniser, probes: &[Labelled]) -> Continuous {
    let outcomes = parallel::map(probes, |&(owner, events)| {
        let mut session = recogniser.clone();
        session.reset();
        let own = decisions(&mut session, owner, events);
        let intruders =
            evenly(probes.iter().filter(|probe| probe.0 != owner).collect(), MOST_INTRUDERS);
        let takeover = |intruder: &Labelled| {
            let after = decisions(&mut session.clone(), owner, intruder.1);
            let first = |wanted: fn(Decision) -> bool| {
                after.iter().find(|check| wanted(check.1)).map_or(f64::INFINITY, |check| check.0)
            };
            [first(|it| it == Decision::Reject), first(|it| it != Decision::Accept)]
        };
        // Only a session that was trusted can be taken over.
        let trusted = own.last().is_some_and(|check| check.1 == Decision::Accept);
        (own, intruders.into_iter().filter(|_| trusted).map(takeover).collect::<Vec<_>>())
    });
    let takeovers: Vec<[f64; 2]> =
        outcomes.iter().flat_map(|outcome| outcome.1.iter().copied()).collect();
    let median = |which: usize| {
        let mut seconds: Vec<f64> = takeovers.iter().map(|takeover| takeover[which]).collect();
        seconds.sort_by(f64::total_cmp);
        seconds.get(seconds.len() / 2).copied().filter(|seconds| seconds.is_finite())
    };
    let alarms = |checks: &[(f64, Decision)]| {
        let runs = checks.chunk_by(|a, b| a.1 == b.1);
        runs.filter(|run| run[0].1 == Decision::Reject).count()
    };
    Continuous {
        noticed: takeovers.iter().map(|takeover| takeover[0].is_finite()).collect(),
        median_seconds: median(0),
        median_seconds_to_doubt: median(1),
        false_alarms: outcomes.iter().map(|outcome| alarms(&outcome.0)).sum(),
        hours: outcomes
            .iter()
            .filter_map(|outcome| outcome.0.last())
            .map(|last| last.0 / 3600.0)
            .sum(),
    }
}

/// Plays the events on to the session, and gives the decision at each second of them.
fn decisions(session: &mut Recogniser, owner: &str, events: &[Event]) -> Vec<(f64, Decision)> {
    let Some(start_ms) = events.first().map(|event| event.time_ms) else { return Vec::new() };
    session.push(Event::marker(start_ms, Kind::Interrupt));
    let second = |event: &Event| (event.time_ms - start_ms) / CHECK_EVERY_MS;
    let check = |during: &[Event]| {
        during.iter().for_each(|event| session.push(*event));
        let decision =
            session.verify(owner, Span::Recent).map_or(Decision::Undecided, |it| it.decision);
        ((second(&during[0]) + 1) as f64, decision)
    };
    events.chunk_by(|a, b| second(a) == second(b)).map(check).collect()
}
