//! What scores the trials: our matcher, a baseline, or anybody's function.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::piece::Piece;
use super::split::Person;
use crate::event::{Event, Kind, Session};

/// What stands for the time between two recordings that are joined.
const JOINT_MS: i64 = 1000;

/// Movement that a method is given. An enrolment holds all that its person enrols with.
#[derive(Clone, Debug)]
pub struct Recording {
    /// Its events, under the names of the session that they begin in.
    pub session: Session,
    /// From that session's first event to its own.
    pub start_ms: i64,
}

impl Recording {
    pub(super) fn of(piece: &Piece) -> Self {
        // A method is not told whether a session is an impostor's.
        let session = Session { claim: None, ..piece.session.with_events(piece.events.to_vec()) };
        Self { session, start_ms: piece.span_ms()[0] }
    }

    /// Of a person's pieces. One that does not go on from the last follows a break.
    pub(super) fn joined((name, pieces): &Person) -> Self {
        let session = Session::new(Some(name.to_string()), String::new(), Vec::new());
        let mut joined = pieces.first().map_or(Self { session, start_ms: 0 }, Self::of);
        let (events, mut shift_ms) = (&mut joined.session.events, 0);
        for (before, piece) in pieces.iter().zip(pieces.iter().skip(1)) {
            let goes_on = std::ptr::eq(before.session, piece.session)
                && before.span_ms()[1] <= piece.span_ms()[0];
            if let (false, Some(&last), [next, ..]) = (goes_on, events.last(), &*piece.events) {
                events.push(Event::marker(last.time_ms, Kind::Interrupt));
                shift_ms = last.time_ms + JOINT_MS - next.time_ms;
            }
            let shifted = |it: &Event| Event { time_ms: it.time_ms + shift_ms, ..*it };
            events.extend(piece.events.iter().map(shifted));
        }
        joined
    }
}

/// Takes the enrolments and the probes. Gives each probe's score for each enrolment, row by row,
/// where higher is more alike. A row or a column of NaN says that it can't use that recording.
type Function = dyn Fn(&[Recording], &[Recording]) -> Result<Vec<f64>, String> + Send + Sync;

/// What scores the trials.
#[derive(Clone, Default, derive_more::Display, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[display(rename_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// A model of ours.
    #[default]
    Cursorprint,
    /// The distance between the paper's 22 standardised features.
    Paper,
    /// The scaled Manhattan distance on the full features.
    Manhattan,
    /// Anybody's.
    #[cfg_attr(feature = "cli", value(skip))]
    #[display("given")]
    #[serde(skip)]
    Given(Arc<Function>),
}

impl Method {
    /// Whether it is a model of ours.
    pub fn is_ours(&self) -> bool {
        matches!(self, Self::Cursorprint)
    }
}
