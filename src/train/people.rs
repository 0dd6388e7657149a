//! Sessions, gathered by person.

use std::collections::BTreeMap;

use crate::event::{Event, Session};
use crate::gallery::Template;
use crate::observe::{self, Observer, window};
use crate::parallel;
use crate::profile::Profile;
use crate::progress::Progress;
use crate::select::evenly;

/// The most activity in a stretch.
const STRETCH_MS: u64 = 240_000;

/// Recordings stand in for a site's template as so many visits of this length.
const VISIT_MS: u64 = 30_000;
const MOST_VISITS: usize = 40;

/// One person's usable sessions.
pub struct Trainee<'a> {
    /// Their name.
    pub name: &'a str,
    /// The sessions that show movement.
    pub sessions: Vec<&'a [Event]>,
    /// Those sessions together.
    pub profile: Profile,
}

/// Everyone who has a session of their own with enough movement, in the order of their names.
pub fn trainees<'a>(
    sessions: impl IntoIterator<Item = &'a Session>,
    progress: Progress,
) -> Vec<Trainee<'a>> {
    let mut by_name: BTreeMap<&str, Vec<&[Event]>> = BTreeMap::new();
    for session in sessions {
        if let Some(name) = session.owner() {
            by_name.entry(name).or_default().push(&session.events);
        }
    }
    let people: Vec<_> = by_name.into_iter().collect();
    let mut people =
        parallel::map_reporting(&people, "Reading movement", progress, |(name, all)| {
            let mut person = Trainee { name, sessions: Vec::new(), profile: Profile::default() };
            for &events in all {
                let profile = observe::profile(events);
                if observe::shows_movement(&profile) {
                    person.sessions.push(events);
                    person.profile.merge(&profile);
                }
            }
            person
        });
    people.retain(|person| !person.sessions.is_empty());
    people
}

impl<'a> Trainee<'a> {
    /// The template that a site would hold, had the sessions come as short visits.
    pub fn template(&self) -> Template {
        let visits = self.sessions.iter().flat_map(|events| {
            let count = Observer::after(events).seconds() as u64 * 1000 / VISIT_MS;
            events.chunks(events.len().div_ceil(count.max(1) as usize))
        });
        let mut template = Template::default();
        for visit in evenly(visits.collect(), MOST_VISITS)
            .into_iter()
            .map(observe::profile)
            .filter(observe::shows_movement)
        {
            template.add(visit, 1, None);
        }
        template
    }

    /// From two to `most` stretches that share no event, from different sessions where possible.
    pub(super) fn stretches(&self, most: usize) -> Vec<&'a [Event]> {
        let recordings = match self.sessions[..] {
            [only] => <[_; 2]>::from(only.split_at(only.len() * 2 / 3)).into(),
            _ => evenly(self.sessions.clone(), most.max(2)),
        };
        let each = (most / recordings.len()).max(1);
        let cut = |events| evenly(window::cut_or_whole(events, STRETCH_MS, STRETCH_MS), each);
        let cuts: Vec<Vec<_>> = recordings.into_iter().map(cut).collect();
        (0..each)
            .flat_map(|turn| cuts.iter().filter_map(move |cut| cut.get(turn).copied()))
            .collect()
    }
}
