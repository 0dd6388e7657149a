//! Patterns such as `{user}/{day}/{task}`, which say what the parts of a path stand for.

use std::fmt;
use std::str::FromStr;

use serde::Deserialize;

const EXTENSIONS: [&str; 7] = [".csv", ".tsv", ".txt", ".json", ".jsonl", ".parquet", ".*"];

/// What the names of folders and files stand for. `{user}` is the person, `{session}` is a part
/// of the session's name, any other `{name}` is that and a label too, and `*` is passed over.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Layout {
    pattern: String,
    levels: Vec<Level>,
}

/// One folder's or file's name: fixed text, then slots that each end in fixed text.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Level {
    start: String,
    slots: Vec<(String, String)>,
}

impl Layout {
    pub(super) fn depth(&self) -> usize {
        self.levels.len()
    }

    pub(super) fn slots(&self) -> impl Iterator<Item = &str> {
        self.levels.iter().flat_map(|level| &level.slots).map(|(name, _)| name.as_str())
    }

    /// Each slot's name and value, if these names, one for each level, fit.
    pub(super) fn fit<'a>(&'a self, names: &'a [String]) -> Option<Vec<(&'a str, &'a str)>> {
        let mut values = Vec::new();
        for (level, name) in self.levels.iter().zip(names) {
            let mut rest = name.strip_prefix(&level.start)?;
            for (index, (slot, end)) in level.slots.iter().enumerate() {
                let value;
                (value, rest) = match index + 1 == level.slots.len() {
                    true => (rest.strip_suffix(end)?, ""),
                    false => rest.split_once(end)?,
                };
                if !slot.is_empty() {
                    values.push((slot.as_str(), Some(value).filter(|value| !value.is_empty())?));
                }
            }
            rest.is_empty().then_some(())?;
        }
        (names.len() == self.depth()).then_some(values)
    }
}

impl FromStr for Layout {
    type Err = &'static str;

    fn from_str(pattern: &str) -> Result<Self, Self::Err> {
        let bare = EXTENSIONS.iter().find_map(|end| pattern.strip_suffix(end)).unwrap_or(pattern);
        let bare = bare.replace('*', "{}");
        let levels = bare.split(['/', '\\']).filter(|level| !matches!(*level, "" | "."));
        let levels = levels.map(Level::parse).collect::<Option<Vec<_>>>();
        let levels = levels.ok_or("write each name in braces, with something between two names")?;
        let slots = levels.iter().flat_map(|level| &level.slots).map(|(name, _)| name);
        let names: Vec<_> = slots.filter(|name| !name.is_empty()).collect();
        if names.is_empty() {
            return Err("name what the folders stand for, as in '{user}/{day}/{task}'");
        }
        if (1..names.len()).any(|at| names[..at].contains(&names[at])) {
            return Err("use each name once");
        }
        Ok(Self { pattern: pattern.to_owned(), levels })
    }
}

impl Level {
    fn parse(text: &str) -> Option<Self> {
        let mut pieces = text.split('{');
        let start = pieces.next()?.to_owned();
        let slot = |piece: &str| {
            let (name, end) = piece.split_once('}')?;
            let name = name.trim().to_lowercase();
            let is_user = matches!(&*name, "person" | "participant" | "subject");
            Some((if is_user { "user".into() } else { name }, end.to_owned()))
        };
        let slots = pieces.map(slot).collect::<Option<Vec<_>>>()?;
        let apart = slots.iter().rev().skip(1).all(|(_, end)| !end.is_empty());
        (apart && text.matches('}').count() == slots.len()).then_some(Self { start, slots })
    }
}

impl TryFrom<String> for Layout {
    type Error = &'static str;

    fn try_from(pattern: String) -> Result<Self, Self::Error> {
        pattern.parse()
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.pattern)
    }
}
