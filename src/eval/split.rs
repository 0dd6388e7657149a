//! Which of each person's sessions train, and which test.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use globset::{Glob, GlobMatcher};
use serde::{Deserialize, Serialize};

use super::error::{EvalError, Result};
use super::order;
use super::piece::Piece;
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

/// A person, and some of their movement.
pub(super) type Person<'a> = (&'a str, Vec<Piece<'a>>);

/// What a person trains or enrols with, and their sessions to test.
pub(super) type Sides<'a> = (Person<'a>, Vec<Piece<'a>>);

/// Orders names as people would: `user9` before `user10`.
fn natural(name: &str) -> (&str, usize, &str) {
    let stem = name.trim_end_matches(|character: char| character.is_ascii_digit());
    (stem, name.len(), name)
}

/// Each named person's own sessions, sorted by name; people in their natural order.
pub(super) fn by_person<'a>(sessions: impl IntoIterator<Item = &'a Session>) -> Vec<Person<'a>> {
    let mut people: BTreeMap<_, Vec<Piece>> = BTreeMap::new();
    for piece in sessions.into_iter().filter(|it| it.owner().is_some()).map(Piece::whole) {
        people.entry(natural(piece.user())).or_default().push(piece);
    }
    people.values_mut().for_each(|own| own.sort_by_key(|it| &it.session.name));
    people.into_iter().map(|(key, own)| (key.2, own)).collect()
}

impl Selection {
    /// By default, a session that `is_preferred` trains before a longer one.
    pub(super) fn split<'a>(
        &self,
        sessions: impl IntoIterator<Item = &'a Session>,
        is_preferred: impl Fn(&str) -> bool,
    ) -> Result<Vec<Sides<'a>>> {
        let [train, test] = [&self.train, &self.test].map(|it| it.as_deref().map(Glob::new));
        let globs = [train.transpose()?, test.transpose()?].map(|it| Some(it?.compile_matcher()));
        let sides = |(name, own): Person<'a>| {
            let own: Vec<_> = own.iter().map(|it| it.session).collect();
            let worth = |it: &Session| Reverse((is_preferred(&it.name), it.events.len()));
            let longest = (0..own.len()).min_by_key(|&place| worth(own[place]));
            let last = if self.test_last && own.len() > 1 { order::last(&own)? } else { None };
            let (mut train, mut test) = (Vec::new(), Vec::new());
            for (place, session) in own.into_iter().enumerate() {
                let matches = |glob: &GlobMatcher| glob.is_match(&session.name);
                let trains = match globs.each_ref().map(|glob| glob.as_ref().map(matches)) {
                    [Some(true), Some(true)] => Err(EvalError::OnBothSides(session.name.clone()))?,
                    [Some(false), Some(false)] => continue,
                    [Some(trains), _] => trains,
                    [None, Some(tests)] => !tests,
                    [None, None] if self.test_last => Some(place) != last,
                    [None, None] => Some(place) == longest,
                };
                if trains { &mut train } else { &mut test }.push(Piece::whole(session));
            }
            Ok(((name, train), test))
        };
        by_person(sessions).into_iter().map(sides).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::event::{Event, Kind};

    #[test]
    fn no_session_is_ever_on_both_sides() {
        let sessions = [("t10", 1), ("t2", 5), ("t9", 2)].map(|(name, events)| {
            Session::new(Some("a".into()), name.into(), vec![Event::marker(0, Kind::Enter); events])
        });
        let split = |train: Option<&str>, test: Option<&str>, test_last| {
            let (train, test) = (train.map(Into::into), test.map(Into::into));
            let people = Selection { train, test, test_last }.split(&sessions, |_| false)?;
            let names = |side: &[Piece]| side.iter().map(|it| &*it.session.name).collect();
            Ok::<[String; 2], _>([names(&people[0].0.1), names(&people[0].1)])
        };
        assert_eq!(split(None, None, false).unwrap(), ["t2", "t10t9"]);
        assert_eq!(split(None, None, true).unwrap(), ["t2t9", "t10"]);
        assert_eq!(split(Some("t9"), None, false).unwrap(), ["t9", "t10t2"]);
        assert_eq!(split(None, Some("t2"), false).unwrap(), ["t10t9", "t2"]);
        assert_eq!(split(Some("t9"), Some("t1*"), false).unwrap(), ["t9", "t10"]);
        assert!(matches!(split(Some("t*"), Some("t9"), false), Err(EvalError::OnBothSides(_))));
    }
}
