//! Whose session each row belongs to.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::cell::{Cell, same};
use super::roles::Roles;
use super::schema::plain;
use super::source::Row;
use crate::dataset::draft::Draft;
use crate::dataset::error::{Cause, check_counts};
use crate::dataset::path::DataPath;
use crate::dataset::reading::{Format, Role};
use crate::dataset::{limits, names};

/// What sets one session apart from another.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Key {
    pub user: Option<String>,
    pub name: String,
    /// The value in each label column, and perhaps a trial's number.
    labels: Vec<String>,
}

/// The sessions of one table.
pub(super) struct Sorter<'r> {
    roles: &'r Roles,
    path: &'r DataPath,
    pub drafts: IndexMap<Key, Draft>,
    /// The columns that make up a key, and the previous row's cells there: rows mostly come in runs.
    cells: Vec<(usize, Vec<u8>)>,
    /// The place of the previous row's session.
    place: Option<usize>,
    /// The same for each set of cells seen, so that a name is decoded once.
    seen: HashMap<Vec<(usize, Vec<u8>)>, usize>,
    /// The number and the line of the trial that is being read.
    trial: Option<(String, u64)>,
}

impl<'r> Sorter<'r> {
    pub fn new(roles: &'r Roles, path: &'r DataPath) -> Self {
        let named = [Role::User, Role::Session].into_iter().filter_map(|role| roles.column(role));
        let cells = named.chain(roles.labels.clone()).map(|at| (at, Vec::new())).collect();
        let (drafts, place, seen, trial) = Default::default();
        Self { roles, path, drafts, cells, place, seen, trial }
    }

    /// The session that a row's cells name.
    #[inline(always)]
    pub fn find<'a>(&mut self, cell: impl Row<'a>) -> Result<&mut Draft, Cause> {
        for (column, last) in &mut self.cells {
            let bytes = cell.bytes(*column);
            if !same(last, &bytes) {
                (*bytes).clone_into(last);
                self.place = None;
            }
        }
        let place = self.place.map_or_else(|| self.look_up(cell), Ok)?;
        Ok(&mut self.drafts[place])
    }

    /// The session of the last row that was kept.
    pub fn latest(&mut self) -> &mut Draft {
        &mut self.drafts[self.place.expect("a row has been kept")]
    }

    /// Starts a trial, whose rows join no earlier session.
    pub fn start(&mut self, number: String, line: u64) {
        (self.trial, self.place, self.seen) = (Some((number, line)), None, HashMap::new());
    }

    #[inline(never)]
    fn look_up<'a>(&mut self, cell: impl Row<'a>) -> Result<usize, Cause> {
        if let Some(&place) = self.seen.get(&self.cells) {
            return Ok(*self.place.insert(place));
        }
        let entry = self.drafts.entry(self.key(cell)?);
        let place = entry.index();
        entry.or_default();
        check_counts(0, self.drafts.len())?;
        if self.seen.len() < limits::SESSIONS {
            self.seen.insert(self.cells.clone(), place);
        }
        Ok(*self.place.insert(place))
    }

    fn key<'a>(&self, cell: impl Row<'a>) -> Result<Key, Cause> {
        let roles = self.roles;
        let read = |at: usize| read_name(cell(at), &roles.header[at]);
        let required = |at: usize| match read(at)? {
            name if !name.is_empty() => Ok(Some(name)),
            // Their dialogues let the participant be left blank.
            _ if matches!(roles.format, Format::PsychoPy | Format::JsPsych) => Ok(None),
            _ => Err(cell(at).rejected(&roles.header[at], "does not name a person or session")),
        };
        let named = |role| roles.column(role).map_or(Ok(None), required);
        let mut key = Key {
            name: named(Role::Session)?.unwrap_or_else(|| self.path.session()),
            user: named(Role::User)?,
            labels: roles.labels.iter().map(|&at| read(at)).collect::<Result<_, _>>()?,
        };
        let Some((number, line)) = &self.trial else { return Ok(key) };
        match roles.format {
            Format::Mousetrap => {}
            Format::PsychoPy | Format::JsPsych => key.name += &format!("/{number}"),
            _ => key.labels.push(number.clone()),
        }
        for suffix in [format!(" (line {line})"), format!(" {}", self.drafts.len() + 1)] {
            key.name += if self.drafts.contains_key(&key) { &suffix } else { "" };
        }
        Ok(key)
    }
}

/// Names a table's sessions, and says whether each was taken for a person. Those that differ in
/// their labels alone, as those in partitions may, get these in their names.
pub(super) fn name(
    drafts: IndexMap<Key, Draft>,
    roles: &Roles,
    folder: Option<String>,
) -> (Vec<Draft>, bool) {
    let mut namesakes = HashMap::<_, usize>::new();
    for key in drafts.keys() {
        *namesakes.entry((key.user.clone(), key.name.clone())).or_default() += 1;
    }
    // Sessions that name nobody are each a person's, unless they are trials or lie in a
    // person's folder. Several `session_id`s are people wherever they lie, as in the paper.
    let column = plain(roles.name(Role::Session));
    let are_people = match folder {
        _ if roles.has(Role::User) || column.is_empty() => false,
        Some(_) => column == "sessionid" && namesakes.len() > 1,
        None => !column.contains("trial") && column != "mtid",
    };
    let finish = |(Key { user, mut name, labels }, draft)| {
        let is_shared = namesakes[&(user.clone(), name.clone())] > 1;
        let user = if are_people { Some(name.clone()) } else { user.or(folder.clone()) };
        if is_shared || roles.labels.iter().any(|&at| at >= roles.own) {
            name = format!("{name}/{}", labels.join("/"));
        }
        let labels = roles.labels.iter().map(|&at| roles.header[at].to_lowercase()).zip(labels);
        Draft { user, name, labels: labels.filter(|it| !it.1.is_empty()).collect(), ..draft }
    };
    (drafts.into_iter().map(finish).collect(), are_people)
}

pub(in crate::dataset) fn read_name(cell: Cell, column: &str) -> Result<String, Cause> {
    let problem = match tidy(&cell.text()) {
        name if name.len() > limits::NAME_BYTES => "is longer than the limit for a name",
        name if !name.contains(char::REPLACEMENT_CHARACTER) => return Ok(name),
        _ => "is not UTF-8; save the file as UTF-8",
    };
    Err(cell.rejected(column, problem))
}

/// Undoes what editors and data frames do to a name, which would otherwise split a person in
/// two: other kinds of space, and `7.0` for `7`.
pub(super) fn tidy(cell: &str) -> String {
    let words =
        cell.split(|c: char| c.is_whitespace() || c == '\0').filter(|word| !word.is_empty());
    let name = names::from_cell(&words.collect::<Vec<_>>().join(" "));
    match name.split_once(['.', ',']) {
        Some((whole, "0")) if whole.parse::<i64>().is_ok() => whole.to_owned(),
        _ => name,
    }
}
