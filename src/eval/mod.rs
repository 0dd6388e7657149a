//! Protocols that measure recognition without letting a test session reach training.

mod balabit;
mod bootstrap;
mod charts;
mod continuous;
mod cross_session;
mod defended;
mod detection;
mod paper;
mod ranking;
mod split;
mod summary;
mod unseen;

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use crate::event::Session;
use crate::features::FeatureSet;
use crate::model::{self, Model, TrainError, TrainOptions};
use crate::progress::Progress;
pub use charts::{CalibrationBin, Charts, Confusion};
pub use defended::{Attack, Cost, Defended, Identified, evaluate_defence};
pub use split::Selection;
pub use summary::*;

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
}

impl Protocol {
    /// Every protocol.
    pub const ALL: [Self; 4] = [Self::Paper, Self::CrossSession, Self::Unseen, Self::Balabit];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Paper => "paper",
            Self::CrossSession => "cross-session",
            Self::Unseen => "unseen",
            Self::Balabit => "balabit",
        }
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
    /// Which sessions train and which test, under `cross-session` and `unseen`.
    pub selection: Selection,
    /// Whether to work out [`Evaluation::charts`] too, which takes longer.
    pub charts: bool,
}

impl Options {
    fn set(&self) -> FeatureSet {
        let usual =
            if self.protocol == Protocol::Paper { FeatureSet::Paper } else { FeatureSet::Full };
        self.set.unwrap_or(usual)
    }

    fn train<'a>(
        &self,
        sessions: impl IntoIterator<Item = &'a Session>,
        progress: Progress,
    ) -> Result<Model, TrainError> {
        let options = TrainOptions { set: self.set(), seed: self.seed, credit: String::new() };
        model::train(sessions, &options, progress)
    }
}

/// Why the data can't be evaluated as asked.
#[derive(Debug, thiserror::Error)]
pub enum EvalError {
    /// No protocol has that name.
    #[error("the protocol must be paper, cross-session, unseen or balabit")]
    UnknownProtocol,
    /// Under `paper`, too few people have a session that is long enough.
    #[error(
        "the paper protocol needs at least two named people with a session of 250 moves or \
         clicks (five chunks of 50), and this data has {0}"
    )]
    TooFewChunks(usize),
    /// Nobody has both a session to train on and another to test.
    #[error(
        "no session is left to test: this protocol needs named people with two sessions or more, \
         one to train on and one to test; with one session each, use the paper protocol"
    )]
    NothingToTest,
    /// A session was selected for both sides.
    #[error("session {0:?} matches both --train-sessions and --test-sessions")]
    OnBothSides(String),
    /// A pattern of session names is malformed.
    #[error(transparent)]
    Pattern(#[from] globset::Error),
    /// Under `unseen`, there are too few people to leave a quarter out.
    #[error(
        "the unseen protocol needs at least 8 people with two sessions each, and this data has {0}"
    )]
    TooFewToLeaveOut(usize),
    /// Under `balabit`, genuine or impostor sessions are lacking.
    #[error(
        "the balabit protocol needs a folder with training_files, test_files and \
         public_labels.csv, labelling both genuine and impostor sessions"
    )]
    NoLabels,
    /// The options contradict each other.
    #[error("{0}")]
    Unsupported(&'static str),
    /// Training failed.
    #[error(transparent)]
    Train(#[from] TrainError),
}

/// A protocol's results.
#[derive(Clone, Debug)]
pub struct Evaluation {
    /// The figures.
    pub summary: Summary,
    /// The numbers behind the report's charts, if [`Options::charts`] asked for them.
    pub charts: Charts,
}

/// Runs a protocol.
pub fn evaluate(
    sessions: &[Session],
    options: &Options,
    progress: Progress,
) -> Result<Evaluation, EvalError> {
    let splits_itself = matches!(options.protocol, Protocol::Paper | Protocol::Balabit);
    if splits_itself && options.selection != Selection::default() {
        return Err(EvalError::Unsupported(
            "this protocol makes its own split; choose sessions to train and test on under \
             cross-session or unseen",
        ));
    }
    match options.protocol {
        Protocol::Paper => paper::run(sessions, options, progress),
        Protocol::CrossSession => cross_session::run(sessions, options, progress),
        Protocol::Unseen => unseen::run(sessions, options, progress),
        Protocol::Balabit => balabit::run(sessions, options, progress),
    }
}
