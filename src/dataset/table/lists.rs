//! Lists in cells, as JSON, Python, NumPy, R and Parquet hold them.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::cell::{BARE_LIST_MARKS, Cell};
use super::roles::Roles;
use super::source::Row;
use super::tracks::{KEYS, Track};
use crate::dataset::error::Cause;
use crate::dataset::reading::Format;

const ONE_POSITION: &str = "is not a list; have PsychoPy save the mouse's state on every frame, \
                            or choose the time column if each row is a sample";

pub(in crate::dataset) type Object<'a> = BTreeMap<String, &'a RawValue>;

/// A cell, or a text that had to be copied to undo its escapes.
#[derive(Clone)]
pub(in crate::dataset) enum Value<'a> {
    Borrowed(Cell<'a>),
    Unescaped(String),
}

impl<'a> Value<'a> {
    /// Reads a literal, whose point is the decimal one in any locale. Whole numbers stay text, so
    /// that a long one keeps its digits as a name.
    pub fn of(literal: &'a str) -> Self {
        Self::Borrowed(match literal.as_bytes() {
            b"null" => Cell::Empty,
            [b'"', ..] if literal.contains('\\') => {
                return Self::Unescaped(serde_json::from_str(literal).unwrap_or(literal.into()));
            }
            [b'"', text @ .., b'"'] | [b'\'', text @ .., b'\''] => Cell::of(text),
            text if text.contains(&b'.') => literal.parse().map_or(Cell::of(text), Cell::Number),
            text => Cell::of(text),
        })
    }

    pub fn cell(&self) -> Cell<'_> {
        match self {
            Self::Borrowed(cell) => *cell,
            Self::Unescaped(text) => Cell::of(text.as_bytes()),
        }
    }
}

/// One track's samples in one row: a list of values for each of some columns.
pub(super) struct Lists<'a>(Vec<(usize, Vec<Value<'a>>)>);

impl<'a> Lists<'a> {
    pub fn of(track: &Track, roles: &Roles, cell: impl Row<'a>) -> Result<Self, Cause> {
        let reject = |at: usize, problem| cell(at).rejected(&roles.header[at], problem);
        let list = |at| items(cell(at)).ok_or_else(|| reject(at, "is not a whole list"));
        let sampled = track.places[..KEYS.len()].iter().flatten().copied();
        if let Some(at) = track.objects {
            let lists = by_key(cell(at)).ok_or_else(|| reject(at, "is not a whole JSON list"))?;
            return Ok(Self(sampled.zip(lists).collect()));
        }
        let sampled = sampled.chain(track.buttons.iter().map(|button| button.1));
        let mut lists = Self(sampled.map(|at| Ok((at, list(at)?))).collect::<Result<_, Cause>>()?);
        let (length, time) = (lists.len(), lists.0[0].0);
        if roles.format == Format::PsychoPy && !cell(time).is_list() && !cell(time).is_missing() {
            return Err(reject(time, ONE_POSITION));
        }
        if let Some((at, _)) = lists.0.iter().find(|(_, values)| values.len() != length) {
            return Err(reject(*at, "does not hold as many values as there are times"));
        }
        let others =
            track.others.iter().filter(|&&at| !track.places[..KEYS.len()].contains(&Some(at)));
        lists.0.extend(others.filter_map(|&at| Some((at, list(at).ok()?))));
        lists.0.retain(|(_, values)| values.len() == length);
        Ok(lists)
    }

    pub fn len(&self) -> usize {
        self.0[0].1.len()
    }

    pub fn get(&self, column: usize, sample: usize) -> Option<Cell<'_>> {
        self.0.iter().find(|list| list.0 == column).map(|list| list.1[sample].cell())
    }
}

/// A list's values, or a cell's only one.
fn items(cell: Cell<'_>) -> Option<Vec<Value<'_>>> {
    let text = match cell {
        Cell::List(length, values, start) => {
            let places = (start..).take(length as usize);
            return Some(places.map(|at| Value::Borrowed(values.cell(at))).collect());
        }
        Cell::Text(text) if cell.is_list() => str::from_utf8(text).ok()?,
        _ => return Some(vec![Value::Borrowed(cell)]),
    };
    if text.starts_with('{') {
        // pandas writes a column as an object whose keys are the rows' numbers.
        let mut rows: Vec<_> = serde_json::from_str::<Object>(text).ok()?.into_iter().collect();
        rows.sort_by_key(|(number, _)| number.len());
        return Some(rows.into_iter().map(|(_, json)| Value::of(json.get())).collect());
    }
    if !text.starts_with(['[', '(']) && !text.starts_with("c(") {
        let values = text.trim_end_matches(BARE_LIST_MARKS).split(BARE_LIST_MARKS);
        return Some(values.map(|value| Value::Borrowed(Cell::of(value.as_bytes()))).collect());
    }
    let inner = text.split_once(['[', '('])?.1.strip_suffix([']', ')'])?.trim();
    if text.starts_with('[') && inner.contains('"') {
        let literals: Vec<&RawValue> = serde_json::from_str(text).ok()?;
        return Some(literals.into_iter().map(|json| Value::of(json.get())).collect());
    }
    // NumPy prints an array without commas, and a number as `np.float64(0.5)`.
    let literals: Vec<_> = match inner.contains(',') {
        true => inner.split(',').map(str::trim).collect(),
        false => inner.split_whitespace().collect(),
    };
    let bare = |it| str::strip_suffix(it, ')').and_then(|it| it.rsplit('(').next()).unwrap_or(it);
    Some(literals.into_iter().map(bare).map(Value::of).collect())
}

/// A list of objects, as a list for each of jsPsych's keys.
fn by_key(cell: Cell<'_>) -> Option<[Vec<Value<'_>>; 4]> {
    let objects: Vec<Object> = match cell {
        Cell::Text(text) if !cell.is_missing() => serde_json::from_slice(text).ok()?,
        _ => cell.is_missing().then(Vec::new)?,
    };
    Some(KEYS.map(|key| {
        let absent = if key == "event" { "move" } else { "null" };
        objects.iter().map(|it| Value::of(it.get(key).map_or(absent, |json| json.get()))).collect()
    }))
}
