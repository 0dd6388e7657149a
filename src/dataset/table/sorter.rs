//! Whose session each row belongs to.

use std::collections::{HashMap, HashSet};

use super::cell::{Cell, same};
use super::fields::Fields;
use super::schema::{Field, plain};
use crate::dataset::draft::Draft;
use crate::dataset::error::Cause;
use crate::dataset::format::Format;
use crate::dataset::path::DataPath;
use crate::dataset::{checks, limits, names};

/// What sets one session apart from another.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Key {
    user: Option<String>,
    pub name: String,
    /// The value in each label column.
    labels: Vec<String>,
}

/// The sessions of one table.
pub(super) struct Sorter {
    drafts: Vec<Draft>,
    places: HashMap<Key, usize>,
    people: HashSet<String>,
    /// The names that the file's path gives.
    from_path: (Option<String>, String),
    session_is_person: bool,
    /// The columns that make up a key.
    columns: Vec<usize>,
    /// The session for each set of cells seen, so that a name is decoded once.
    seen: HashMap<Vec<Vec<u8>>, usize>,
    /// The previous row's cells and session: rows mostly come in runs.
    previous: (Vec<Vec<u8>>, Option<usize>),
}

impl Sorter {
    pub fn new(fields: &Fields, path: &DataPath) -> Self {
        let column = plain(fields.name(Field::Session));
        let nameless = fields.column(Field::User).is_none();
        let unfiled = path.user().is_none() && !column.contains("trial") && column != "mtid";
        let named = [Field::User, Field::Session].map(|field| fields.column(field));
        let labels = fields.labels.iter().map(|label| label.1);
        let columns: Vec<_> = named.into_iter().flatten().chain(labels).collect();
        Self {
            drafts: Vec::new(),
            places: HashMap::new(),
            people: HashSet::new(),
            from_path: (path.user(), path.session()),
            session_is_person: nameless && !column.is_empty() && (unfiled || column == "sessionid"),
            seen: HashMap::new(),
            previous: (vec![Vec::new(); columns.len()], None),
            columns,
        }
    }

    /// The session that a row's cells name.
    #[inline(always)]
    pub fn find<'a>(
        &mut self,
        fields: &Fields,
        cell: impl Fn(usize) -> Cell<'a>,
    ) -> Result<&mut Draft, Cause> {
        let (last_cells, last_place) = &mut self.previous;
        for (&column, last) in self.columns.iter().zip(last_cells) {
            let (cell, mut digits) = (cell(column), String::new());
            let bytes = cell.as_bytes(&mut digits);
            if !same(last, bytes) {
                bytes.clone_into(last);
                *last_place = None;
            }
        }
        let place = last_place.map_or_else(|| self.look_up(fields, &cell), Ok)?;
        Ok(&mut self.drafts[place])
    }

    pub fn key<'a>(&self, fields: &Fields, cell: impl Fn(usize) -> Cell<'a>) -> Result<Key, Cause> {
        let read = |at: usize| read_name(cell(at), &fields.header[at]);
        let required = |at: usize| match read(at)? {
            name if !name.is_empty() => Ok(Some(name)),
            // Their dialogues let the participant be left blank.
            _ if matches!(fields.format, Format::PsychoPy | Format::JsPsych) => Ok(None),
            _ => Err(cell(at).rejected(&fields.header[at], "does not name a person or session")),
        };
        let name = fields.column(Field::Session).map_or(Ok(None), required)?;
        let user = fields.column(Field::User).map_or(Ok(None), required)?;
        let user = user.or_else(|| name.clone().filter(|_| self.session_is_person));
        Ok(Key {
            user: user.or_else(|| self.from_path.0.clone()),
            name: name.unwrap_or(self.from_path.1.clone()),
            labels: fields.labels.iter().map(|label| read(label.1)).collect::<Result<_, _>>()?,
        })
    }

    /// Starts a session for a row that is one by itself. A repeated name gets the line's number.
    pub fn start(&mut self, mut key: Key, line: u64) -> Result<&mut Draft, Cause> {
        if self.places.contains_key(&key) {
            key.name = format!("{} (line {line})", key.name);
        }
        if self.places.contains_key(&key) {
            key.name = format!("{} {}", key.name, self.drafts.len() + 1);
        }
        let place = self.place(key)?;
        Ok(&mut self.drafts[place])
    }

    /// Sessions that differ in their labels alone get those in their names.
    pub fn finish(mut self, fields: &Fields) -> Vec<Draft> {
        let mut namesakes = HashMap::<_, usize>::new();
        self.places
            .keys()
            .for_each(|key| *namesakes.entry((&key.user, &key.name)).or_default() += 1);
        // A table of one session, filed under a person, is that person's.
        let is_filed = self.session_is_person && namesakes.len() == 1 && self.from_path.0.is_some();
        for (key, &place) in &self.places {
            let draft = &mut self.drafts[place];
            let labels = fields.labels.iter().map(|label| label.0.clone()).zip(key.labels.clone());
            draft.labels = labels.filter(|(_, value)| !value.is_empty()).collect();
            if namesakes[&(&key.user, &key.name)] > 1 {
                draft.name = format!("{}/{}", key.name, key.labels.join("/"));
            }
            if is_filed {
                draft.user.clone_from(&self.from_path.0);
            }
        }
        self.drafts
    }

    #[inline(never)]
    fn look_up<'a>(
        &mut self,
        fields: &Fields,
        cell: impl Fn(usize) -> Cell<'a>,
    ) -> Result<usize, Cause> {
        let known = self.seen.get(&self.previous.0).copied();
        let place = known.map_or_else(|| self.place(self.key(fields, cell)?), Ok)?;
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
        self.people.extend(key.user.clone());
        checks::counts(self.people.len(), self.drafts.len() + 1)?;
        self.places.insert(key.clone(), self.drafts.len());
        self.drafts.push(Draft::new(key.user, key.name));
        Ok(self.drafts.len() - 1)
    }
}

pub(in crate::dataset) fn read_name(cell: Cell, column: &str) -> Result<String, Cause> {
    let mut digits = String::new();
    let problem = match str::from_utf8(cell.as_bytes(&mut digits)).map(tidy) {
        Ok(name) if name.len() > limits::NAME_BYTES => "is longer than the limit for a name",
        Ok(name) if !name.contains(char::REPLACEMENT_CHARACTER) => return Ok(name),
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
