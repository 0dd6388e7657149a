//! A sample, as one model sees it.

use std::cell::OnceCell;

use super::contents::Contents;
use super::embed::Embedding;
use super::model::Matcher;
use super::policy::Against;
use super::score::Question;
use crate::gallery::Template;
use crate::observe::{is_possible, is_scripted, shows_movement};
use crate::profile::{NEWEST_SECONDS, Profile, Sample};
use crate::verdict::{Decision, Reason, Verification};

pub(crate) struct Probe<'a> {
    model: &'a Contents,
    profiles: Vec<&'a Profile>,
    /// For each profile, the movement from it on.
    ends: Vec<End>,
    pub profile: Profile,
    pub whole: Embedding,
    /// Why it is refused, or can't be judged, whoever it claims to be.
    pub flaw: Option<(Decision, Reason)>,
}

/// What is known of the latest movement, once it has been asked for.
#[derive(Default)]
struct End {
    embedding: OnceCell<Option<Embedding>>,
    steadiness: OnceCell<Option<f32>>,
}

impl Matcher {
    /// Anybody may have made what came before an absence, so that is left out.
    pub(crate) fn probe<'a>(&'a self, sample: &'a Sample) -> Probe<'a> {
        let profile = Profile::merged(&sample.parts);
        let flaw = match () {
            () if sample.is_touch_only => Some((Decision::Undecided, Reason::TouchOnly)),
            () if !sample.parts.iter().all(is_possible) => Some((Decision::Reject, Reason::Forged)),
            () if !shows_movement(&profile) => {
                Some((Decision::Undecided, Reason::TooLittleMovement))
            }
            () if is_scripted(&profile) => Some((Decision::Reject, Reason::Scripted)),
            () => None,
        };
        let unchecked = self.probe_of_part(profile);
        let profiles: Vec<_> = sample.parts.iter().collect();
        let ends = profiles.iter().map(|_| End::default()).collect();
        Probe { profiles, ends, flaw, ..unchecked }
    }

    /// A part of a template was checked when it was added.
    pub(crate) fn probe_of_part(&self, profile: Profile) -> Probe<'_> {
        Probe {
            model: &self.contents,
            profiles: Vec::new(),
            ends: Vec::new(),
            whole: self.contents.embed(&profile),
            profile,
            flaw: None,
        }
    }
}

impl Contents {
    /// Some profiles as one, unless they are too short to say whose hand it is.
    pub(super) fn embed_stretch(&self, profiles: &[&Profile]) -> Option<Embedding> {
        let seconds: f32 = profiles.iter().map(|it| it.seconds).sum();
        (seconds >= NEWEST_SECONDS).then(|| self.embed(&Profile::merged(profiles.iter().copied())))
    }
}

impl Probe<'_> {
    /// Whether a test holds for one of its ends: its newest part, that with the part before, and so
    /// on, short of the whole. The test is also given the place where the end starts.
    pub(super) fn has_end(
        &self,
        least_seconds: f32,
        test: &dyn Fn(&Embedding, usize) -> bool,
    ) -> bool {
        let mut seconds = 0.0;
        (1..self.profiles.len()).rev().any(|start| {
            seconds += self.profiles[start].seconds;
            let embed = || self.model.embed_stretch(&self.profiles[start..]);
            seconds >= least_seconds
                && self.ends[start]
                    .embedding
                    .get_or_init(embed)
                    .as_ref()
                    .is_some_and(|end| test(end, start))
        })
    }

    /// An end's score against the movement before it, if there is enough of that.
    pub(super) fn steadiness(&self, end: &Embedding, start: usize) -> Option<f32> {
        *self.ends[start].steadiness.get_or_init(|| {
            let before = self.model.embed_stretch(&self.profiles[..start])?;
            Some(self.model.score(end, &before, Question::Claim(Against::Anyone)))
        })
    }

    /// The answer, or a rejection if the template has seen this movement before.
    pub fn unless_replayed(&self, answer: Verification, template: &Template) -> Verification {
        if self.flaw.is_none() && answer.threshold.is_some() && template.has_seen(&self.profile) {
            Verification { decision: Decision::Reject, reason: Some(Reason::Replayed), ..answer }
        } else {
            answer
        }
    }
}
