//! From scores to a decision: least amounts, thresholds, and the veto of the newest movement.

use super::embed::{COMPUTER, Embedding, MOVING};
use super::model::Matcher;
use super::policy::{Against, FalseAccept, Policy};
use super::probe::Probe;
use super::score::Question;
use crate::profile::NEWEST_SECONDS;
use crate::verdict::{Decision, Reason, Verification};

/// Below this much activity, people can't be told apart reliably, and nothing is decided.
pub const LEAST_PROBE_SECONDS: f32 = 15.0;

/// The same for a template.
pub const LEAST_ENROLMENT_SECONDS: f32 = 25.0;

/// An end of the probe vetoes an accept with a lower score than this: against anyone, and against
/// remote impostors, who can't take over a session.
const VETO: [f32; 2] = [0.7, -3.0];

/// The share of that score that is against the movement before the end, and not against the template.
/// An owner on an odd day is still like themselves a minute ago.
const SESSION_SHARE: f32 = 0.6;

/// So is an impostor who has been there for a while, so the session's score may lead by only this much.
const MOST_SESSION_GAIN: f32 = 2.0;

/// So much of the latest movement can reject a claim by itself, whatever came before.
const LEAST_REJECTED_SECONDS: f32 = 25.0;

/// With less evidence for the computer than this, it is one that the template lacks.
const NEW_SETUP: f32 = -2.0;

/// All movement shows more of the subspaces for moving and for the computer than this.
const LEAST_SHOWN: f32 = 0.25;

impl Matcher {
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
        let rejects = |end: &Embedding, _| {
            model.score(end, setup, claim) < rejecting[0]
                && model.score(end, setup, Question::Hand) < rejecting[1]
        };
        let vetoes = |end: &Embedding, start| {
            let own = model.score(end, setup, claim);
            let in_session = match policy.against {
                Against::Anyone => probe.steadiness(end, start).unwrap_or(own),
                Against::Remote => own,
            };
            own + SESSION_SHARE * (in_session - own).min(MOST_SESSION_GAIN)
                < VETO[policy.against as usize]
        };
        let undecided = |reason| (Decision::Undecided, Some(reason));
        let (decision, reason) = match (threshold, probe.flaw) {
            (None, _) => undecided(Reason::UnsupportedModel),
            (_, Some((decision, reason))) => (decision, Some(reason)),
            _ if seconds < LEAST_PROBE_SECONDS || !can_decide(setup) => {
                undecided(Reason::TooLittleMovement)
            }
            _ if !self.is_complete(&probe.whole) || !self.is_complete(setup) => {
                undecided(Reason::UnfamiliarConditions)
            }
            _ if (score < rejecting[0] && hand < rejecting[1])
                || probe.has_end(LEAST_REJECTED_SECONDS, &rejects) =>
            {
                (Decision::Reject, None)
            }
            (Some(threshold), _) if score >= threshold => {
                match probe.has_end(NEWEST_SECONDS, &vetoes) {
                    true => undecided(Reason::HandChanged),
                    false => (Decision::Accept, None),
                }
            }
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
