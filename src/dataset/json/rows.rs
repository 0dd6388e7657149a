//! JSON objects as a table, whose columns are their keys.

use std::collections::BTreeSet;

use super::records::{Record, parse};
use crate::dataset::error::{Cause, Result};
use crate::dataset::table::{Cell, Need, Object, Sink, Table, Value};

/// Objects with more different keys than this are no table.
const MOST_KEYS: usize = 4096;

pub(super) struct Objects<'a> {
    records: Vec<Record<'a>>,
    header: Vec<String>,
}

impl<'a> Objects<'a> {
    pub fn new(records: Vec<Record<'a>>) -> Result<Self, Cause> {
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
