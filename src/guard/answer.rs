//! What the guard answers.

use serde::Serialize;

use super::reason::CheckReason;
use super::record::Entry;
use crate::matcher::Against;
use crate::verdict::ModelId;

/// The answer to a [`super::Request`], in the shape that every binding gives it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Answer {
    /// To `agree`.
    Agreed {
        /// Whether the account had no record before.
        created: bool,
    },
    /// To `withdraw`.
    Withdrawn {
        /// Whether there was a record.
        erased: bool,
    },
    /// To `observe`.
    Observed {
        /// Whether the account has agreed, and the bytes were a sample.
        kept: bool,
    },
    /// To `check`.
    Check(Check),
    /// To `proven`.
    Proof(Proof),
    /// To `revoke`.
    Revoked {
        /// Whether there was such a set-up.
        revoked: bool,
    },
    /// To `setups`.
    Setups(Vec<Setup>),
    /// To `checks`.
    Checks(Vec<Check>),
    /// To `status`.
    Status(Status),
    /// To `sweep`.
    Swept,
}

/// Whether an action needs a second proof, and why. Only `ask` belongs in the visitor's browser.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(all(test, not(target_arch = "wasm32")), derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Check {
    /// Whether to get a second proof.
    pub ask: bool,
    /// What `ask` would be outside shadow mode.
    pub would_ask: bool,
    /// Why, for a program.
    pub reason: CheckReason,
    /// Why, for support staff.
    pub explanation: &'static str,
    /// Whether this is an earlier answer, given again.
    pub repeated: bool,
    /// The impostor whom it held against. After an absence that is `anyone`, whatever was asked for.
    pub against: Against,
    /// The share of those impostors to let in.
    pub false_accept: f64,
    /// Whether the computer had been left alone since the sign-in's last accept or proof.
    pub after_absence: bool,
    /// Seconds of activity that the sign-in had gathered.
    pub seconds: f32,
    /// The score, if the movement was judged.
    pub score: Option<f32>,
    /// The score from which it is accepted.
    pub threshold: Option<f32>,
    /// The hand's evidence, as a log-likelihood ratio.
    pub hand: Option<f32>,
    /// The computer's evidence, likewise.
    pub computer: Option<f32>,
    /// The id of the set-up that the movement was most like.
    pub setup: Option<String>,
    /// Identifies the model in use.
    pub model: ModelId,
    /// When it was decided, in Unix milliseconds.
    pub at: i64,
    /// The first eight hexadecimal digits of the SHA-256 of the sign-in.
    pub sign_in: String,
    /// The action, or its first hundred characters.
    pub action: String,
    /// Whether a proof has been given for it since.
    pub proven: bool,
}

impl Entry {
    /// The check as it was first answered.
    pub(super) fn answer(&self) -> Check {
        let evidence = self.evidence.as_ref();
        Check {
            ask: self.reason.asks(),
            would_ask: self.reason.asks() && self.reason != CheckReason::Shadow,
            reason: self.reason,
            explanation: self.reason.explanation(),
            repeated: false,
            against: match self.is_remote && !self.after_absence {
                true => Against::Remote,
                false => Against::Anyone,
            },
            // Widened as it is, 0.01 would read 0.009999999776.
            false_accept: (f64::from(self.false_accept) * 1e6).round() / 1e6,
            after_absence: self.after_absence,
            seconds: self.seconds,
            score: evidence.map(|it| it.score),
            threshold: evidence.and_then(|it| it.threshold),
            hand: evidence.and_then(|it| it.hand),
            computer: evidence.and_then(|it| it.computer),
            setup: evidence.map(|it| it.setup.to_string()),
            model: ModelId(self.model),
            at: self.at_ms,
            sign_in: self.action.sign_in.short(),
            action: self.action.name.clone(),
            proven: self.is_proven,
        }
    }

    /// The check as it is answered again.
    pub(super) fn repeat(&self) -> Check {
        let first = Check { repeated: true, ..self.answer() };
        if !self.is_proven {
            return first;
        }
        let reason = CheckReason::Proven;
        Check { ask: false, would_ask: false, reason, explanation: reason.explanation(), ..first }
    }
}

/// What a second proof has taught the guard.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(all(test, not(target_arch = "wasm32")), derive(ts_rs::TS))]
pub struct Proof {
    /// Whether the sign-in's movement was enrolled.
    pub enrolled: bool,
    /// The id of the set-up that took it.
    pub setup: Option<String>,
    /// Why none did: `not-agreed`, `not-asked`, `already-proven`, `replayed`, or a refusal's reason.
    pub reason: Option<&'static str>,
}

impl Proof {
    pub(super) fn new(setup: Result<u32, &'static str>) -> Self {
        let (enrolled, reason) = (setup.is_ok(), setup.err());
        Self { enrolled, setup: setup.ok().map(|id| id.to_string()), reason }
    }
}

/// One computer with its mouse or trackpad, as an account knows it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(all(test, not(target_arch = "wasm32")), derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Setup {
    /// It never changes, and no other set-up of the record gets it.
    pub id: String,
    /// Seconds of activity that are enrolled.
    pub seconds: f32,
    /// How many sessions those are from.
    pub sessions: u32,
    /// When it was first enrolled, in Unix milliseconds.
    pub first_used: i64,
    /// When it was last enrolled or accepted.
    pub last_used: i64,
}

/// Where an account stands.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(all(test, not(target_arch = "wasm32")), derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Status {
    /// Whether it has a record.
    pub agreed: bool,
    /// The activity that must still be enrolled before any movement can be accepted.
    pub seconds_needed: f32,
    /// Why every new check asks at present, if it does.
    pub asks: Option<CheckReason>,
}
