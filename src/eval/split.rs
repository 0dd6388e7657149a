//! Which of each person's sessions train, and which test.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use globset::Glob;
use serde::{Deserialize, Serialize};

use super::copies::Seen;
use super::error::EvalError;
use super::order;
use crate::event::Session;

/// Chooses sessions by name. By default, each person's longest (by events) trains and the rest
/// test. With one pattern, whatever it doesn't match is on the other side.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
pub struct Selection {
    /// Train on the sessions whose name matches [default: each person's longest]
    #[cfg_attr(feature = "cli", arg(long = "train-sessions", value_name = "GLOB"))]
    #[serde(rename = "train_sessions")]
    pub train: Option<String>,
    /// Test on the sessions whose name matches [default: all that don't train]
    #[cfg_attr(feature = "cli", arg(long = "test-sessions", value_name = "GLOB"))]
    #[serde(rename = "test_sessions")]
    pub test: Option<String>,
    /// Test on each person's last session, by date or else by name, and train on the rest
    #[cfg_attr(feature = "cli", arg(long, conflicts_with_all = ["train", "test"]))]
    pub test_last: bool,
}

/// One person's sessions on both sides. `train` is never empty.
pub(super) struct Sides<'a> {
    pub name: &'a str,
    pub train: Vec<&'a Session>,
    pub test: Vec<&'a Session>,
    /// The sessions that were left out of `test`, because they repeat anybody's training data.
    pub copies: Vec<&'a Session>,
}

impl Sides<'_> {
    pub fn sessions(&self) -> usize {
        self.train.len() + self.test.len()
    }
}

/// Orders names as people would: `user9` before `user10`.
fn natural(name: &str) -> (&str, usize, &str) {
    let stem = name.trim_end_matches(|character: char| character.is_ascii_digit());
    (stem, name.len(), name)
}

/// Each named person's own sessions, sorted by name; people in their natural order.
pub(super) fn by_person<'a>(
    sessions: impl IntoIterator<Item = &'a Session>,
) -> Vec<(&'a str, Vec<&'a Session>)> {
    let mut people: BTreeMap<_, Vec<&Session>> = BTreeMap::new();
    for session in sessions {
        if let Some(name) = session.owner() {
            people.entry(natural(name)).or_default().push(session);
        }
    }
    people.values_mut().for_each(|own| own.sort_by_key(|session| &session.name));
    people.into_iter().map(|(key, own)| (key.2, own)).collect()
}

impl Selection {
    pub(super) fn split<'a>(
        &self,
        sessions: impl IntoIterator<Item = &'a Session>,
    ) -> Result<Vec<Sides<'a>>, EvalError> {
        self.split_preferring(sessions, |_| false)
    }

    /// By default, a session that `is_preferred` trains before a longer one.
    pub(super) fn split_preferring<'a>(
        &self,
        sessions: impl IntoIterator<Item = &'a Session>,
        is_preferred: impl Fn(&str) -> bool,
    ) -> Result<Vec<Sides<'a>>, EvalError> {
        let matcher = |pattern: &Option<String>| {
            pattern
                .as_deref()
                .map(|glob| Glob::new(glob).map(|glob| glob.compile_matcher()))
                .transpose()
        };
        let (train, test) = (matcher(&self.train)?, matcher(&self.test)?);
        let mut people = Vec::new();
        for (name, own) in by_person(sessions) {
            let longest = (0..own.len()).min_by_key(|&place| {
                Reverse((is_preferred(&own[place].name), own[place].events.len()))
            });
            let mut sides = Sides { name, train: Vec::new(), test: Vec::new(), copies: Vec::new() };
            let last = if self.test_last && own.len() > 1 { order::last(&own)? } else { None };
            for (place, session) in own.iter().enumerate() {
                let [to_train, to_test] = [&train, &test]
                    .map(|side| side.as_ref().map(|glob| glob.is_match(&session.name)));
                let trains = match (to_train, to_test) {
                    (Some(true), Some(true)) => {
                        return Err(EvalError::OnBothSides(session.name.clone()));
                    }
                    (Some(false), Some(false)) => continue,
                    (Some(trains), _) => trains,
                    (None, Some(tests)) => !tests,
                    (None, None) if self.test_last => Some(place) != last,
                    (None, None) => Some(place) == longest,
                };
                if trains { &mut sides.train } else { &mut sides.test }.push(session);
            }
            people.push(sides);
        }
        guarded(people)
    }
}

/// Without the people who have nothing to train on, and the tests that repeat training data.
pub(super) fn guarded(mut people: Vec<Sides>) -> Result<Vec<Sides>, EvalError> {
    people.retain(|sides| !sides.train.is_empty());
    let seen = Seen::of(&training(&people));
    for sides in &mut people {
        sides.copies = sides.test.extract_if(.., |it| seen.overlaps(&it.events)).collect();
    }
    match copies(&people).len() {
        _ if people.iter().any(|sides| !sides.test.is_empty()) => Ok(people),
        0 => Err(EvalError::NothingToTest),
        copies => Err(EvalError::OnlyCopies(copies)),
    }
}

pub(super) fn training<'a>(people: &[Sides<'a>]) -> Vec<&'a Session> {
    people.iter().flat_map(|sides| sides.train.iter().copied()).collect()
}

pub(super) fn copies<'a>(people: &[Sides<'a>]) -> Vec<&'a Session> {
    people.iter().flat_map(|sides| sides.copies.iter().copied()).collect()
}

pub(super) fn testing<'a>(people: &[Sides<'a>]) -> Vec<&'a Session> {
    people.iter().flat_map(|sides| sides.test.iter().copied()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::event::{Event, Kind};

    fn split(
        train: Option<&str>,
        test: Option<&str>,
        test_last: bool,
    ) -> Result<[String; 2], EvalError> {
        let session = |(name, events): (&str, usize)| {
            Session::new(
                Some("ann".into()),
                name.into(),
                vec![Event::marker(0, Kind::Enter); events],
            )
        };
        let sessions = [("t10", 1), ("t2", 5), ("t9", 2)].map(session);
        let selection =
            Selection { train: train.map(Into::into), test: test.map(Into::into), test_last };
        let people = selection.split(&sessions)?;
        Ok([training(&people), testing(&people)]
            .map(|side| side.iter().map(|s| &*s.name).collect()))
    }

    #[test]
    fn no_session_is_ever_on_both_sides() {
        assert_eq!(split(None, None, false).unwrap(), ["t2", "t10t9"]);
        assert_eq!(split(None, None, true).unwrap(), ["t2t9", "t10"]);
        assert_eq!(split(Some("t9"), None, false).unwrap(), ["t9", "t10t2"]);
        assert_eq!(split(None, Some("t2"), false).unwrap(), ["t10t9", "t2"]);
        assert_eq!(split(Some("t9"), Some("t1*"), false).unwrap(), ["t9", "t10"]);
        assert!(matches!(split(Some("t*"), Some("t9"), false), Err(EvalError::OnBothSides(_))));
        assert!(matches!(split(Some("*"), None, false), Err(EvalError::NothingToTest)));
    }
}
