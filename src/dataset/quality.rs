//! Sessions that should not be trusted: too short, holed, copied or scripted.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use derive_more::Display;
use serde::Serialize;

use crate::event::{Event, Session};
use crate::observe::{is_scripted, profile};

const MIN_POSITIONS: usize = 50;
const MIN_DURATION_MS: i64 = 2_000;
/// A silence counts as a gap when it is this long and also a third of the session.
const GAP_MS: i64 = 60_000;

/// What can look wrong with a session.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Display)]
#[display(rename_all = "lowercase")]
#[serde(rename_all = "kebab-case")]
pub enum Flaw {
    /// Too few events or seconds to say anything.
    #[display("too short")]
    Short,
    /// One silence makes up much of it.
    Gap,
    /// Its path is the same as an earlier session's.
    Duplicate,
    /// It moves as a script does, and not as a hand.
    Scripted,
}

/// A flaw, with the evidence for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Flag {
    /// What looks wrong.
    pub flaw: Flaw,
    /// The evidence, in words.
    pub reason: String,
}

/// Each session's flags. Of identical sessions, the first is not flagged.
pub(super) fn flags(sessions: &[Session]) -> Vec<Vec<Flag>> {
    let mut originals = HashMap::new();
    let check = |(index, session): (usize, &Session)| {
        let path: Vec<_> =
            session.events.iter().filter(|e| e.kind.has_position()).copied().collect();
        let original = *originals.entry(fingerprint(&path)).or_insert(index);
        let copied = original != index && path.len() >= MIN_POSITIONS;
        let copy = copied.then(|| format!("the same as {}", title(&sessions[original])));
        let reasons = [short(&path), gap(&session.events), copy, scripted(&session.events)];
        let flaws = [Flaw::Short, Flaw::Gap, Flaw::Duplicate, Flaw::Scripted].into_iter();
        flaws.zip(reasons).filter_map(|(flaw, it)| Some(Flag { flaw, reason: it? })).collect()
    };
    sessions.iter().enumerate().map(check).collect()
}

fn title(session: &Session) -> String {
    match &session.user {
        Some(user) if *user != session.name => format!("{user}/{}", session.name),
        _ => session.name.clone(),
    }
}

/// A hash of the steps alone, so that a copy is found on another clock or at another offset.
fn fingerprint(path: &[Event]) -> u64 {
    let mut hasher = DefaultHasher::new();
    for pair in path.windows(2) {
        let (dx, dy) = (pair[1].x - pair[0].x, pair[1].y - pair[0].y);
        (dx.round() as i32, dy.round() as i32).hash(&mut hasher);
    }
    hasher.finish()
}

fn short(path: &[Event]) -> Option<String> {
    let ms = path.last().zip(path.first()).map_or(0, |(last, first)| last.time_ms - first.time_ms);
    (path.len() < MIN_POSITIONS || ms < MIN_DURATION_MS)
        .then(|| format!("{} positions in {:.1} s", path.len(), ms as f64 / 1e3))
}

fn gap(events: &[Event]) -> Option<String> {
    let longest = events.windows(2).map(|pair| pair[1].time_ms - pair[0].time_ms).max()?;
    let whole = events.last()?.time_ms - events[0].time_ms;
    (longest >= GAP_MS && longest * 3 > whole)
        .then(|| format!("no event for {} s of its {} s", longest / 1000, whole / 1000))
}

fn scripted(events: &[Event]) -> Option<String> {
    is_scripted(&profile(events)).then(|| {
        "its pace or steps are too even, its lines too straight or its aim too sure".into()
    })
}
