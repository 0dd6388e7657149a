//! The figures of an evaluation, as `eval --json` and `score --json` print them.

use serde::Serialize;

use super::continuous::Continuous;
use super::curves::Curves;
use super::detection::{Account, Detection, Tradeoff};
use super::grid::GridChoice;
use super::naming::Naming;
use super::options::Protocol;
use super::ranking::Identification;
use super::study::{Ablation, Matrix};
use super::table::Table;
use super::variations::{BySeconds, Variation};
use crate::features::FeatureSet;
use crate::matcher::{Against, FalseAccept};

/// The first [`Detection`] as shares, under the same names.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "a detection explains each")]
pub struct Shares {
    pub eer: f64,
    pub eer_interval: [f64; 2],
    /// The most impostors that were to be accepted.
    pub false_accept: f32,
    pub threshold: Option<f64>,
    pub owners_accepted: f64,
    pub owners_accepted_interval: [f64; 2],
    pub owners_rejected: f64,
    pub impostors_accepted: f64,
    pub impostors_rejected: f64,
}

/// The setting of the `claims` and `visits` protocols.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Claims {
    /// What was edited into every recording.
    pub circumstance: String,
    /// The impostor whom the rate was to hold against.
    pub against: Against,
    /// How many people could not be enrolled. Their own claims are misses.
    pub refused_enrolments: usize,
    /// How many of the people have a name in the model. It keeps none of its background's names.
    pub known_to_model: usize,
}

/// An evaluation's figures. Parts that it lacks are left out of the JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Summary {
    /// The protocol, unless the scores came from a file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub protocol: Option<Protocol>,
    /// The method's name, likewise.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub method: Option<String>,
    /// The features, where they are known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub set: Option<FeatureSet>,
    /// Whose data a given model was trained on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model_credit: Option<String>,
    /// Whatever flatters the figures, is missing from them or looks wrong.
    pub cautions: Vec<String>,
    /// The seed.
    pub seed: u64,
    /// How many people a probe is ranked among.
    pub users: usize,
    /// Top-1 by guessing.
    pub chance: f64,
    /// What a probe is in the headline: a chunk, a 10 s window or a session.
    pub unit: &'static str,
    /// The headline of verification.
    #[serde(flatten)]
    pub shares: Option<Shares>,
    /// Verification, for several kinds of probe.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub verification: Vec<Detection>,
    /// The headline of identification. Under a protocol that verifies, its AUC is that of the first
    /// `verification`.
    #[serde(flatten)]
    pub headline: Identification,
    /// The setting of `claims` and `visits`.
    #[serde(flatten)]
    pub claims: Option<Claims>,
    /// Under `paper`, what the grid search chose.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best: Option<GridChoice>,
    /// Identification from each 10 s window.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub window: Option<Identification>,
    /// Identification from each whole session.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session: Option<Identification>,
    /// Top-1 against the seconds observed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub by_seconds: Vec<BySeconds>,
    /// Top-1 with probes at other event rates.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub variations: Vec<Variation>,
    /// Naming among strangers.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub naming: Vec<Naming>,
    /// Continuous verification.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub continuous: Option<Continuous>,
    /// Each account's errors, on sessions or, under `claims` and `visits`, on their probes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub accounts: Vec<Account>,
    /// The families of features that the model did without.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub without: Vec<String>,
    /// What is lost without each family.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ablation: Vec<Ablation>,
    /// From one day or task to another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<Matrix>,
    /// Sessions that the protocol had no use for: too short, of nobody it trained on, or copies.
    pub unused_sessions: usize,
    /// How many of those were left out because they repeat training data.
    pub copies: usize,
    /// The points of the curves.
    pub curves: Curves,
}

impl Summary {
    /// What a table alone gives. It is read as claims too, if there is a rate to hold them to.
    pub(super) fn of(
        table: &Table,
        unit: &'static str,
        rate: Option<FalseAccept>,
        seed: u64,
    ) -> Self {
        let mut summary = Self {
            seed,
            users: table.users,
            chance: 1.0 / table.users as f64,
            unit,
            headline: table.identification(seed),
            curves: Curves::new(table, rate.is_some()),
            ..Self::default()
        };
        let Some(rate) = rate else { return summary };
        let tradeoff = Tradeoff::of(table, rate);
        let found = Detection::of(table, &tradeoff, format!("{unit}s"), seed);
        summary.shares = Some(Shares {
            eer: found.eer,
            eer_interval: found.eer_interval,
            false_accept: rate.share(),
            threshold: found.threshold,
            owners_accepted: found.owners_accepted.share(),
            owners_accepted_interval: found.owners_accepted_interval,
            owners_rejected: found.owners_rejected.share(),
            impostors_accepted: found.impostors_accepted.share(),
            impostors_rejected: found.impostors_rejected.share(),
        });
        let (cautions, accounts) = (tradeoff.cautions(table, seed), found.accounts.clone());
        Self { cautions, accounts, verification: vec![found], ..summary }
    }

    /// The first verification, unless the scores allow none.
    pub fn verified(&self) -> Option<&Detection> {
        self.verification.first().filter(|it| !it.eer.is_nan() || it.decided_by_model)
    }
}
