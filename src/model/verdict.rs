//! What a recogniser answers.

use serde::Serialize;

/// Why nobody was named, or a claim was left undecided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    /// There is not yet enough movement to say anything.
    TooLittleMovement,
    /// Nobody known matches well enough.
    Stranger,
    /// The movement, or the enrolment, is unlike what the model was calibrated on. There,
    /// different people look alike, so a match would prove nothing.
    UnfamiliarConditions,
    /// The evidence is not strong either way.
    Inconclusive,
    /// The model can only rank: it has the paper's features, or was trained on too few people.
    UnsupportedModel,
}

/// One person that the movement may be from.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Candidate {
    /// Their name.
    pub user: String,
    /// The probability that it is them. What all candidates leave over is a stranger's.
    pub probability: f32,
    /// Whether they come from the gallery, and not from the model.
    pub enrolled: bool,
    /// The hand's evidence, as a log-likelihood ratio; `None` with the paper's features.
    pub hand: Option<f32>,
    /// What the computer adds to that.
    pub computer: Option<f32>,
}

/// Who the movement is from.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Verdict {
    /// The person, if one matches well enough.
    pub decision: Option<String>,
    /// Why there is no decision.
    pub reason: Option<Reason>,
    /// Seconds of activity behind the verdict.
    pub seconds: f32,
    /// The likeliest people, best first; none with too little movement.
    pub candidates: Vec<Candidate>,
    /// The first candidate's evidence from the hand.
    pub hand: Option<f32>,
    /// The first candidate's evidence from the computer.
    pub computer: Option<f32>,
}

/// The answer to a claim of identity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Decision {
    /// It is the person.
    Accept,
    /// It is somebody else.
    Reject,
    /// The model can't say; see the reason.
    Undecided,
}

/// Whether the movement is from the person it is claimed to be.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Verification {
    /// Accept, reject or undecided.
    pub decision: Decision,
    /// Why it is undecided.
    pub reason: Option<Reason>,
    /// The hand's evidence, less any that the computer gives against. A matching computer adds
    /// nothing, because the usual impostor sits at it. 0 is no evidence.
    pub score: f32,
    /// The score from which the claim is accepted, if the model has one.
    pub threshold: Option<f32>,
    /// Seconds of activity behind the decision.
    pub seconds: f32,
    /// The hand's evidence, as a log-likelihood ratio.
    pub hand: Option<f32>,
    /// What the computer adds to that.
    pub computer: Option<f32>,
}

impl Verification {
    pub(super) fn undecided(reason: Reason, score: f32, seconds: f32) -> Self {
        let (threshold, hand, computer) = (None, None, None);
        let (decision, reason) = (Decision::Undecided, Some(reason));
        Self { decision, reason, score, threshold, seconds, hand, computer }
    }
}

/// One habit, beside the model's people.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Trait {
    /// One of [`crate::features::full::traits::NAMES`], which gives the units.
    pub name: &'static str,
    /// Its typical value.
    pub value: f32,
    /// The share of the model's people with a lower one.
    pub percentile: f32,
}

/// "One in N people" matches.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Rarity {
    /// N, never more than the people compared with.
    pub estimate: f32,
    /// The low end of its 95% interval.
    pub low: f32,
    /// The high end, never more than the people compared with.
    pub high: f32,
    /// Whether the interval reaches that limit, so that the truth may be rarer.
    pub capped: bool,
}

/// How many of the model's people could be mistaken for this movement.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Exposure {
    /// How many people it was compared with.
    pub people: usize,
    /// By hand and computer together.
    pub overall: Rarity,
    /// By the hand alone.
    pub hand: Rarity,
    /// By the computer alone.
    pub computer: Rarity,
}
