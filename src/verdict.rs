//! What a model answers.

use std::fmt;

use serde::{Serialize, Serializer};

/// Why nobody was named, or a claim was refused or left undecided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(all(test, not(target_arch = "wasm32")), derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    /// There is not yet enough movement to say anything.
    TooLittleMovement,
    /// Nobody known matches well enough.
    Stranger,
    /// The probe or the template lacks what all movement shows, such as its speed.
    UnfamiliarConditions,
    /// The evidence is not strong either way.
    Inconclusive,
    /// The model can only rank: it has the paper's features or format 1, or too few people.
    UnsupportedModel,
    /// A program moved the pointer.
    Scripted,
    /// The template has seen this very movement before.
    Replayed,
    /// No observer could have made the sample.
    Forged,
    /// A finger or a pen was used, and no mouse.
    TouchOnly,
    /// The newest movement is unlike the person, though the rest is like them.
    HandChanged,
}

/// One person that the movement may be from.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(all(test, not(target_arch = "wasm32")), derive(ts_rs::TS))]
pub struct Candidate {
    /// Their name.
    pub user: String,
    /// The probability that it is them. What all candidates leave over is a stranger's.
    pub probability: f32,
    /// Whether they come from the gallery, and not from the model.
    pub enrolled: bool,
    /// The hand's evidence, as a log-likelihood ratio; `None` with the paper's features.
    pub hand: Option<f32>,
    /// The computer's evidence, likewise.
    pub computer: Option<f32>,
}

/// Who the movement is from.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(all(test, not(target_arch = "wasm32")), derive(ts_rs::TS))]
pub struct Verdict {
    /// The person, if one matches well enough.
    pub decision: Option<String>,
    /// Why there is no decision.
    pub reason: Option<Reason>,
    /// Seconds of activity behind the verdict.
    pub seconds: f32,
    /// The likeliest people, best first, and so whoever is named first; none with too little movement.
    pub candidates: Vec<Candidate>,
    /// The first candidate's evidence from the hand.
    pub hand: Option<f32>,
    /// The first candidate's evidence from the computer.
    pub computer: Option<f32>,
}

impl Verdict {
    pub(crate) fn new(
        candidates: Vec<Candidate>,
        named: Result<String, Reason>,
        seconds: f32,
    ) -> Self {
        let (hand, computer) = candidates.first().map_or((None, None), |it| (it.hand, it.computer));
        let reason = named.as_ref().err().copied();
        Self { decision: named.ok(), reason, seconds, candidates, hand, computer }
    }
}

/// The answer to a claim of identity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(all(test, not(target_arch = "wasm32")), derive(ts_rs::TS))]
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
#[cfg_attr(all(test, not(target_arch = "wasm32")), derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Verification {
    /// Accept, reject or undecided.
    pub decision: Decision,
    /// Why it is undecided, or is rejected whatever its score.
    pub reason: Option<Reason>,
    /// The forest's score, which is roughly a log-likelihood ratio. 0 is no evidence.
    pub score: f32,
    /// The score from which the claim is accepted, if the model has one.
    pub threshold: Option<f32>,
    /// Seconds of activity behind the decision.
    pub seconds: f32,
    /// The hand's evidence, as a log-likelihood ratio.
    pub hand: Option<f32>,
    /// The computer's evidence, likewise.
    pub computer: Option<f32>,
    /// Whether the movement comes from a computer or a device that the template lacks.
    pub new_setup: bool,
    /// Identifies the model that decided.
    pub model: ModelId,
}

/// Identifies a model: its file's checksum, written as eight hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(all(test, not(target_arch = "wasm32")), derive(ts_rs::TS), ts(type = "string"))]
pub struct ModelId(pub(crate) u32);

impl fmt::Display for ModelId {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:08x}", self.0)
    }
}

impl Serialize for ModelId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Verification {
    pub(crate) fn undecided(reason: Reason, score: f32, seconds: f32, model: ModelId) -> Self {
        let (threshold, hand, computer) = (None, None, None);
        let (decision, reason) = (Decision::Undecided, Some(reason));
        Self {
            decision,
            reason,
            score,
            threshold,
            seconds,
            hand,
            computer,
            new_setup: false,
            model,
        }
    }
}

/// One habit, beside the model's people.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(all(test, not(target_arch = "wasm32")), derive(ts_rs::TS))]
pub struct Trait {
    /// One of [`crate::observe::traits::NAMES`], which gives the units.
    pub name: &'static str,
    /// Its typical value.
    pub value: f32,
    /// The share of the model's people with a lower one.
    pub percentile: f32,
}

/// "One in N people" matches.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(all(test, not(target_arch = "wasm32")), derive(ts_rs::TS))]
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
#[cfg_attr(all(test, not(target_arch = "wasm32")), derive(ts_rs::TS))]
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

/// Nobody who can be verified has that name.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("nobody is enrolled as \"{0}\"")]
pub struct UnknownPerson(pub String);
