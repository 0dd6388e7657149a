//! Questions to a model of ours about whole recordings.

use super::ranking::{Ranked, Ranking};
use super::table::Claim;
use crate::event::{Event, Session};
use crate::matcher::contents::{Contents, Scorer};
use crate::matcher::score::Question;
use crate::matcher::{Matcher, Policy};
use crate::model::Recogniser;
use crate::observe::catalogue::FAMILIES;
use crate::observe::{self, Span, window};
use crate::paper::Windows;
use crate::parallel;
use crate::profile::Sample;
use crate::verdict::{Reason, Verification};

/// Movement, and the person it is from.
pub(super) type Labelled<'a> = (&'a str, &'a [Event]);

pub(super) fn whole<'a>(sessions: &[&'a Session]) -> Vec<Labelled<'a>> {
    let labelled =
        |session: &&'a Session| (session.user.as_deref().unwrap_or(""), &session.events[..]);
    sessions.iter().map(labelled).collect()
}

/// Windows that don't overlap.
pub(super) fn windows<'a>(probes: &[Labelled<'a>], length_ms: u64) -> Vec<Labelled<'a>> {
    let cut = |&(name, events): &Labelled<'a>| {
        window::cut(events, length_ms, length_ms).into_iter().map(move |it| (name, it))
    };
    probes.iter().flat_map(cut).collect()
}

/// A sample in which what came before an absence counts too, for a dataset that vouches for a
/// recording's being one person's. Its newest movement can still veto an accept.
pub(super) fn vouched(events: &[Event]) -> Sample {
    let mut sample = observe::sample(events);
    sample.parts.splice(..0, sample.earlier.take());
    sample
}

/// The same model, to which these families are missing from every recording. One of the first two
/// formats has no families.
pub(super) fn blinded(matcher: &Matcher, without: &[String]) -> Option<Matcher> {
    let mut contents = Contents::clone(&matcher.contents);
    let Scorer::Forests(forests) = &mut contents.scorer else { return None };
    let hidden = FAMILIES.iter().filter(|family| without.iter().any(|it| it == family.name));
    for group in hidden.flat_map(|family| family.groups) {
        let slots = forests.space.layout.0.iter_mut().filter(|slot| slot.name == group.name);
        slots.for_each(|slot| slot.name.clear());
    }
    Some(Matcher::new(contents))
}

/// Each probe's score for each of these, if the model was fitted on them. Unlike a probability, it
/// owes nothing to the other people.
pub(super) fn pair_scores(matcher: &Matcher, names: &[&str], probes: &[Labelled]) -> Vec<Vec<f64>> {
    let (model, known) = (&matcher.contents, matcher.people());
    let person = |name: &&str| known.iter().position(|it| it == name).map(|it| model.person(it));
    let people: Vec<_> = names.iter().map(person).collect();
    parallel::map(probes, |(_, events)| {
        let profile = observe::profile(events);
        let probe = observe::shows_movement(&profile).then(|| model.embed(&profile));
        let score = |(probe, person)| model.score(probe, person, Question::Rank).into();
        people.iter().map(|it| probe.as_ref().zip(it.as_ref()).map_or(f64::NAN, score)).collect()
    })
}

impl Recogniser {
    pub(super) fn people(&self) -> Vec<String> {
        match self {
            Self::Paper(model) => model.people().into(),
            Self::Full(directory) => directory.people(),
        }
    }

    pub(super) fn probabilities(&self, events: &[Event]) -> Option<Vec<f32>> {
        match self {
            Self::Paper(model) => model.probabilities(&Windows::of(events), Span::Session),
            Self::Full(directory) => directory.probabilities(&observe::profile(events).into()),
        }
    }

    /// A probe of somebody whom the model lacks (their training was too short) is unanswered.
    pub(super) fn ranking(&self, probes: &[Labelled]) -> Ranking {
        let mut people = self.people();
        let answers = parallel::map(probes, |(_, events)| self.probabilities(events));
        let probe = |((name, _), scores): (&Labelled, Option<Vec<f32>>)| {
            let person = people.iter().position(|known| known == name).unwrap_or_else(|| {
                people.push(name.to_string());
                people.len() - 1
            });
            Ranked { person, scores: scores.filter(|all| person < all.len()).unwrap_or_default() }
        };
        let probes = probes.iter().zip(answers).map(probe).collect();
        Ranking { people, probes }
    }

    /// The answers to claims to these accounts, which are places among `names`.
    pub(super) fn verify(
        &self,
        events: &[Event],
        sample: fn(&[Event]) -> Sample,
        accounts: &[usize],
        names: &[&str],
        policy: Policy,
    ) -> Vec<Claim> {
        let names: Vec<_> = accounts.iter().map(|&account| names[account]).collect();
        let answers = match self {
            Self::Paper(model) => {
                let windows = Windows::of(events);
                names.iter().map(|name| model.verify(&windows, Span::Session, name).ok()).collect()
            }
            Self::Full(directory) => directory.verify_each(&sample(events), &names, policy),
        };
        let is_scored =
            |it: &Verification| it.hand.is_some() || it.reason != Some(Reason::TooLittleMovement);
        let claim = |(&account, answer): (_, Option<Verification>)| match answer.filter(is_scored) {
            Some(it) => Claim { decision: it.decision, ..Claim::new(account, it.score.into()) },
            None => Claim::new(account, f64::NAN),
        };
        accounts.iter().zip(answers).map(claim).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dataset::{Population, simulate};

    #[test]
    fn a_vouched_sample_bridges_an_absence_and_keeps_its_newest_part_apart() {
        let population = Population { people: 1, seconds: vec![120], seed: 0 };
        let mut events = simulate(&population).remove(0).events;
        let middle = events.len() / 2;
        events[middle..].iter_mut().for_each(|event| event.time_ms += 600_000);
        let (usual, bridged) = (observe::sample(&events), vouched(&events));
        assert!(usual.earlier.is_some() && usual.parts.len() > 1);
        assert!(bridged.earlier.is_none() && bridged.parts.iter().eq(usual.profiles()));
    }
}
