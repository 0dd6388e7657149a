//! The figures of an evaluation, as `eval --json` prints them.

use serde::Serialize;

use super::curves::Curves;
use super::options::{Options, Protocol};
use crate::features::FeatureSet;
use crate::matcher::Against;

/// The paper's seven metrics, or something about each of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Metrics<T = f64> {
    /// The share of probes whose person is ranked first.
    pub top1: T,
    /// The share whose person is among the first three.
    pub top3: T,
    /// The share whose person is among the first five.
    pub top5: T,
    /// Precision, averaged over people.
    pub precision: T,
    /// Recall, averaged over people.
    pub recall: T,
    /// F1, averaged over people.
    pub f1: T,
    /// One-against-the-rest ROC AUC, averaged over people.
    pub auc: T,
}

impl<T> From<[T; 7]> for Metrics<T> {
    fn from([top1, top3, top5, precision, recall, f1, auc]: [T; 7]) -> Self {
        Self { top1, top3, top5, precision, recall, f1, auc }
    }
}

impl<T: Copy> Metrics<T> {
    /// Each metric with its everyday name.
    pub fn named(&self) -> [(&'static str, T); 7] {
        [
            ("Top-1", self.top1),
            ("Top-3", self.top3),
            ("Top-5", self.top5),
            ("Precision", self.precision),
            ("Recall", self.recall),
            ("F1", self.f1),
            ("AUC", self.auc),
        ]
    }
}

/// How well a set of probes was identified.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Identification {
    /// The metrics.
    #[serde(flatten)]
    pub metrics: Metrics,
    /// Their 95% intervals, by the bootstrap over people.
    pub intervals: Metrics<[f64; 2]>,
    /// How many probes there were.
    pub probes: usize,
    /// How many people those are from. The intervals rest on them alone.
    pub probed: usize,
    /// How many probes had their person ranked first.
    pub correct: usize,
    /// How many had too little movement to rank. They count as misses.
    pub unanswered: usize,
    /// The expected calibration error of the first candidate's probability, over ten bins.
    pub ece: f64,
}

/// So many out of so many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Count {
    /// How many did.
    pub count: usize,
    /// How many could have.
    pub of: usize,
}

impl Count {
    /// The share; 0 of nothing.
    pub fn share(self) -> f64 {
        self.count as f64 / self.of.max(1) as f64
    }
}

impl FromIterator<bool> for Count {
    fn from_iter<Outcomes: IntoIterator<Item = bool>>(outcomes: Outcomes) -> Self {
        outcomes.into_iter().fold(Self::default(), |Self { count, of }, outcome| Self {
            count: count + usize::from(outcome),
            of: of + 1,
        })
    }
}

/// How well owners' claims were told from impostors'.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Detection {
    /// What the probes were.
    pub probes: String,
    /// ROC AUC of the score, pooled over all claims.
    pub auc: f64,
    /// Its 95% interval, by the bootstrap over claimed people.
    pub auc_interval: [f64; 2],
    /// The equal error rate.
    pub eer: f64,
    /// Owners' claims accepted at the model's own threshold.
    pub owners_accepted: Count,
    /// Impostors' claims accepted there.
    pub impostors_accepted: Count,
    /// Owners' claims rejected.
    pub owners_rejected: Count,
    /// Impostors' claims rejected.
    pub impostors_rejected: Count,
    /// All claims left undecided.
    pub undecided: Count,
}

/// How one person's account fared.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Account {
    /// Its owner.
    pub user: String,
    /// The owner's claims accepted.
    pub owners_accepted: Count,
    /// The owner's claims rejected.
    pub owners_rejected: Count,
    /// Others' claims to it accepted.
    pub impostors_accepted: Count,
}

/// Two rankings of the same probes.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Comparison {
    /// How many people have probes.
    pub users: usize,
    /// How many probes there are.
    pub probes: usize,
    /// The first's metrics.
    pub a: Metrics,
    /// The second's.
    pub b: Metrics,
    /// The second's less the first's.
    pub differences: Metrics,
    /// Their 95% intervals, by a bootstrap that draws the same people for both.
    pub intervals: Metrics<[f64; 2]>,
}

/// The headline without one family of features.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Ablation {
    /// The family.
    pub without: String,
    /// Top-1 without it.
    pub top1: f64,
    /// Its 95% interval.
    pub interval: [f64; 2],
    /// That less the headline's.
    pub difference: f64,
    /// The paired 95% interval of the difference.
    pub difference_interval: [f64; 2],
}

/// Enrolment on each value of a label, against probes of each.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Matrix {
    /// The label.
    pub label: String,
    /// Its values.
    pub values: Vec<String>,
    /// The pairs of values that could be measured.
    pub cells: Vec<MatrixCell>,
}

impl Matrix {
    /// One pair's results.
    pub fn cell(&self, enrolled: &str, probed: &str) -> Option<&MatrixCell> {
        self.cells.iter().find(|cell| cell.enrolled == enrolled && cell.probed == probed)
    }
}

/// Enrolment on one value, and probes of one.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MatrixCell {
    /// The value that people were enrolled on.
    pub enrolled: String,
    /// The probes' value.
    pub probed: String,
    /// How many people a probe is ranked among.
    pub users: usize,
    /// From each 10 s window, if there is one.
    pub window: Option<Identification>,
    /// From each whole session.
    pub session: Identification,
    /// Sessions left out because they repeat the enrolment.
    pub copies: usize,
}

impl MatrixCell {
    /// The windows' results, or else the sessions', and which they are.
    pub fn headline(&self) -> (&Identification, &'static str) {
        self.window.as_ref().map_or((&self.session, "sessions"), |window| (window, "windows"))
    }
}

/// The headline of the `claims` and `visits` protocols.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Claims {
    /// What was edited into every recording.
    pub circumstance: String,
    /// The impostor whom the rate was to hold against.
    pub against: Against,
    /// The share of owners' claims accepted.
    pub owners_accepted: f64,
    /// The share rejected.
    pub owners_rejected: f64,
    /// The share of impostors' claims accepted.
    pub impostors_accepted: f64,
    /// The share rejected.
    pub impostors_rejected: f64,
    /// How many people could not be enrolled. Their own claims are misses.
    pub refused_enrolments: usize,
    /// How many of the people have a name in the model, which then probably saw them.
    pub known_to_model: usize,
}

/// Whom `identify` names when some of the probes are from strangers.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Naming {
    /// Who is known.
    pub known: String,
    /// Known people's probes given their own name.
    pub recognised: Count,
    /// Strangers' probes given any name.
    pub strangers_named: Count,
}

/// Verification of the recent past, with one person's recording spliced on to another's.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Continuous {
    /// Changes of person that led to a rejection before the recording ended.
    pub noticed: Count,
    /// The median seconds from the change to that rejection, if half were noticed.
    pub median_seconds: Option<f64>,
    /// The same in activity, which leaves out the time spent typing or reading.
    pub median_active_seconds: Option<f64>,
    /// The median seconds until the claim is no longer accepted.
    pub median_seconds_to_doubt: Option<f64>,
    /// How often a rejection began during an owner's own recording.
    pub false_alarms: usize,
    /// The hours of those recordings.
    pub hours: f64,
}

/// The forest that the grid search chose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct GridChoice {
    /// Its number of trees.
    pub trees: u32,
    /// Its limit on depth.
    pub depth: Option<u32>,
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

/// Top-1 from probes of one length.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct BySeconds {
    /// The probes' length.
    pub seconds: f64,
    /// The share of them whose person is ranked first.
    pub top1: f64,
    /// How many there were.
    pub probes: usize,
}

/// An evaluation's figures. Parts that a protocol lacks are left out of the JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Summary {
    /// The protocol.
    pub protocol: Protocol,
    /// The features.
    pub set: FeatureSet,
    /// The seed.
    pub seed: u64,
    /// How many people a probe is ranked among.
    pub users: usize,
    /// Top-1 by guessing.
    pub chance: f64,
    /// What a probe is in the headline: a chunk, a 10 s window or a session.
    pub unit: &'static str,
    /// The headline. Under a protocol that verifies, its AUC is that of the first `verification`.
    #[serde(flatten)]
    pub headline: Identification,
    /// The equal error rate that goes with that AUC.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub eer: Option<f64>,
    /// Under `claims` and `visits`, the first `verification` as shares.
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
    /// Verification, for several kinds of probe.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub verification: Vec<Detection>,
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
    /// Identification from one day or task to another.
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
    pub(super) fn new(
        options: &Options,
        users: usize,
        unit: &'static str,
        headline: Identification,
    ) -> Self {
        let (protocol, set, seed) = (options.protocol, options.set(), options.seed);
        Self {
            protocol,
            set,
            seed,
            users,
            chance: 1.0 / users as f64,
            unit,
            headline,
            without: options.without.clone(),
            ..Self::default()
        }
    }

    pub(super) fn with_verification(mut self, verification: Vec<Detection>) -> Self {
        if let Some(first) = verification.first() {
            self.headline.metrics.auc = first.auc;
            self.headline.intervals.auc = first.auc_interval;
            self.eer = Some(first.eer);
        }
        Self { verification, ..self }
    }
}
