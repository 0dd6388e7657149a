//! The figures of an evaluation, as `eval --json` and `score --json` print them.

use serde::Serialize;

use super::continuous::Continuous;
use super::count::Count;
use super::detection::{Account, Detection};
use super::grid::GridChoice;
use super::naming::Naming;
use super::options::Protocol;
use super::plan::Unit;
use super::ranking::{CalibrationBin, Identification};
use super::roc::Roc;
use super::study::{Ablation, Matrix};
use super::table::Table;
use crate::features::FeatureSet;
use crate::matcher::{Against, FalseAccept};

/// The most wrong people whose scores one probe gives to a ROC curve that backs no figure.
const MOST_OTHERS: usize = 100;

/// Some figures, and whether they are of simulated people.
#[derive(Serialize)]
#[allow(missing_docs, reason = "said above")]
pub struct Labelled<'a, Figures> {
    #[serde(flatten)]
    pub summary: &'a Figures,
    pub simulated: bool,
}

/// Curves about the headline's probes.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Curves {
    /// The share of probes whose person is within the first 1, 2, 3… candidates.
    pub rank: Vec<f64>,
    /// Shares of false and of true claims whose score passes each threshold.
    pub roc: Vec<[f64; 2]>,
    /// The expected top-1 among so many people, drawn at random from all.
    pub by_people: Vec<(usize, f64)>,
    /// Stated probability against accuracy.
    pub calibration: Vec<CalibrationBin>,
}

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

/// Top-1 from so many probes of one length.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct BySeconds {
    pub seconds: f64,
    pub top1: f64,
    pub probes: usize,
}

/// Top-1 under one variation of the probes.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Variation {
    /// What was varied.
    pub name: String,
    /// Per 10 s window.
    pub window: Count,
    /// Per session.
    pub session: Count,
}

/// The setting of the `claims` and `visits` protocols.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Claims {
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
    /// What fixed every random choice.
    pub seed: u64,
    /// How many people a probe is ranked among.
    pub users: usize,
    /// Top-1 by guessing.
    pub chance: f64,
    /// That of the headline.
    pub unit: Unit,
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
    #[serde(flatten)]
    pub(crate) claims: Option<Claims>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) best: Option<GridChoice>,
    /// Identification from each 10 s window.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub window: Option<Identification>,
    /// Identification from each whole session.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session: Option<Identification>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) by_seconds: Vec<BySeconds>,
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
    pub(crate) accounts: Vec<Account>,
    /// The families of features that the model did without.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub without: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) ablation: Vec<Ablation>,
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
    pub(super) fn of(table: &Table, unit: Unit, rate: Option<FalseAccept>, seed: u64) -> Self {
        let (trials, _) = table.trials(if rate.is_some() { usize::MAX } else { MOST_OTHERS });
        let (roc, (rank, by_people)) = (Roc::new(&trials, |_| 0).points(), table.ranking.curves());
        let calibration = table.ranking.calibration.clone().unwrap_or_default();
        let mut summary = Self {
            seed,
            users: table.users,
            chance: 1.0 / table.users as f64,
            unit,
            headline: table.ranking.identification(seed),
            curves: Curves { rank, roc, by_people, calibration },
            ..Self::default()
        };
        let Some(rate) = rate else { return summary };
        let found = Detection::of(table, rate, format!("{unit}s"), seed);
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
        let (cautions, accounts) = (found.cautions.clone(), found.accounts.clone());
        Self { cautions, accounts, verification: vec![found], ..summary }
    }

    /// The first verification, unless the scores allow none.
    pub fn verified(&self) -> Option<&Detection> {
        self.verification.first().filter(|it| !it.eer.is_nan() || it.decided_by_model)
    }
}
