//! Labelled movement, and whatever answers questions about it.

use crate::event::{Event, Session};
use crate::matcher::Policy;
use crate::model::Recogniser;
use crate::observe::{self, Span, window};
use crate::paper::Windows;
use crate::profile::Sample;
use crate::verdict::Verification;

/// Movement, and the person it is from.
pub(super) type Labelled<'a> = (&'a str, &'a [Event]);

pub(super) fn whole<'a>(sessions: &[&'a Session]) -> Vec<Labelled<'a>> {
    let labelled =
        |session: &&'a Session| (session.user.as_deref().unwrap_or(""), &session.events[..]);
    sessions.iter().map(labelled).collect()
}

/// Windows that don't overlap.
pub(super) fn windows<'a>(probes: &[Labelled<'a>], length_ms: u64) -> Vec<Labelled<'a>> {
    let cut = |&(name, events): &Labelled<'a>| {
        window::cut(events, length_ms, length_ms).into_iter().map(move |it| (name, it))
    };
    probes.iter().flat_map(cut).collect()
}

/// All of a recording, absences or not, for a dataset that vouches for its being one person's.
pub(super) fn vouched(events: &[Event]) -> Sample {
    observe::profile(events).into()
}

/// Questions about whole recordings.
impl Recogniser {
    pub(super) fn people(&self) -> Vec<String> {
        match self {
            Self::Paper(model) => model.people().into(),
            Self::Full(directory) => directory.people(),
        }
    }

    pub(super) fn probabilities(&self, events: &[Event]) -> Option<Vec<f32>> {
        match self {
            Self::Paper(model) => model.probabilities(&Windows::of(events), Span::Session),
            Self::Full(directory) => directory.probabilities(&vouched(events)),
        }
    }

    /// The answer to a claim to be each of `names`; `None` for one who is unknown.
    pub(super) fn verify(
        &self,
        events: &[Event],
        sample: fn(&[Event]) -> Sample,
        names: &[&str],
        policy: Policy,
    ) -> Vec<Option<Verification>> {
        match self {
            Self::Paper(model) => {
                let windows = Windows::of(events);
                names.iter().map(|name| model.verify(&windows, Span::Session, name).ok()).collect()
            }
            Self::Full(directory) => directory.verify_each(&sample(events), names, policy),
        }
    }
}
