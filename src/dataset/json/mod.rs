//! JSON: finding its records, and reading them as rrweb's events or as the rows of a table.

mod frames;
mod records;
mod rows;
mod rrweb;

use super::draft::Contents;
use super::error::{Cause, Fault};
use super::mapping::Mapping;
use super::path::DataPath;

pub(super) fn read_json(
    text: &[u8],
    path: &DataPath,
    mapping: &Mapping,
) -> Result<Contents, Fault> {
    let text = String::from_utf8_lossy(text);
    let records = records::find(&text)?;
    match records.first() {
        None => Err(Cause::NoEvents.into()),
        Some(first) if rrweb::is_event(first) => rrweb::read(&records, path, mapping),
        Some(_) => rows::read(&records, path, mapping),
    }
}

/// The keys of a file's records, if they are the rows of a table.
pub(super) fn keys(text: &[u8]) -> Option<Vec<String>> {
    let text = String::from_utf8_lossy(text);
    let records = records::find(&text).ok()?;
    if rrweb::is_event(records.first()?) { None } else { rows::keys(&records).ok() }
}
