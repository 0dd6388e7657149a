//! How soon a change of person shows, and how often an owner is wrongly rejected.

use serde::Serialize;

use super::count::Count;
use super::piece::Piece;
use crate::event::{Event, Kind};
use crate::matcher::{Detail, Directory, Policy};
use crate::observe::{Observer, Span};
use crate::parallel;
use crate::select::evenly;
use crate::verdict::Decision;

const NEVER: f64 = f64::INFINITY;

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
pub(super) fn measure(directory: &Directory, probes: &[Piece], policy: Policy) -> Continuous {
    let outcomes = parallel::map(probes, |probe| {
        let decide = |observer: &Observer, detail| {
            let sample = observer.sample(Span::Recent);
            let recent = directory.matcher().probe(&sample).for_only(detail);
            let answer = directory.verify_probe(&recent, probe.user(), policy);
            answer.map_or(Decision::Undecided, |it| it.decision)
        };
        let (mut observer, mut rejected, mut seconds) = (Observer::default(), vec![false], 0.0);
        for (end, during) in each_second(&mut observer, &probe.events) {
            during.for_each(|event| observer.push(&event));
            rejected.push(decide(&observer, Detail::Rejection) == Decision::Reject);
            seconds = end;
        }
        let takeover = |intruder: &Piece| {
            let (before, mut observer) = (observer.seconds(), observer.clone());
            let mut doubted = NEVER;
            for (end, during) in each_second(&mut observer, &intruder.events).take(MOST_CHECKS) {
                during.for_each(|event| observer.push(&event));
                let detail = if doubted == NEVER { Detail::Decision } else { Detail::Rejection };
                let active = f64::from(observer.seconds() - before).round();
                match decide(&observer, detail) {
                    Decision::Reject => return [end, doubted.min(end), active],
                    Decision::Undecided => doubted = doubted.min(end),
                    Decision::Accept => {}
                }
            }
            [NEVER, doubted, NEVER]
        };
        // Only a session that was trusted can be taken over.
        let is_trusted = decide(&observer, Detail::Decision) == Decision::Accept;
        let others = probes.iter().filter(|it| is_trusted && it.user() != probe.user()).collect();
        let intruders = evenly(others, MOST_TAKEOVERS.div_ceil(probes.len()));
        let alarms = rejected.windows(2).filter(|pair| !pair[0] && pair[1]).count();
        (alarms, intruders.into_iter().map(takeover).collect::<Vec<_>>(), seconds)
    });
    let takeovers: Vec<[f64; 3]> =
        outcomes.iter().flat_map(|outcome| outcome.1.iter().copied()).collect();
    let median = |which: usize| {
        let mut seconds: Vec<f64> = takeovers.iter().map(|takeover| takeover[which]).collect();
        seconds.sort_by(f64::total_cmp);
        seconds.get(seconds.len() / 2).copied().filter(|seconds| seconds.is_finite())
    };
    Continuous {
        noticed: takeovers.iter().map(|takeover| takeover[0].is_finite()).collect(),
        median_seconds: median(0),
        median_active_seconds: median(2),
        median_seconds_to_doubt: median(1),
        false_alarms: outcomes.iter().map(|outcome| outcome.0).sum(),
        hours: outcomes.iter().map(|outcome| outcome.2 / 3600.0).sum(),
    }
}

/// Breaks the observer's path, and gives the end and the events of each second that has any.
fn each_second<'a>(
    observer: &mut Observer,
    events: &'a [Event],
) -> impl Iterator<Item = (f64, impl Iterator<Item = Event> + use<'a>)> + use<'a> {
    observer.push(&Event::marker(0, Kind::Interrupt));
    let start_ms = events.first().map_or(0, |event| event.time_ms);
    let moved = move |event: &Event| Event { time_ms: event.time_ms - start_ms, ..*event };
    let second = move |event: &Event| (event.time_ms - start_ms) / 1000;
    let seconds = events.chunk_by(move |a, b| second(a) == second(b));
    seconds.map(move |during| ((second(&during[0]) + 1) as f64, during.iter().map(moved)))
}
