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
    ends: OnceCell<Vec<End>>,
    pub profile: Profile,
    pub whole: Embedding,
    /// Seconds of activity since the last absence.
    pub present_seconds: f32,
    /// Why it is refused, or can't be judged, whoever it claims to be.
    pub flaw: Option<(Decision, Reason)>,
}

/// The movement from one of a sample's profiles on.
pub(super) struct End {
    start: usize,
    pub embedding: Embedding,
    steadiness: OnceCell<Option<f32>>,
}

impl Matcher {
    pub(crate) fn probe<'a>(&'a self, sample: &'a Sample) -> Probe<'a> {
        let profile = sample.whole();
        let flaw = match () {
            () if sample.is_touch_only => Some((Decision::Undecided, Reason::TouchOnly)),
            () if !sample.profiles().all(is_possible) => Some((Decision::Reject, Reason::Forged)),
            () if !shows_movement(&profile) => {
                Some((Decision::Undecided, Reason::TooLittleMovement))
            }
            () if is_scripted(&profile) => Some((Decision::Reject, Reason::Scripted)),
            () => None,
        };
        let present_seconds = sample.parts.iter().map(|part| part.seconds).sum();
        let unchecked = self.probe_of_part(profile);
        Probe { profiles: sample.profiles().collect(), present_seconds, flaw, ..unchecked }
    }

    /// A part of a template was checked when it was added.
    pub(crate) fn probe_of_part(&self, profile: Profile) -> Probe<'_> {
        Probe {
            model: &self.contents,
            profiles: Vec::new(),
            ends: OnceCell::new(),
            whole: self.contents.embed(&profile),
            present_seconds: profile.seconds,
            profile,
            flaw: None,
        }
    }
}

impl Probe<'_> {
    fn embed(&self, profiles: &[&Profile]) -> Embedding {
        self.model.embed(&Profile::merged(profiles.iter().copied()))
    }

    /// Its newest part, then that with the part before, and so on, short of the whole.
    pub(super) fn ends(&self) -> &[End] {
        let end = |start| {
            let embedding = self.embed(&self.profiles[start..]);
            End { start, embedding, steadiness: OnceCell::new() }
        };
        self.ends.get_or_init(|| (1..self.profiles.len()).rev().map(end).collect())
    }

    /// An end's score against the movement before it, if there is enough of that.
    pub(super) fn steadiness(&self, end: &End) -> Option<f32> {
        *end.steadiness.get_or_init(|| {
            let before = self.embed(&self.profiles[..end.start]);
            let claim = Question::Claim(Against::Anyone);
            (before.seconds >= NEWEST_SECONDS)
                .then(|| self.model.score(&end.embedding, &before, claim))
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
