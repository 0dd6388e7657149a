//! Questions to a model of ours about whole recordings.

use super::options::Options;
use super::piece::Piece;
use super::ranking::Ranking;
use super::table::{Claim, Scores};
use crate::event::Event;
use crate::matcher::contents::{Contents, Scorer};
use crate::matcher::score::Question;
use crate::matcher::{Detail, Matcher};
use crate::model::Recogniser;
use crate::observe::catalogue::FAMILIES;
use crate::observe::{self, Span};
use crate::paper::Windows;
use crate::parallel;
use crate::profile::Sample;
use crate::verdict::{Reason, Verification};

/// A sample in which what came before an absence counts too, for a dataset that vouches for a
/// recording's being one person's. Its newest movement can still veto an accept.
fn vouched(mut sample: Sample) -> Sample {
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

/// Each probe's score for each of these, and whether the model was fitted on them. Unlike a
/// probability, a score owes nothing to the other people.
pub(super) fn pair_scores(ours: &Matcher, all: &[String], probes: &[Piece]) -> (Scores, Vec<bool>) {
    let (model, known) = (ours.contents.clone(), ours.people());
    let people = parallel::map(all, |name| Some(model.person(known.binary_search(name).ok()?)));
    let probes = parallel::map(probes, |probe| {
        let profile = observe::profile(&probe.events);
        observe::shows_movement(&profile).then(|| model.embed(&profile))
    });
    let are_known = people.iter().map(Option::is_some).collect();
    let score = move |probe: usize, person: usize| match (&probes[probe], &people[person]) {
        (Some(probe), Some(person)) => model.score(probe, person, Question::Rank).into(),
        _ => f64::NAN,
    };
    (Scores::OnDemand(Box::new(score)), are_known)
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
    pub(super) fn ranking(&self, probes: &[Piece]) -> Ranking {
        let all = parallel::map(probes, |it| self.probabilities(&it.events).unwrap_or_default());
        Ranking::new(self.people(), probes, all).calibrated()
    }

    /// The answers to a probe's claims to some accounts, each with its place and its name.
    pub(super) fn verify<'a>(
        &self,
        Piece { events, .. }: &Piece,
        accounts: impl Iterator<Item = (usize, &'a str)>,
        options: &Options,
    ) -> Vec<Claim> {
        let is_scored =
            |it: &Verification| it.hand.is_some() || it.reason != Some(Reason::TooLittleMovement);
        let claim = |account, answer: Option<Verification>| match answer.filter(is_scored) {
            Some(it) => Claim { decision: it.decision, ..Claim::new(account, it.score.into()) },
            None => Claim::new(account, f64::NAN),
        };
        match self {
            Self::Paper(model) => {
                let windows = Windows::of(events);
                let verify = |name| model.verify(&windows, Span::Session, name).ok();
                accounts.map(|(account, name)| claim(account, verify(name))).collect()
            }
            Self::Full(directory) => {
                let sample = observe::sample(events);
                let sample = if options.protocol.enrols() { sample } else { vouched(sample) };
                let probe = directory.matcher().probe(&sample).for_only(Detail::Decision);
                let verify = |name| directory.verify_probe(&probe, name, options.policy());
                accounts.map(|(account, name)| claim(account, verify(name))).collect()
            }
        }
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
        let (usual, bridged) = (observe::sample(&events), vouched(observe::sample(&events)));
        assert!(usual.earlier.is_some() && usual.parts.len() > 1);
        assert!(bridged.earlier.is_none() && bridged.parts.iter().eq(usual.profiles()));
    }
}
