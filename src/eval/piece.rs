//! A part of a session.

use std::borrow::Cow;

use crate::dataset::names;
use crate::event::{Event, Session};
use crate::observe::window;
use crate::parallel;

/// Some of a session's events, which may have been edited.
#[derive(Clone)]
pub(super) struct Piece<'a> {
    pub session: &'a Session,
    pub events: Cow<'a, [Event]>,
}

impl<'a> Piece<'a> {
    pub fn whole(session: &'a Session) -> Self {
        Self { session, events: (&session.events).into() }
    }

    pub fn with(&self, events: impl Into<Cow<'a, [Event]>>) -> Self {
        Self { session: self.session, events: events.into() }
    }

    pub fn cut(&self, cut: impl Fn(&[Event]) -> Vec<&[Event]>) -> Vec<Self> {
        match &self.events {
            Cow::Borrowed(events) => cut(events).into_iter().map(|it| self.with(it)).collect(),
            Cow::Owned(events) => cut(events).iter().map(|it| self.with(it.to_vec())).collect(),
        }
    }

    /// Into windows, unless it fills none.
    pub fn cut_or_whole(&self, length_ms: u64) -> Vec<Self> {
        self.cut(|events| window::cut_or_whole(events, length_ms, length_ms))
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

/// Windows that don't overlap.
pub(super) fn windows<'a>(pieces: &[Piece<'a>], length_ms: u64) -> Vec<Piece<'a>> {
    let cut = |piece: &Piece<'a>| piece.cut(|events| window::cut(events, length_ms, length_ms));
    pieces.iter().flat_map(cut).collect()
}

pub(super) fn edited<'a>(
    pieces: &[Piece<'a>],
    edit: impl Fn(&[Event]) -> Vec<Event> + Sync,
) -> Vec<Piece<'a>> {
    parallel::map(pieces, |piece| piece.with(edit(&piece.events)))
}
