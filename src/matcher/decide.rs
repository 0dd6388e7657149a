//! From scores to a decision: least amounts, thresholds, and the veto of the newest movement.

use super::embed::{COMPUTER, Embedding, MOVING};
use super::model::Matcher;
use super::policy::{Against, FalseAccept, Policy};
use super::score::Question;
use crate::gallery::Template;
use crate::observe::{is_possible, is_scripted, shows_movement};
use crate::profile::{NEWEST_SECONDS, Profile, Sample};
use crate::verdict::{Decision, Reason, Verification};

/// Below this much activity, people can't be told apart reliably, and nothing is decided.
pub const LEAST_PROBE_SECONDS: f32 = 15.0;

/// The same for a template.
pub const LEAST_ENROLMENT_SECONDS: f32 = 25.0;

/// The latest movement vetoes an accept with a lower score than this: its newest part, and anything
/// longer. Somebody at another computer can't take over a session, so against them it takes more.
const VETO: [[f32; 2]; 2] = [[0.0, 1.0], [-3.0, -3.0]];

/// So much of the latest movement can reject a claim by itself, whatever came before.
const LEAST_REJECTED_SECONDS: f32 = 25.0;

/// With less evidence for the computer than this, it is one that the template lacks.
const NEW_SETUP: f32 = -2.0;

/// All movement shows more of the subspaces for moving and for the computer than this.
const LEAST_SHOWN: f32 = 0.25;

/// A sample, as one model sees it.
pub(crate) struct Probe {
    pub profile: Profile,
    pub whole: Embedding,
    /// Its newest part, then that with the part before, and so on, short of the whole.
    latest: Vec<Embedding>,
    /// Seconds of activity since the last absence.
    pub present_seconds: f32,
    /// Why it is refused, or can't be judged, whoever it claims to be.
    pub flaw: Option<(Decision, Reason)>,
}

impl Probe {
    /// A part of a template, which was checked when it was added.
    #[cfg(feature = "calibrate")]
    pub fn of_part(whole: Embedding) -> Self {
        Self {
            profile: Profile::default(),
            present_seconds: whole.seconds,
            whole,
            latest: Vec::new(),
            flaw: None,
        }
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

impl Matcher {
    pub(crate) fn probe(&self, sample: &Sample) -> Probe {
        let profile = sample.whole();
        let starts = usize::from(sample.earlier.is_none())..sample.parts.len();
        let from = |start: usize| self.contents.embed(&Profile::merged(&sample.parts[start..]));
        let flaw = match () {
            () if sample.is_touch_only => Some((Decision::Undecided, Reason::TouchOnly)),
            () if !sample.profiles().all(is_possible) => Some((Decision::Reject, Reason::Forged)),
            () if !shows_movement(&profile) => {
                Some((Decision::Undecided, Reason::TooLittleMovement))
            }
            () if is_scripted(&profile) => Some((Decision::Reject, Reason::Scripted)),
            () => None,
        };
        Probe {
            whole: self.contents.embed(&profile),
            latest: starts.rev().map(from).collect(),
            present_seconds: sample.parts.iter().map(|part| part.seconds).sum(),
            profile,
            flaw,
        }
    }

    /// The set-up that a probe is most like, of those that can decide if there are any, and its score.
    pub(crate) fn nearest<'a>(
        &self,
        probe: &Embedding,
        setups: &'a [Embedding],
        question: Question,
    ) -> Option<(&'a Embedding, f32)> {
        let any_decides = setups.iter().any(can_decide);
        let usable = setups.iter().filter(|it| can_decide(it) || !any_decides);
        usable
            .map(|it| (it, self.contents.score(probe, it, question)))
            .max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Decides a claim against a person's set-ups. [`Probe::unless_replayed`] completes the answer.
    pub(crate) fn decide(
        &self,
        probe: &Probe,
        setups: &[Embedding],
        policy: Policy,
    ) -> Verification {
        let (model, seconds, claim) =
            (&*self.contents, probe.whole.seconds, Question::Claim(policy.against));
        let nearest = self.nearest(&probe.whole, setups, claim);
        let (setup, score) = match (nearest, probe.flaw) {
            (_, Some((Decision::Undecided, reason))) => return self.undecided(reason, seconds),
            (None, _) => return self.undecided(Reason::TooLittleMovement, seconds),
            (Some(nearest), _) => nearest,
        };
        let [hand, computer] =
            [Question::Hand, Question::Computer].map(|it| model.score(&probe.whole, setup, it));
        // A thief's own computer may be like any of the set-ups, so each is a further chance.
        let chances = match policy.against {
            Against::Anyone => 1,
            Against::Remote => setups.iter().filter(|it| can_decide(it)).count().max(1),
        };
        let false_accept = FalseAccept(policy.false_accept.0 / chances as f32);
        let threshold = model.threshold(Policy { false_accept, ..policy }, setup);
        let rejecting = model.limits.as_ref().map_or([f32::MIN; 2], |it| it.rejecting);
        let rejects = |movement: &Embedding| {
            movement.seconds >= LEAST_REJECTED_SECONDS
                && model.score(movement, setup, claim) < rejecting[0]
                && model.score(movement, setup, Question::Hand) < rejecting[1]
        };
        let vetoes = |latest: &Embedding| {
            let veto = VETO[policy.against as usize]
                [usize::from(latest.seconds >= LEAST_REJECTED_SECONDS)];
            latest.seconds >= NEWEST_SECONDS && model.score(latest, setup, claim) < veto
        };
        let undecided = |reason| (Decision::Undecided, Some(reason));
        let (decision, reason) = match (threshold, probe.flaw) {
            (None, _) => undecided(Reason::UnsupportedModel),
            (_, Some((decision, reason))) => (decision, Some(reason)),
            _ if seconds < LEAST_PROBE_SECONDS
                || probe.present_seconds < NEWEST_SECONDS
                || !can_decide(setup) =>
            {
                undecided(Reason::TooLittleMovement)
            }
            _ if !self.is_complete(&probe.whole) || !self.is_complete(setup) => {
                undecided(Reason::UnfamiliarConditions)
            }
            _ if (score < rejecting[0] && hand < rejecting[1])
                || probe.latest.iter().any(rejects) =>
            {
                (Decision::Reject, None)
            }
            (Some(threshold), _) if score >= threshold => match probe.latest.iter().any(vetoes) {
                true => undecided(Reason::HandChanged),
                false => (Decision::Accept, None),
            },
            _ => undecided(Reason::Inconclusive),
        };
        let is_unlike = |it| model.score(&probe.whole, it, Question::Computer) < NEW_SETUP;
        let new_setup = computer < NEW_SETUP && (setups.len() == 1 || setups.iter().all(is_unlike));
        let (hand, computer) = (Some(hand), Some(computer));
        Verification {
            decision,
            reason,
            score,
            threshold,
            seconds,
            hand,
            computer,
            new_setup,
            model: self.id,
        }
    }

    fn undecided(&self, reason: Reason, seconds: f32) -> Verification {
        Verification::undecided(reason, 0.0, seconds, self.id)
    }

    /// Whether it shows what all movement does, as far as the model looks at that.
    fn is_complete(&self, embedding: &Embedding) -> bool {
        let shows = |place: usize| {
            let vectors = &embedding.vectors[place];
            vectors.position.is_empty() || vectors.shown >= LEAST_SHOWN
        };
        embedding.released.as_ref().map_or(shows(MOVING) && shows(COMPUTER), |it| it.is_complete)
    }
}

pub(crate) fn can_decide(setup: &Embedding) -> bool {
    setup.seconds >= LEAST_ENROLMENT_SECONDS
}
