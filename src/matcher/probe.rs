//! A sample, as one model sees it.

use std::cell::OnceCell;

use super::contents::Contents;
use super::decide::LEAST_PROBE_SECONDS;
use super::embed::Embedding;
use super::model::Matcher;
use crate::gallery::Template;
use crate::observe::{is_possible, is_scripted, shows_movement};
use crate::profile::{Profile, Sample};
use crate::verdict::{Decision, Reason, Verification};

/// How much of an answer is needed. Evaluation asks so often that the rest is worth leaving out.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(feature = "lab"), expect(dead_code))]
pub(crate) enum Detail {
    All,
    /// Without the scores of the computer, which only explain it.
    Decision,
    /// Only whether it is a rejection, in which steadiness has no part.
    Rejection,
}

pub(crate) struct Probe<'a> {
    model: &'a Contents,
    parts: &'a [Profile],
    ends: OnceCell<Vec<End>>,
    pub detail: Detail,
    pub profile: Profile,
    pub whole: Embedding,
    /// Why it is refused, or can't be judged, whoever it claims to be.
    pub flaw: Option<(Decision, Reason)>,
}

/// The latest movement of a probe, and how like the rest it is.
pub(crate) struct End {
    pub embedding: Embedding,
    pub steadiness: Option<f32>,
}

impl Matcher {
    /// Anybody may have made what came before an absence, so that is left out.
    pub(crate) fn probe<'a>(&'a self, sample: &'a Sample) -> Probe<'a> {
        let (model, parts) = (&*self.contents, &sample.parts[..]);
        let profile = Profile::merged(parts);
        let flaw = match () {
            () if sample.is_touch_only => Some((Decision::Undecided, Reason::TouchOnly)),
            () if !parts.iter().all(is_possible) => Some((Decision::Reject, Reason::Forged)),
            () if !shows_movement(&profile) => {
                Some((Decision::Undecided, Reason::TooLittleMovement))
            }
            () if is_scripted(&profile) => Some((Decision::Reject, Reason::Scripted)),
            () => None,
        };
        let whole = model.embed(&profile);
        Probe { model, parts, ends: OnceCell::new(), detail: Detail::All, whole, profile, flaw }
    }
}

impl Probe<'_> {
    #[cfg(feature = "lab")]
    pub fn for_only(self, detail: Detail) -> Self {
        Self { detail, ..self }
    }

    /// Its newest part, that with the part before, and so on, short of the whole.
    pub fn ends(&self) -> &[End] {
        let stretch = |parts: &[Profile]| {
            let profile = Profile::merged(parts);
            (profile.seconds >= LEAST_PROBE_SECONDS).then(|| self.model.embed(&profile))
        };
        let end = |start: usize| {
            let (before, embedding) = (&self.parts[..start], stretch(&self.parts[start..])?);
            let before = Some(before).filter(|_| self.detail != Detail::Rejection);
            let steadiness =
                before.and_then(stretch).map(|it| self.model.steadiness(&it, &embedding));
            Some(End { embedding, steadiness })
        };
        self.ends.get_or_init(|| (1..self.parts.len()).filter_map(end).collect())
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
