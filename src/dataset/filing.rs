//! What a file's place says about its sessions.

use std::collections::HashMap;

use super::error::Cause;
use super::layout::Layout;
use super::names::partition;
use super::path::DataPath;
use super::question::{Question, Setting};
use crate::event::Session;

/// The folder whose sessions only claim to be their account's.
pub(super) const TEST_FOLDER: &str = "test_files";
const TRAINING_FOLDER: &str = "training_files";

/// With a number after them, these name an occasion and not a person.
const OCCASIONS: [&str; 8] = ["day", "week", "session", "ses", "visit", "task", "trial", "block"];

/// Folders above the people's mean nothing only while they are the same for every file.
#[derive(Default)]
pub(super) struct Filing {
    /// For each source, its first file's folders above those that were understood, and that file.
    above: HashMap<Option<String>, (Vec<String>, String)>,
    /// The folder around each person's. Sources may differ in it, unless they share a person.
    outer: HashMap<String, String>,
}

impl Filing {
    /// Renames a session as the layout says. Without one, checks that the folder around the file
    /// can only be the person's. A person who is `named` by a column stays that person.
    pub fn file(
        &mut self,
        session: &mut Session,
        path: &DataPath,
        named: bool,
        layout: Option<&Layout>,
    ) -> Result<(), Cause> {
        let Some(layout) = layout else {
            return if named || session.user != path.user() { Ok(()) } else { self.check(path) };
        };
        let names = path.names(layout.depth);
        let (above, names) = names.split_at(names.len().saturating_sub(layout.depth));
        let misfit = |why| {
            let question = Question::new(format!("does not fit the layout `{layout}`{why}"));
            Cause::from(question.ask_for("Say what each level stands for with", &[Setting::Layout]))
        };
        let values = layout.fit(names).ok_or_else(|| misfit(String::new()))?;
        if let Some(other) = self.differs(above, path) {
            let why = format!(", which says nothing of the folders that set it apart from {other}");
            return Err(misfit(why));
        }
        let mut user = session.user.clone().filter(|_| session.user != path.user());
        let mut parts = Vec::new();
        for (slot, value) in layout.slots.iter().zip(values) {
            let value = partition(&value).map_or(value, |(_, value)| value);
            if slot == "user" {
                user = Some(value);
                continue;
            } else if slot != "session" {
                session.labels.entry(slot.clone()).or_insert_with(|| value.clone());
            }
            parts.push(value);
        }
        let stem = path.session();
        if parts.is_empty() {
            parts.push(stem.clone());
        }
        if session.name != stem {
            let own = session.name.strip_prefix(&format!("{stem}/"));
            parts.push(own.unwrap_or(&session.name).to_owned());
        }
        session.name = parts.join("/");
        if !named {
            session.user = user;
        }
        Ok(())
    }

    /// Refuses a folder that need not be the person's.
    fn check(&mut self, path: &DataPath) -> Result<(), Cause> {
        let names = path.names(0);
        let [above @ .., person, _] = &names[..] else { return Ok(()) };
        let Some(outer) = above.last() else { return Ok(()) };
        let is_balabit = [TEST_FOLDER, TRAINING_FOLDER].contains(&outer.as_str());
        let is_elsewhere = self.outer.entry(person.clone()).or_insert(outer.clone()) != outer;
        if is_balabit
            || !is_occasion(person) && !is_elsewhere && self.differs(above, path).is_none()
        {
            return Ok(());
        }
        let question = Question::new(format!("the person may be `{outer}` or `{person}`"))
            .offer("If it is the first, give", Setting::Layout, "{user}/{day}/{session}")
            .offer("If it is the second, give", Setting::Layout, "{task}/{user}/{session}");
        Err(question.into())
    }

    /// An earlier file that lies below other folders than these.
    fn differs(&mut self, above: &[String], path: &DataPath) -> Option<&str> {
        let is_split = |name: &&String| [TEST_FOLDER, TRAINING_FOLDER].contains(&name.as_str());
        let above: Vec<_> = above.iter().filter(|name| !is_split(name)).cloned().collect();
        let first = self.above.entry(path.source.clone());
        let (first, file) = first.or_insert_with(|| (above.clone(), path.shown.clone()));
        (*first != above).then_some(file.as_str())
    }
}

fn is_occasion(folder: &str) -> bool {
    let word = folder.trim_end_matches(|c: char| !c.is_alphabetic());
    let is_date = word.is_empty() && folder.parse::<jiff::civil::Date>().is_ok();
    is_date && folder.contains('-') || word != folder && OCCASIONS.contains(&&*word.to_lowercase())
}
