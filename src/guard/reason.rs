//! Why a check went as it did.

use serde::{Deserialize, Serialize};

use crate::verdict::{Decision, Reason, Verification};

/// Why a check asks, or does not.
// Records store a reason by its place, so a new one goes at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(all(test, not(target_arch = "wasm32")), derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs, reason = "`explanation` says what each means")]
pub enum CheckReason {
    Recognised,
    Proven,
    Shadow,
    NotAgreed,
    FirstProof,
    AwaitingProof,
    TooManyFailures,
    NoSample,
    BadSample,
    TouchOnly,
    StillLearning,
    TooLittleMovement,
    TooLittleSinceAbsence,
    UnfamiliarConditions,
    UnsupportedModel,
    Inconclusive,
    NewSetup,
    Unlike,
    HandChanged,
    Replayed,
    Scripted,
    Forged,
}

impl CheckReason {
    pub(super) fn of(verification: &Verification) -> Self {
        match (verification.decision, verification.reason) {
            (Decision::Accept, _) => Self::Recognised,
            (_, Some(Reason::TooLittleMovement)) => Self::TooLittleMovement,
            (_, Some(Reason::TouchOnly)) => Self::TouchOnly,
            (_, Some(Reason::UnfamiliarConditions)) => Self::UnfamiliarConditions,
            (_, Some(Reason::UnsupportedModel)) => Self::UnsupportedModel,
            (_, Some(Reason::HandChanged)) => Self::HandChanged,
            (_, Some(Reason::Replayed)) => Self::Replayed,
            (_, Some(Reason::Scripted)) => Self::Scripted,
            (_, Some(Reason::Forged)) => Self::Forged,
            _ if verification.new_setup => Self::NewSetup,
            (Decision::Reject, _) => Self::Unlike,
            (Decision::Undecided, _) => Self::Inconclusive,
        }
    }

    /// Whether the site must get a second proof.
    pub fn asks(self) -> bool {
        !matches!(self, Self::Recognised | Self::Proven)
    }

    /// Whether movement was judged and not accepted, which uses up a try.
    pub fn is_failure(self) -> bool {
        use CheckReason::*;
        matches!(
            self,
            Inconclusive | NewSetup | Unlike | HandChanged | Replayed | Scripted | Forged
        )
    }

    /// A plain sentence for support staff.
    pub fn explanation(self) -> &'static str {
        match self {
            Self::Recognised => "The mouse moved as it does for the account's owner.",
            Self::Proven => "A second proof has just been given for this action.",
            Self::Shadow => "The movement was recognised, but in shadow mode every check asks.",
            Self::NotAgreed => "This account has not agreed to be recognised by its movement.",
            Self::FirstProof => {
                "The account started from an earlier template, which counts once a proof is given."
            }
            Self::AwaitingProof => {
                "Earlier movement was not accepted, so checks ask until a proof is given."
            }
            Self::TooManyFailures => {
                "Three sign-ins of the last 30 days were not accepted and gave no proof, so \
                 somebody else may have the password."
            }
            Self::NoSample => "The request brought no sample of movement.",
            Self::BadSample => "What the request brought could not be read as a sample.",
            Self::TouchOnly => "A finger or a pen was used, and only a mouse can be recognised.",
            Self::StillLearning => "Too little of the owner's movement has been enrolled so far.",
            Self::TooLittleMovement => "The mouse has moved too little for this action to tell.",
            Self::TooLittleSinceAbsence => {
                "The computer was left alone for a minute, and the mouse has moved too little since."
            }
            Self::UnfamiliarConditions => {
                "The browser reported the movement in a way that the model can't judge."
            }
            Self::UnsupportedModel => "The model in use can rank people, but can't verify them.",
            Self::Inconclusive => "The movement was not enough like the owner's to be sure.",
            Self::NewSetup => "The movement seems to come from a new computer or mouse.",
            Self::Unlike => "The movement was unlike the owner's.",
            Self::HandChanged => {
                "The newest movement was unlike the owner's, though the rest was like it."
            }
            Self::Replayed => "This very movement has been sent before.",
            Self::Scripted => "A program seems to have moved the pointer.",
            Self::Forged => "No real movement gives the numbers in the sample.",
        }
    }
}
