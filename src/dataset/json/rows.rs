//! JSON objects as a table, whose columns are their keys.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::records::{Object, Record, parse};
use crate::dataset::draft::Contents;
use crate::dataset::error::{Cause, Fault};
use crate::dataset::mapping::Mapping;
use crate::dataset::path::DataPath;
use crate::dataset::table::{Cell, Shape};

/// Objects with more different keys than this are no table.
const MOST_KEYS: usize = 4096;

pub(super) fn read(
    records: &[Record],
    path: &DataPath,
    mapping: &Mapping,
) -> Result<Contents, Fault> {
    let header = keys(records)?;
    let shape = Shape::recognise(&header, mapping).map_err(|cause| match cause {
        Cause::UnknownColumns { columns, .. } => Cause::UnknownKeys { columns },
        other => other,
    })?;
    let used = shape.used();
    let mut table = shape.open(path, mapping, false);
    let mut values = vec![None; header.len()];
    for (row, record) in (1..).zip(records) {
        let object: Object = parse(record.json)?;
        for &column in &used {
            let own = object.get(&header[column]).map(|json| json.get());
            let json = own.or_else(|| record.context.get(&header[column]));
            values[column] = json.and_then(Value::of);
        }
        table.push(row, |at| values[at].as_ref().map_or(Cell::Empty, Value::cell))?;
    }
    table.finish()
}

pub(super) fn keys(records: &[Record]) -> Result<Vec<String>, Cause> {
    let mut keys = BTreeSet::new();
    for record in records {
        keys.extend(parse::<Object>(record.json)?.into_keys());
        keys.extend(record.context.keys().cloned());
        if keys.len() > MOST_KEYS {
            return Err(Cause::UnknownJson { found: "objects with thousands of different keys" });
        }
    }
    Ok(keys.into_iter().collect())
}

#[derive(Clone)]
enum Value<'a> {
    /// JSON's point is always the decimal one.
    Fraction(f64),
    /// Whole numbers stay text, so that a long one keeps its digits as a name.
    Text(Cow<'a, str>),
}

impl<'a> Value<'a> {
    fn of(json: &'a str) -> Option<Self> {
        match json.as_bytes() {
            b"null" => None,
            [b'"', ..] => Some(Self::Text(serde_json::from_str(json).unwrap_or(json.into()))),
            [b'-' | b'0'..=b'9', ..] if json.contains('.') => json.parse().ok().map(Self::Fraction),
            _ => Some(Self::Text(json.into())),
        }
    }

    fn cell(&self) -> Cell<'_> {
        match self {
            Self::Fraction(number) => Cell::Number(*number),
            Self::Text(text) => Cell::of(text.as_bytes()),
        }
    }
}
