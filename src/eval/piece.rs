//! A part of a session, and what it was used for.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::recogniser::Labelled;
use crate::dataset::names;
use crate::event::{Event, Session};

/// Some of a session's events, which a circumstance may have edited.
#[derive(Clone)]
pub(super) struct Piece<'a> {
    pub session: &'a Session,
    pub events: Cow<'a, [Event]>,
}

impl<'a> Piece<'a> {
    pub fn new(session: &'a Session, events: impl Into<Cow<'a, [Event]>>) -> Self {
        Self { session, events: events.into() }
    }

    pub fn whole(sessions: &[&'a Session]) -> Vec<Self> {
        sessions.iter().map(|session| Self::new(session, &session.events)).collect()
    }

    /// The person whom it is filed under.
    pub fn user(&self) -> &'a str {
        self.session.user.as_deref().unwrap_or_default()
    }

    /// From the session's first event to its own first, and to its own last.
    pub fn span_ms(&self) -> [i64; 2] {
        let time = |event: Option<&Event>| event.map_or(0, |event| event.time_ms);
        let origin = time(self.session.events.first());
        [time(self.events.first()) - origin, time(self.events.last()) - origin]
    }

    /// Its name in a table of scores.
    pub fn id(&self) -> String {
        format!("{}/{}@{}", names::to_file_name(self.user()), self.session.name, self.span_ms()[0])
    }

    pub fn to_session(&self) -> Cow<'a, Session> {
        match self.events == self.session.events {
            true => Cow::Borrowed(self.session),
            false => Cow::Owned(self.session.with_events(self.events.to_vec())),
        }
    }
}

pub(super) fn labelled<'a>(pieces: &'a [Piece]) -> Vec<Labelled<'a>> {
    pieces.iter().map(|piece| (piece.user(), &piece.events[..])).collect()
}

/// A row of the splits, keyed as `features --window` keys its rows.
#[derive(Clone, Debug)]
pub(super) struct Stretch {
    pub role: &'static str,
    pub user: String,
    pub session: String,
    pub span_ms: [i64; 2],
    pub probe: Option<String>,
    pub labels: BTreeMap<String, String>,
}

impl Stretch {
    pub fn new(role: &'static str, piece: &Piece) -> Self {
        Self {
            role,
            user: piece.user().into(),
            session: piece.session.name.clone(),
            span_ms: piece.span_ms(),
            probe: (role == "probe").then(|| piece.id()),
            labels: piece.session.labels.clone(),
        }
    }
}
