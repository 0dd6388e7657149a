//! Whose session each row belongs to.

use std::collections::{HashMap, HashSet};

use super::cell::{Cell, same};
use super::layout::Layout;
use super::schema::{Field, plain};
use crate::dataset::draft::Draft;
use crate::dataset::error::Cause;
use crate::dataset::path::DataPath;
use crate::dataset::{limits, names};

type Key = (Option<String>, String);
type Cells = (Vec<u8>, Vec<u8>);

/// The sessions of one table.
pub(super) struct Sorter {
    drafts: Vec<Draft>,
    places: HashMap<Key, usize>,
    people: HashSet<String>,
    /// The names that the file's path gives.
    from_path: Key,
    session_is_person: bool,
    /// The session for each pair of cells seen, so that a name is decoded once.
    seen: HashMap<Cells, usize>,
    /// The previous row's cells and session: rows mostly come in runs.
    previous: (Cells, Option<usize>),
}

impl Sorter {
    pub fn new(layout: &Layout, path: &DataPath) -> Self {
        let column = plain(layout.name(Field::Session));
        let nameless = layout.column(Field::User).is_none();
        let unfiled = path.user().is_none() && !column.contains("trial");
        Self {
            drafts: Vec::new(),
            places: HashMap::new(),
            people: HashSet::new(),
            from_path: (path.user(), path.session()),
            session_is_person: nameless && !column.is_empty() && (unfiled || column == "sessionid"),
            seen: HashMap::new(),
            previous: Default::default(),
        }
    }

    /// The session that a row's user and session cells name.
    #[inline(always)]
    pub fn find(&mut self, layout: &Layout, user: Cell, name: Cell) -> Result<&mut Draft, Cause> {
        let (mut user_digits, mut name_digits) = (String::new(), String::new());
        let cells = (user.as_bytes(&mut user_digits), name.as_bytes(&mut name_digits));
        let place = match &mut self.previous {
            ((user, name), Some(place)) if same(user, cells.0) && same(name, cells.1) => *place,
            ((last_user, last_name), _) => {
                cells.0.clone_into(last_user);
                cells.1.clone_into(last_name);
                self.look_up(layout, user, name)?
            }
        };
        Ok(&mut self.drafts[place])
    }

    pub fn key(&self, layout: &Layout, user: Cell, name: Cell) -> Result<Key, Cause> {
        let read = |field, cell| layout.column(field).map(|_| read_name(cell, layout.name(field)));
        let name = read(Field::Session, name).transpose()?;
        let user = read(Field::User, user).transpose()?;
        let user = user.or_else(|| name.clone().filter(|_| self.session_is_person));
        Ok((user.or_else(|| self.from_path.0.clone()), name.unwrap_or(self.from_path.1.clone())))
    }

    /// Starts a session for a row that is one by itself. A repeated name gets the line's number.
    pub fn start(&mut self, mut key: Key, line: u64) -> Result<&mut Draft, Cause> {
        if self.places.contains_key(&key) {
            key.1 = format!("{} (line {line})", key.1);
        }
        let place = self.place(key)?;
        Ok(&mut self.drafts[place])
    }

    pub fn finish(mut self) -> Vec<Draft> {
        // A table of one session, filed under a person, is that person's.
        if let ([only], Some(user), true) =
            (&mut self.drafts[..], self.from_path.0, self.session_is_person)
        {
            only.user = Some(user);
        }
        self.drafts
    }

    #[inline(never)]
    fn look_up(&mut self, layout: &Layout, user: Cell, name: Cell) -> Result<usize, Cause> {
        let known = self.seen.get(&self.previous.0).copied();
        let place = known.map_or_else(|| self.place(self.key(layout, user, name)?), Ok)?;
        if known.is_none() && self.seen.len() < limits::SESSIONS {
            self.seen.insert(self.previous.0.clone(), place);
        }
        self.previous.1 = Some(place);
        Ok(place)
    }

    fn place(&mut self, key: Key) -> Result<usize, Cause> {
        if let Some(&place) = self.places.get(&key) {
            return Ok(place);
        }
        self.people.extend(key.0.clone());
        limits::check_counts(self.people.len(), self.drafts.len() + 1)?;
        self.places.insert(key.clone(), self.drafts.len());
        self.drafts.push(Draft::new(key.0, key.1));
        Ok(self.drafts.len() - 1)
    }
}

fn read_name(cell: Cell, column: &str) -> Result<String, Cause> {
    let mut digits = String::new();
    let problem = match str::from_utf8(cell.as_bytes(&mut digits)).map(tidy) {
        Ok(name) if name.is_empty() => "does not name a person or session",
        Ok(name) if name.len() > limits::NAME_BYTES => "is longer than the limit for a name",
        Ok(name) => return Ok(name),
        Err(_) => "is not UTF-8; save the file as CSV UTF-8",
    };
    Err(cell.rejected(column, problem))
}

/// Undoes what editors and data frames do to a name, which would otherwise split a person in
/// two: other kinds of space, and `7.0` for `7`.
fn tidy(cell: &str) -> String {
    let words =
        cell.split(|c: char| c.is_whitespace() || c == '\0').filter(|word| !word.is_empty());
    let name = names::from_cell(&words.collect::<Vec<_>>().join(" "));
    match name.split_once(['.', ',']) {
        Some((whole, "0")) if whole.parse::<i64>().is_ok() => whole.to_owned(),
        _ => name,
    }
}
