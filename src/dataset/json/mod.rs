//! JSON: finding its records, and reading them as rrweb's events or as the rows of a table.

mod frames;
mod records;
mod rows;
mod rrweb;

use super::draft::Contents;
use super::error::{Cause, Result};
use super::mapping::Mapping;
use super::path::DataPath;
use super::table::read_table;

pub(super) fn read_json(text: &[u8], path: &DataPath, mapping: &Mapping) -> Result<Contents> {
    let text = String::from_utf8_lossy(text);
    let records = records::find(&text)?;
    if rrweb::is_event(records.first().ok_or(Cause::NoEvents)?) {
        return rrweb::read(&records, path, mapping);
    }
    read_table(&rows::Objects::new(records)?, path, mapping).map_err(|error| match error.cause {
        Cause::UnknownColumns { columns, .. } => Cause::UnknownKeys { columns }.into(),
        _ => error,
    })
}

/// The keys of a file's records, if they are the rows of a table.
pub(super) fn keys(text: &[u8]) -> Option<Vec<String>> {
    let text = String::from_utf8_lossy(text);
    let records = records::find(&text).ok()?;
    let is_table = !rrweb::is_event(records.first()?);
    Some(rows::Objects::new(records).ok().filter(|_| is_table)?.header)
}
