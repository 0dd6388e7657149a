//! How soon a change of person shows, and how often an owner is wrongly rejected.

use serde::Serialize;

use super::count::Count;
use super::recogniser::Labelled;
use crate::event::{Event, Kind};
use crate::matcher::{Directory, Policy};
use crate::observe::{Observer, Span};
use crate::parallel;
use crate::select::evenly;
use crate::verdict::Decision;

const CHECK_EVERY_MS: i64 = 1_000;

/// Takeovers over all owners, which is plenty for a median.
const MOST_TAKEOVERS: usize = 600;

/// How long an intruder is watched.
const MOST_CHECKS: usize = 90;

/// Verification of the recent past, with one person's recording spliced on to another's.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Continuous {
    /// Changes of person that led to a rejection before the recording ended.
    pub noticed: Count,
    /// The median seconds from the change to that rejection, if half were noticed.
    pub median_seconds: Option<f64>,
    /// The same in activity, which leaves out the time spent typing or reading.
    pub median_active_seconds: Option<f64>,
    /// The median seconds until the claim is no longer accepted.
    pub median_seconds_to_doubt: Option<f64>,
    /// How often a rejection began during an owner's own recording.
    pub false_alarms: usize,
    /// The hours of those recordings.
    pub hours: f64,
}

/// Plays each probe as its owner's, then other people's on the end of it.
pub(super) fn measure(directory: &Directory, probes: &[Labelled], policy: Policy) -> Continuous {
    let outcomes = parallel::map(probes, |&(owner, events)| {
        let decide = |observer: &Observer| {
            let answer = directory.verify_each(&observer.sample(Span::Recent), &[owner], policy);
            answer[0].as_ref().map_or(Decision::Undecided, |it| it.decision)
        };
        let mut observer = Observer::default();
        let own: Vec<_> = checks(&mut observer, events, decide).collect();
        let others = probes.iter().filter(|probe| probe.0 != owner).collect();
        let takeover = |&(_, events): &Labelled| {
            let (mut observer, mut doubted) = (observer.clone(), f64::INFINITY);
            let before = observer.seconds();
            let decide = |it: &Observer| (decide(it), f64::from(it.seconds() - before).round());
            for (seconds, (decision, active)) in
                checks(&mut observer, events, decide).take(MOST_CHECKS)
            {
                match decision {
                    Decision::Reject => return [seconds, doubted.min(seconds), active],
                    Decision::Undecided => doubted = doubted.min(seconds),
                    Decision::Accept => {}
                }
            }
            [f64::INFINITY, doubted, f64::INFINITY]
        };
        // Only a session that was trusted can be taken over.
        let trusted = own.last().is_some_and(|check| check.1 == Decision::Accept);
        let intruders =
            evenly(others, if trusted { MOST_TAKEOVERS.div_ceil(probes.len()) } else { 0 });
        (own, intruders.into_iter().map(takeover).collect::<Vec<_>>())
    });
    let takeovers: Vec<[f64; 3]> =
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
        median_active_seconds: median(2),
        median_seconds_to_doubt: median(1),
        false_alarms: outcomes.iter().map(|outcome| alarms(&outcome.0)).sum(),
        hours: outcomes
            .iter()
            .filter_map(|outcome| outcome.0.last())
            .map(|last| last.0 / 3600.0)
            .sum(),
    }
}

/// Plays the events on, and gives the decision after each second that has any.
fn checks<Answer>(
    observer: &mut Observer,
    events: &[Event],
    decide: impl Fn(&Observer) -> Answer,
) -> impl Iterator<Item = (f64, Answer)> {
    let start_ms = events.first().map_or(0, |event| event.time_ms);
    observer.push(&Event::marker(0, Kind::Interrupt));
    let second = move |event: &Event| (event.time_ms - start_ms) / CHECK_EVERY_MS;
    events.chunk_by(move |a, b| second(a) == second(b)).map(move |during| {
        during.iter().for_each(|event| {
            observer.push(&Event { time_ms: event.time_ms - start_ms, ..*event })
        });
        ((second(&during[0]) + 1) as f64, decide(observer))
    })
}
