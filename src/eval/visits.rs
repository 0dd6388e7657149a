//! How the protocols that measure a given model cut people's recordings.

use crate::event::Event;
use crate::gallery::Template;
use crate::matcher::{Enrolment, Matcher};
use crate::observe::{self, window};

/// Lengths are of activity, and those of the visits are in seconds.
pub(super) struct Cuts {
    pub visits: &'static [u64],
    pub probe_ms: u64,
    pub most_probes: usize,
    pub unit: &'static str,
}

impl Cuts {
    pub const CLAIMS: Self =
        Self { visits: &[120], probe_ms: 30_000, most_probes: 4, unit: "30 s probe" };
    pub const VISITS: Self = Self {
        visits: &[20, 35, 12, 40, 25, 18, 30, 40, 15, 35, 30],
        probe_ms: 60_000,
        most_probes: 3,
        unit: "60 s probe",
    };
}

/// The template of some visits, each enrolled after a second proof, unless all were refused.
pub(super) fn template<'a>(
    matcher: &Matcher,
    visits: impl IntoIterator<Item = &'a [Event]>,
) -> Option<Template> {
    let how = Enrolment { force: true, ..Enrolment::default() };
    visits.into_iter().fold(None, |template, visit| {
        matcher.enrol(template.as_ref(), &observe::sample(visit), 1, how).ok().or(template)
    })
}

/// The template that the protocol `visits` makes of a recording.
pub fn enrolled(matcher: &Matcher, events: &[Event]) -> Option<Template> {
    template(matcher, window::in_turn(events, Cuts::VISITS.visits))
}
