//! JSON: finding its records, and reading them as rrweb's events or as the rows of a table.

mod frames;
mod records;
mod rrweb;

use std::collections::BTreeSet;

use self::records::{Record, parse};
use super::error::{Cause, Result, list};
use super::mapping::Mapping;
use super::path::DataPath;
use super::table::{Cell, Found, Need, Object, Preview, Sink, Table, Value, read_table};

pub(super) fn read_json(text: &[u8], path: &DataPath, mapping: &Mapping) -> Result<Found> {
    let text = String::from_utf8_lossy(text);
    let records = records::find(&text)?;
    if rrweb::is_event(records.first().ok_or(Cause::NoEvents)?) {
        return rrweb::read(&records, path, mapping).map(Found::Sessions);
    }
    read_table(&Objects::new(records)?, path, mapping).map_err(|mut error| {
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
    Some(Preview::of(&Objects::new(records).ok().filter(|_| is_table)?, path, mapping))
}

/// Objects with more different keys than this are no table.
const MOST_KEYS: usize = 4096;

/// JSON objects as a table, whose columns are their keys.
struct Objects<'a> {
    records: Vec<Record<'a>>,
    header: Vec<String>,
}

impl<'a> Objects<'a> {
    fn new(records: Vec<Record<'a>>) -> Result<Self, Cause> {
        let mut keys = BTreeSet::new();
        for record in &records {
            keys.extend(parse::<Object>(record.json)?.into_keys());
            keys.extend(record.context.keys().cloned());
            if keys.len() > MOST_KEYS {
                let found = "objects with thousands of different keys";
                return Err(Cause::UnknownJson { found });
            }
        }
        Ok(Self { records, header: keys.into_iter().collect() })
    }
}

impl Table for Objects<'_> {
    fn header(&self) -> &[String] {
        &self.header
    }

    fn scan(&self, sink: &mut impl Sink) -> Result<()> {
        let used = (0..self.header.len()).filter(|&at| sink.needs()[at] > Need::Unused);
        let used: Vec<_> = used.collect();
        let mut values = vec![Value::Borrowed(Cell::Empty); self.header.len()];
        for (row, record) in (1..).zip(&self.records) {
            let object: Object = parse(record.json)?;
            for &at in &used {
                let own = object.get(&self.header[at]).map(|json| json.get());
                values[at] = Value::of(own.or(record.context.get(&self.header[at])).unwrap_or(""));
            }
            if !sink.push(row, |at| values[at].cell()).map_err(|cause| cause.on_line(row))? {
                break;
            }
        }
        Ok(())
    }
}
