//! What scores the trials: our matcher, a baseline, or anybody's function.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::error::EvalError;
use crate::event::Session;

/// Movement that a method is given. An enrolment holds all that its person enrols with.
#[derive(Clone, Debug)]
pub struct Recording {
    /// Its events, under the names of the session that they begin in.
    pub session: Session,
    /// From that session's first event to its own.
    pub start_ms: i64,
}

/// Takes the enrolments and the probes. Gives each probe's score for each enrolment, row by row,
/// where higher is more alike. A row or a column of NaN says that it can't use that recording.
pub type Function = dyn Fn(&[Recording], &[Recording]) -> Result<Vec<f64>, String> + Send + Sync;

/// What scores the trials.
#[derive(Clone, Default)]
pub enum Method {
    /// A model of ours.
    #[default]
    Cursorprint,
    /// The distance between the paper's 22 standardised features.
    Paper,
    /// The scaled Manhattan distance on the full features.
    Manhattan,
    /// Anybody's.
    Given(Arc<Function>),
}

impl Method {
    /// Whether it is a model of ours.
    pub fn is_ours(&self) -> bool {
        matches!(self, Self::Cursorprint)
    }
}

impl FromStr for Method {
    type Err = EvalError;

    fn from_str(name: &str) -> Result<Self, EvalError> {
        let mut built_in = [Self::Cursorprint, Self::Paper, Self::Manhattan].into_iter();
        let unknown = EvalError::Unsupported("the method must be cursorprint, paper or manhattan");
        built_in.find(|method| method.to_string() == name).ok_or(unknown)
    }
}

impl fmt::Display for Method {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Cursorprint => "cursorprint",
            Self::Paper => "paper",
            Self::Manhattan => "manhattan",
            Self::Given(_) => "given",
        })
    }
}

impl fmt::Debug for Method {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
