//! What to evaluate.

use std::path::PathBuf;

use derive_more::Display;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::error::{Result, refuse};
use super::method::Method;
use super::piece::Piece;
use super::split::Selection;
use crate::features::FeatureSet;
use crate::matcher::{Against, FalseAccept, Matcher, Policy};
use crate::model::Model;
use crate::progress::Progress;
use crate::train::{self, Circumstance, TrainError, TrainOptions};

/// How the data is split, and what is measured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[display(rename_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Protocol {
    /// Five chunks of each session, split 80/20, with a grid search.
    Paper,
    /// Train on some sessions, test on others of the same people.
    #[default]
    CrossSession,
    /// Fit on three quarters of the people; enrol and probe the rest.
    Unseen,
    /// Score each labelled test session against the account that it claims.
    Balabit,
    /// Enrol everybody with a given model; every probe claims every account.
    Claims,
    /// The same as a site would do it: enrolment over short visits, and probes of a minute.
    Visits,
}

impl Protocol {
    /// Whether it measures a given model, and fits none.
    pub fn needs_model(self) -> bool {
        matches!(self, Self::Claims | Self::Visits)
    }

    /// Whether its probes make claims, so that it gives figures of verification.
    pub fn verifies(self) -> bool {
        !matches!(self, Self::Paper | Self::CrossSession)
    }

    /// Whether its people get templates, from a model that was fitted without them.
    pub(super) fn enrols(self) -> bool {
        self.needs_model() || self == Self::Unseen
    }
}

/// What to evaluate. The command line's flags, Python's keywords, the Lab's choices and the report's
/// command all come from these fields.
#[derive(Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
pub struct Options {
    /// How the data is split, and what is measured
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME", default_value_t))]
    pub protocol: Protocol,
    /// What scores the trials
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME", default_value_t))]
    pub method: Method,
    /// The features: full or paper [default: paper under its protocol, else full]
    #[cfg_attr(feature = "cli", arg(long))]
    pub set: Option<FeatureSet>,
    /// Fixes every random choice.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub seed: u64,
    /// Which sessions train and which test, under all but `paper` and `balabit`.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub selection: Selection,
    /// The model that claims and visits measure [default: the shipped one]. Under cross-session, it
    /// ranks its own people in place of a new fit
    #[cfg_attr(feature = "cli", arg(long = "model", value_name = "FILE"))]
    pub model_file: Option<PathBuf>,
    /// That model, opened.
    #[cfg_attr(feature = "cli", arg(skip))]
    #[serde(skip)]
    pub model: Option<Matcher>,
    /// What `claims` and `visits` edit into every recording.
    #[cfg_attr(feature = "cli", arg(skip))]
    #[serde(serialize_with = "spelt", deserialize_with = "parsed")]
    pub circumstance: Circumstance,
    /// The share of impostors to let in
    #[cfg_attr(feature = "cli", arg(long, value_name = "RATE", default_value = "0.01"))]
    #[cfg_attr(feature = "cli", arg(value_parser = parse_rate))]
    #[serde(serialize_with = "share", deserialize_with = "rate")]
    pub false_accept: FalseAccept,
    /// Whom that is to hold against: anyone, or remote [default: anyone, but remote under balabit]
    #[cfg_attr(feature = "cli", arg(long, value_name = "WHOM"))]
    pub against: Option<Against>,
    /// Under visits, let every second account's template teach the model, both ways round
    #[cfg_attr(feature = "cli", arg(long))]
    pub calibrate: bool,
    /// Calibrate as for people who share a computer
    #[cfg_attr(feature = "cli", arg(long, requires = "calibrate"))]
    pub same_computer: bool,
    /// Do without these families of features: motion, pulses, bursts, strokes, clicks or sampling
    #[cfg_attr(feature = "cli", arg(long, value_name = "FAMILY", value_delimiter = ','))]
    pub without: Vec<String>,
    /// Also do without each family in turn
    #[cfg_attr(feature = "cli", arg(long))]
    pub ablate: bool,
    /// Also enrol on each value of this label, such as task or day, and probe on each other
    #[cfg_attr(feature = "cli", arg(long, value_name = "LABEL"))]
    pub by: Option<String>,
    /// Whether to work out the report's charts too, which takes longer.
    #[cfg_attr(feature = "cli", arg(skip))]
    #[serde(skip_serializing)]
    pub charts: bool,
    /// Whether `claims` and `visits` leave out naming and continuous verification, which take longer.
    #[cfg_attr(feature = "cli", arg(skip))]
    #[serde(skip)]
    pub decisions_only: bool,
}

fn spelt<S: Serializer>(choice: &Circumstance, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(choice)
}

fn parsed<'a, D: Deserializer<'a>>(from: D) -> Result<Circumstance, D::Error> {
    String::deserialize(from)?.parse().map_err(D::Error::custom)
}

fn share<S: Serializer>(rate: &FalseAccept, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(&rate.share())
}

fn rate<'a, D: Deserializer<'a>>(from: D) -> Result<FalseAccept, D::Error> {
    FalseAccept::new(f32::deserialize(from)?).map_err(D::Error::custom)
}

/// A share of impostors, as it is typed.
#[cfg(feature = "cli")]
pub(crate) fn parse_rate(share: &str) -> anyhow::Result<FalseAccept> {
    Ok(FalseAccept::new(share.parse()?)?)
}

impl Options {
    /// Whether a model must be given.
    pub fn needs_model(&self) -> bool {
        self.protocol.needs_model() && self.method.is_ours()
    }

    /// Refuses, before any work, options that contradict each other.
    pub(super) fn check(&self) -> Result<()> {
        let known: Vec<_> = train::families().collect();
        if let Some(name) = self.without.iter().find(|it| !known.contains(&it.as_str())) {
            return refuse(format!(
                "there is no family `{name}`; choose among {}",
                known.join(", ")
            ));
        }
        let Selection { train, test, test_last } = &self.selection;
        let splits_itself = matches!(self.protocol, Protocol::Paper | Protocol::Balabit);
        let (is_given, has_model) = (self.protocol.needs_model(), self.model.is_some());
        let is_plain = self.protocol == Protocol::CrossSession && self.by.is_none();
        let has_families = self.features() == Some(FeatureSet::Full) && (is_given || !has_model);
        let is_chosen = self.selection != Selection::default() || self.by.is_some();
        let is_tuned = has_model || self.set.is_some() || self.calibrate;
        let contradiction = if splits_itself && is_chosen {
            "this protocol makes its own split; choosing sessions, or --by, needs another"
        } else if *test_last && (train.is_some() || test.is_some()) {
            "test_last cannot be used with train_sessions or test_sessions"
        } else if is_tuned && !self.method.is_ours() {
            "--model, --set and --calibrate need the method cursorprint"
        } else if has_model && !is_given && !is_plain {
            "a given model needs the claims, visits or plain cross-session protocol"
        } else if self.circumstance != Circumstance::default() && !is_given {
            "a circumstance needs the claims or the visits protocol"
        } else if self.calibrate && self.protocol != Protocol::Visits {
            "--calibrate needs the visits protocol"
        } else if self.same_computer && !self.calibrate {
            "--same-computer needs --calibrate"
        } else if (self.ablate || !self.without.is_empty()) && !has_families {
            "leaving out a family needs the full features, and under cross-session a new fit"
        } else if self.families().count() <= usize::from(self.ablate) {
            "a method needs at least one family of features"
        } else {
            return Ok(());
        };
        refuse(contradiction)
    }

    /// The families that are not left out.
    pub(super) fn families(&self) -> impl Iterator<Item = &'static str> {
        train::families().filter(|family| !self.without.iter().any(|it| it == family))
    }

    /// The method's features, unless it is somebody else's.
    pub(super) fn features(&self) -> Option<FeatureSet> {
        match self.method {
            Method::Cursorprint => Some(self.set()),
            Method::Paper => Some(FeatureSet::Paper),
            Method::Manhattan => Some(FeatureSet::Full),
            Method::Given(_) => None,
        }
    }

    pub(super) fn policy(&self) -> Policy {
        let usual = (self.protocol == Protocol::Balabit).then_some(Against::Remote);
        Policy {
            against: self.against.or(usual).unwrap_or_default(),
            false_accept: self.false_accept,
        }
    }

    pub(crate) fn set(&self) -> FeatureSet {
        let usual = (self.protocol == Protocol::Paper).then_some(FeatureSet::Paper);
        self.set.or(usual).unwrap_or_default()
    }

    pub(super) fn train(&self, pieces: &[Piece], progress: Progress) -> Result<Model, TrainError> {
        let (set, seed, without) = (self.set(), self.seed, self.without.clone());
        let options = TrainOptions { set, seed, without, ..TrainOptions::default() };
        let sessions: Vec<_> = pieces.iter().map(Piece::to_session).collect();
        train::train(sessions.iter().map(|it| &**it), &options, progress)
    }
}
