//! Enrolling as a site would.

use super::split::Person;
use crate::event::Event;
use crate::gallery::{Gallery, Template};
use crate::matcher::{Enrolment, Matcher};
use crate::observe::{self, window};
use crate::parallel;

/// The seconds of activity in each of the visits that people enrol with under `visits`.
pub(super) const VISITS: &[u64] = &[20, 35, 12, 40, 25, 18, 30, 40, 15, 35, 30];

/// The template of some visits, each enrolled after a second proof, unless all were refused.
fn template(matcher: &Matcher, visits: Vec<&[Event]>) -> Option<Template> {
    let how = Enrolment { force: true, ..Enrolment::default() };
    visits.into_iter().fold(None, |template, visit| {
        matcher.enrol(template.as_ref(), &observe::sample(visit), 1, how).ok().or(template)
    })
}

/// Somebody who can't be enrolled stays out.
pub(super) fn gallery(matcher: &Matcher, accounts: &[Person]) -> Gallery {
    let enrol = |(_, own): &Person| template(matcher, own.iter().map(|it| &*it.events).collect());
    let mut gallery = Gallery::default();
    for ((name, _), template) in accounts.iter().zip(parallel::map(accounts, enrol)) {
        template.and_then(|it| gallery.set(name, it).ok());
    }
    gallery
}

/// The template that the protocol `visits` makes of a recording.
pub fn enrolled(matcher: &Matcher, events: &[Event]) -> Option<Template> {
    template(matcher, window::in_turn(events, VISITS))
}
