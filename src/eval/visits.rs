//! How the protocols that measure a given model cut people's recordings.

use crate::event::Event;
use crate::gallery::Template;
use crate::matcher::{Enrolment, Matcher};
use crate::observe::{self, window};

/// Lengths are in seconds of activity.
pub(super) struct Cuts {
    pub visits: &'static [u64],
    pub probe: u64,
    pub most_probes: usize,
    pub unit: &'static str,
}

impl Cuts {
    pub const CLAIMS: Self = Self { visits: &[120], probe: 30, most_probes: 4, unit: "30 s probe" };
    pub const VISITS: Self = Self {
        visits: &[20, 35, 12, 40, 25, 18, 30, 40, 15, 35, 30],
        probe: 60,
        most_probes: 3,
        unit: "60 s probe",
    };

    pub fn enrolled(&self, matcher: &Matcher, events: &[Event]) -> Option<Template> {
        let how = Enrolment { force: true, ..Enrolment::default() };
        window::in_turn(events, self.visits).into_iter().fold(None, |template, visit| {
            matcher.enrol(template.as_ref(), &observe::sample(visit), 1, how).ok().or(template)
        })
    }
}

/// The template of a recording's short visits, each with a second proof, unless all were refused.
pub fn enrolled(matcher: &Matcher, events: &[Event]) -> Option<Template> {
    Cuts::VISITS.enrolled(matcher, events)
}
