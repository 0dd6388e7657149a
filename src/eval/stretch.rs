//! Which stretch of which session trained, and which was a probe.

use std::collections::BTreeMap;

use crate::dataset::names;
use crate::event::{Event, Session};
use crate::observe::window::{self, WINDOW_MS};

/// What a stretch was used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The model was fitted on it.
    Train,
    /// It made the template of somebody whom the model was not fitted on.
    Enrol,
    /// It was a probe.
    Probe,
}

/// A part of a session, keyed as `features --window` keys its rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stretch {
    /// What it was used for.
    pub role: Role,
    /// Whose it is.
    pub user: String,
    /// Its session's name.
    pub session: String,
    /// From the session's first event to its own first.
    pub start_ms: i64,
    /// From the session's first event to its own last.
    pub end_ms: i64,
    /// Its session's labels.
    pub labels: BTreeMap<String, String>,
}

impl Stretch {
    pub(super) fn new(role: Role, session: &Session, events: &[Event]) -> Self {
        let time = |event: Option<&Event>| event.map_or(0, |event| event.time_ms);
        let origin = time(session.events.first());
        Self {
            role,
            user: session.user.clone().unwrap_or_default(),
            session: session.name.clone(),
            start_ms: time(events.first()) - origin,
            end_ms: time(events.last()) - origin,
            labels: session.labels.clone(),
        }
    }

    /// The sessions whole, or in windows. One that trains but fills no window is listed whole.
    pub(super) fn all(role: Role, sessions: &[&Session], in_windows: bool) -> Vec<Self> {
        let of = |session: &&Session| -> Vec<Self> {
            let parts = match role {
                _ if !in_windows => vec![&session.events[..]],
                Role::Probe => window::cut(&session.events, WINDOW_MS, WINDOW_MS),
                _ => window::cut_or_whole(&session.events, WINDOW_MS, WINDOW_MS),
            };
            parts.into_iter().map(|events| Self::new(role, session, events)).collect()
        };
        sessions.iter().flat_map(of).collect()
    }

    /// Its name in a table of scores.
    pub fn id(&self) -> String {
        format!("{}/{}@{}", names::to_file_name(&self.user), self.session, self.start_ms)
    }
}
