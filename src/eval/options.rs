//! What to evaluate.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use super::error::EvalError;
use super::split::Selection;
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

/// What to evaluate.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The protocol.
    pub protocol: Protocol,
    /// By default the paper's features under its protocol, and else the full set.
    pub set: Option<FeatureSet>,
    /// Fixes every random choice.
    pub seed: u64,
    /// Which sessions train and which test, under all but `paper` and `balabit`.
    pub selection: Selection,
    /// Whether to work out the report's charts too, which takes longer.
    pub charts: bool,
    /// Families of features that a fitted model is to do without.
    pub without: Vec<String>,
    /// Whether to fit again without each family in turn.
    pub ablate: bool,
    /// A label, such as `task`, on each of whose values to enrol and probe.
    pub by: Option<String>,
    /// The model that `claims` and `visits` measure, and that `cross-session` takes in place of a fit.
    pub model: Option<Matcher>,
    /// Its file, for the report's command.
    pub model_file: Option<String>,
    /// What `claims` and `visits` edit into every recording.
    pub circumstance: Circumstance,
    /// The share of impostors that claims are to let in.
    pub false_accept: FalseAccept,
    /// Their kind. By default anyone, but under `balabit`, whose impostors are remote.
    pub against: Option<Against>,
    /// Under `visits`: whether every second account's template teaches the model.
    pub calibrate: bool,
    /// Whether it is told that they share a computer.
    pub same_computer: bool,
    /// Whether `claims` and `visits` leave out naming and continuous verification, which take longer.
    pub decisions_only: bool,
}

impl Options {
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
