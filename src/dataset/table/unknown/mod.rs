//! The one rule for a column that has no role: if its values could change what is read, ask.
//!
//! So renaming a table's columns gives the same data or a question. A column is judged by how it
//! follows the clock, the path and the clicks, and by its words.

mod codes;
mod scene;
mod sessions;
mod viewport;

pub(super) use scene::Scene;
use scene::Sign;
pub(super) use sessions::Changes;

use super::roles::{RESTORE_NAMES, Roles};
use super::spare::Spare;
use crate::dataset::mapping::Mapping;
use crate::dataset::names::shorten;
use crate::dataset::question::{Question, Setting};
use crate::dataset::reading::{Format, Role};

/// More questions than this are mostly about the same thing, and go once one is answered.
const MOST_QUESTIONS: usize = 8;

impl Scene<'_> {
    /// What to ask about the unread columns, and whether one of them seems to divide a session.
    pub fn questions(&self, spares: &[Spare], changes: Vec<Changes>) -> (Vec<Question>, bool) {
        let mut columns: Vec<_> = spares.iter().zip(changes).collect();
        columns.retain(|(spare, _)| !self.roles.ignored.contains(&spare.column));
        columns.sort_by(|a, b| b.1.zigzag_px.total_cmp(&a.1.zigzag_px));
        let mut is_divided = false;
        let judge = |(spare, changes): (&Spare, Changes)| {
            let divides = sessions::divides(self, spare, changes);
            is_divided |= divides.is_some();
            let signs = [
                codes::by_words(spare, self),
                divides,
                codes::by_rows(spare, self),
                viewport::size(spare, self),
                sessions::groups(self, spare),
            ];
            let signs: Vec<_> = signs.into_iter().flatten().collect();
            ask(self.roles, spare.column, spare.texts(), &signs)
        };
        let questions = columns.into_iter().filter_map(judge).take(MOST_QUESTIONS).collect();
        (questions, is_divided)
    }
}

/// What can be asked from some of each column's values, before any row can be read.
pub(super) fn questions_on_words(
    values: &[Vec<String>],
    roles: &Roles,
    mapping: &Mapping,
) -> Vec<Question> {
    let judge = |at: usize| {
        let values = values.get(at).filter(|_| !roles.ignored.contains(&at))?;
        let sign = codes::of_words(values.iter().map(String::as_bytes), roles, mapping)?;
        ask(roles, at, values.iter().cloned(), &[sign])
    };
    roles.spare().into_iter().filter_map(judge).take(MOST_QUESTIONS).collect()
}

fn ask(
    roles: &Roles,
    column: usize,
    values: impl Iterator<Item = String>,
    signs: &[Sign],
) -> Option<Question> {
    let name = &roles.header[column];
    let problem = format!("column `{}` {}", shorten(name, 60), signs.first()?.0);
    let mut question = Question::new(problem).about(name, values);
    let mut offered = Vec::new();
    // PsychoPy's lists are known by their names alone.
    let is_offered =
        |role: &&Role| roles.format != Format::PsychoPy || !codes::ROLES.contains(role);
    for &role in signs.iter().flat_map(|sign| sign.1).filter(is_offered) {
        if !offered.contains(&role) {
            offered.push(role);
            question = question.offer(advice(role), Setting::Column(role), name);
        }
    }
    if roles.is_tools || roles.format == Format::Table && roles.name(Role::X) == "xpos" {
        question = question.ask_for(RESTORE_NAMES, &[Setting::RenameColumn]);
    }
    Some(question.offer("To pass it over, give", Setting::IgnoreColumn, name))
}

fn advice(role: Role) -> &'static str {
    match role {
        Role::User => "If it names the person, give",
        Role::Session => "If it names the session, give",
        Role::Label => "If it is a task or a day, give",
        Role::Event => "If it says what happened, give",
        Role::Button => "If it says which button, give",
        Role::Pressed => "If it says whether a button is down, give",
        _ => "If it does, give",
    }
}
