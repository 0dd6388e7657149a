//! JSON: finding its records, and reading them as rrweb's events or as the rows of a table.

mod frames;
mod records;
mod rows;
mod rrweb;

use super::error::{Cause, Result, list};
use super::mapping::Mapping;
use super::path::DataPath;
use super::table::{Found, Preview, read_table};

pub(super) fn read_json(text: &[u8], path: &DataPath, mapping: &Mapping) -> Result<Found> {
    let text = String::from_utf8_lossy(text);
    let records = records::find(&text)?;
    if rrweb::is_event(records.first().ok_or(Cause::NoEvents)?) {
        return rrweb::read(&records, path, mapping).map(Found::Sessions);
    }
    read_table(&rows::Objects::new(records)?, path, mapping).map_err(|mut error| {
        if let Cause::Unrecognised(questions) = &mut error.cause {
            let keys: Vec<_> = questions[0].columns.iter().map(|it| it.name.clone()).collect();
            questions[0].problem = format!(
                "holds JSON objects with the keys {}. What is read is rrweb's events, PostHog's \
                 export, jsPsych's mouse tracking, or rows with a time, an x and a y",
                list(&keys)
            );
        }
        error
    })
}

/// A look at a file's records, if they are the rows of a table.
pub(super) fn preview(text: &[u8], path: &DataPath, mapping: &Mapping) -> Option<Preview> {
    let text = String::from_utf8_lossy(text);
    let records = records::find(&text).ok()?;
    let is_table = !rrweb::is_event(records.first()?);
    Some(Preview::of(&rows::Objects::new(records).ok().filter(|_| is_table)?, path, mapping))
}
