//! Patterns such as `{user}/{day}/{task}`, which say what the parts of a path stand for.

use std::str::FromStr;

use derive_more::Display;
use regex::{Regex, escape};
use serde::Deserialize;

const EXTENSIONS: [&str; 7] = [".csv", ".tsv", ".txt", ".json", ".jsonl", ".parquet", ".*"];
const BRACES: &str = "write each name in braces, with something between two names";

/// What the names of folders and files stand for. `{user}` is the person, `{session}` is a part
/// of the session's name, any other `{name}` is that and a label too, and `*` is passed over.
#[derive(Clone, Debug, Deserialize, Display)]
#[serde(try_from = "String")]
#[display("{pattern}")]
pub struct Layout {
    pattern: String,
    /// Matches a path's names with NUL between them, since a name may hold a slash.
    regex: Regex,
    pub(super) slots: Vec<String>,
    pub(super) depth: usize,
}

impl Layout {
    /// Each slot's value, if these names, one for each level, fit.
    pub(super) fn fit(&self, names: &[String]) -> Option<Vec<String>> {
        let path = names.join("\0");
        let values = self.regex.captures(&path)?;
        Some(values.iter().skip(1).flatten().map(|value| value.as_str().to_owned()).collect())
    }
}

impl FromStr for Layout {
    type Err = &'static str;

    fn from_str(pattern: &str) -> Result<Self, Self::Err> {
        let bare = EXTENSIONS.iter().find_map(|end| pattern.strip_suffix(end)).unwrap_or(pattern);
        let levels: Vec<_> =
            bare.split(['/', '\\']).filter(|it| !matches!(*it, "" | ".")).collect();
        let path = levels.join("\0").replace('*', "{}");
        let mut pieces = path.split('{');
        let (mut regex, mut slots) = (escape(pieces.next().unwrap_or_default()), Vec::new());
        for piece in pieces {
            let (name, end) = piece.split_once('}').ok_or(BRACES)?;
            let name = match &*name.trim().to_lowercase() {
                "person" | "participant" | "subject" => "user".to_owned(),
                name if slots.iter().any(|slot| slot == name) => return Err("use each name once"),
                name => name.to_owned(),
            };
            regex += if name.is_empty() { "[^\0]*?" } else { "([^\0]+?)" };
            regex += &escape(end);
            slots.extend(Some(name).filter(|name| !name.is_empty()));
        }
        if path.contains("}{") || path.matches('{').count() != path.matches('}').count() {
            return Err(BRACES);
        } else if slots.is_empty() {
            return Err("name what the folders stand for, as in `{user}/{day}/{task}`");
        }
        let regex = Regex::new(&format!("^{regex}$")).map_err(|_| "write a shorter pattern")?;
        Ok(Self { pattern: pattern.to_owned(), regex, slots, depth: levels.len() })
    }
}

impl TryFrom<String> for Layout {
    type Error = &'static str;

    fn try_from(pattern: String) -> Result<Self, Self::Error> {
        pattern.parse()
    }
}
