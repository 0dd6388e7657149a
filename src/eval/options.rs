//! What to evaluate.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::error::EvalError;
use super::method::Method;
use super::split::Selection;
use crate::dataset::names::printable;
use crate::event::Session;
use crate::features::FeatureSet;
use crate::matcher::{Against, FalseAccept, Matcher, Policy};
use crate::model::Model;
use crate::progress::Progress;
use crate::train::{self, Circumstance, TrainError, TrainOptions};

/// How the data is split, and what is measured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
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
    /// Every protocol.
    pub const ALL: [Self; 6] =
        [Self::Paper, Self::CrossSession, Self::Unseen, Self::Balabit, Self::Claims, Self::Visits];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Paper => "paper",
            Self::CrossSession => "cross-session",
            Self::Unseen => "unseen",
            Self::Balabit => "balabit",
            Self::Claims => "claims",
            Self::Visits => "visits",
        }
    }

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

impl FromStr for Protocol {
    type Err = EvalError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::ALL.into_iter().find(|known| known.name() == name).ok_or(EvalError::UnknownProtocol)
    }
}

impl fmt::Display for Protocol {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

/// What to evaluate. The command line's flags, Python's keywords, the Lab's choices and the report's
/// command all come from these fields.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
pub struct Options {
    /// paper, cross-session, unseen, balabit, claims or visits
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME", default_value_t))]
    #[serde(deserialize_with = "parsed")]
    pub protocol: Protocol,
    /// What scores the trials: cursorprint, or one of the baselines paper and manhattan
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME", default_value_t))]
    #[serde(serialize_with = "spelt", deserialize_with = "parsed")]
    pub method: Method,
    /// The features: full or paper [default: paper under its protocol, else full]
    #[cfg_attr(feature = "cli", arg(long))]
    #[serde(deserialize_with = "some_parsed")]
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
    #[serde(deserialize_with = "some_parsed")]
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

fn spelt<S: Serializer>(choice: &impl fmt::Display, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(choice)
}

fn parsed<'a, D: Deserializer<'a>, T: FromStr<Err: fmt::Display>>(from: D) -> Result<T, D::Error> {
    String::deserialize(from)?.parse().map_err(D::Error::custom)
}

fn some_parsed<'a, D: Deserializer<'a>, T: FromStr<Err: fmt::Display>>(
    from: D,
) -> Result<Option<T>, D::Error> {
    parsed(from).map(Some)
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
    pub(super) fn check(&self) -> Result<(), EvalError> {
        if let Some(name) = self.without.iter().find(|it| !train::families().any(|one| one == *it))
        {
            return Err(EvalError::UnknownFamily(printable(name)));
        }
        let Selection { train, test, test_last } = &self.selection;
        let splits_itself = matches!(self.protocol, Protocol::Paper | Protocol::Balabit);
        let (is_given, has_model) = (self.protocol.needs_model(), self.model.is_some());
        let is_plain = self.protocol == Protocol::CrossSession && self.by.is_none();
        let has_families = self.features() == Some(FeatureSet::Full) && (is_given || !has_model);
        let contradictions = [
            (
                splits_itself && (self.selection != Selection::default() || self.by.is_some()),
                "this protocol makes its own split; choosing sessions, or --by, needs another",
            ),
            (
                *test_last && (train.is_some() || test.is_some()),
                "test_last cannot be used with train_sessions or test_sessions",
            ),
            (
                !self.method.is_ours() && (has_model || self.set.is_some() || self.calibrate),
                "--model, --set and --calibrate need the method cursorprint",
            ),
            (
                has_model && !is_given && !is_plain,
                "a given model needs the claims, visits or plain cross-session protocol",
            ),
            (
                self.circumstance != Circumstance::default() && !is_given,
                "a circumstance needs the claims or the visits protocol",
            ),
            (
                (self.calibrate && self.protocol != Protocol::Visits)
                    || (self.same_computer && !self.calibrate),
                "--calibrate needs the visits protocol, and --same-computer needs --calibrate",
            ),
            (
                (self.ablate || !self.without.is_empty()) && !has_families,
                "leaving out a family needs the full features, and under cross-session a new fit",
            ),
            (
                self.families().count() <= usize::from(self.ablate),
                "a method needs at least one family of features",
            ),
        ];
        let found = contradictions.into_iter().find(|contradiction| contradiction.0);
        found.map_or(Ok(()), |(_, message)| Err(EvalError::Unsupported(message)))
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
        let usual =
            if self.protocol == Protocol::Balabit { Against::Remote } else { Against::Anyone };
        Policy { against: self.against.unwrap_or(usual), false_accept: self.false_accept }
    }

    pub(super) fn set(&self) -> FeatureSet {
        let usual =
            if self.protocol == Protocol::Paper { FeatureSet::Paper } else { FeatureSet::Full };
        self.set.unwrap_or(usual)
    }

    pub(super) fn train<'a>(
        &self,
        sessions: impl IntoIterator<Item = &'a Session>,
        progress: Progress,
    ) -> Result<Model, TrainError> {
        let options = TrainOptions {
            set: self.set(),
            seed: self.seed,
            without: self.without.clone(),
            ..TrainOptions::default()
        };
        train::train(sessions, &options, progress)
    }
}
