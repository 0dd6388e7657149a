//! The feature table in each of its formats. A missing value is an empty cell or a null.

use std::io::{BufWriter, Write};

use parquet::basic::Type as Physical;
use parquet::data_type::{DoubleType, Int64Type};
use serde::ser::{SerializeMap, Serializer};

use crate::cli::tables::{parquet_writer, write_column, write_texts};
use crate::dataset::{io_error, names};
use crate::event::Session;

const ROWS_IN_GROUP: usize = 16_384;
const START: &str = "start_ms";

pub struct Row<'a> {
    pub session: &'a Session,
    pub start_ms: i64,
    pub values: Vec<f64>,
}

pub struct Table {
    pub names: Vec<String>,
    pub windowed: bool,
    /// The labels that stand between the keys and the features.
    pub labels: Vec<String>,
}

impl Table {
    pub fn write_csv<'a>(
        &self,
        rows: impl Iterator<Item = Row<'a>>,
        out: impl Write,
    ) -> anyhow::Result<()> {
        let mut out = csv::WriterBuilder::new().has_headers(false).from_writer(out);
        let header = self.columns().map(|(name, _)| names::to_cell(name).into_owned());
        out.write_record(header).map_err(io_error)?;
        for Row { session, start_ms, values } in rows {
            let names = [session.user.as_deref().unwrap_or_default(), &session.name];
            let start = self.windowed.then_some(start_ms);
            let labels: Vec<_> = self.labels_of(session).map(|it| it.map(names::to_cell)).collect();
            let values: Vec<_> = values.into_iter().map(present).collect();
            out.serialize((names.map(names::to_cell), start.as_slice(), labels, values))
                .map_err(io_error)?;
        }
        Ok(out.flush()?)
    }

    /// One object on each line.
    pub fn write_json<'a>(
        &self,
        rows: impl Iterator<Item = Row<'a>>,
        out: impl Write,
    ) -> anyhow::Result<()> {
        let mut out = BufWriter::new(out);
        for Row { session, start_ms, values } in rows {
            let mut line = serde_json::Serializer::new(Vec::new());
            let mut object = line.serialize_map(None)?;
            object.serialize_entry("user", &session.user)?;
            object.serialize_entry("session", &session.name)?;
            if self.windowed {
                object.serialize_entry(START, &start_ms)?;
            }
            for (label, value) in self.labels.iter().zip(self.labels_of(session)) {
                object.serialize_entry(label, &value)?;
            }
            self.names.iter().zip(&values).try_for_each(|(k, v)| object.serialize_entry(k, v))?;
            object.end()?;
            out.write_all(&line.into_inner())?;
            writeln!(out)?;
        }
        Ok(out.flush()?)
    }

    pub fn write_parquet<'a>(
        &self,
        rows: impl Iterator<Item = Row<'a>>,
        out: impl Write + Send,
    ) -> anyhow::Result<()> {
        let mut file = parquet_writer(self.columns(), out)?;
        let mut rows = rows.peekable();
        while rows.peek().is_some() {
            let rows: Vec<_> = rows.by_ref().take(ROWS_IN_GROUP).collect();
            let mut group = file.next_row_group()?;
            write_texts(&mut group, rows.iter().map(|row| row.session.user.as_deref()))?;
            write_texts(&mut group, rows.iter().map(|row| Some(&*row.session.name)))?;
            if self.windowed {
                write_column::<Int64Type>(&mut group, rows.iter().map(|row| Some(row.start_ms)))?;
            }
            for label in &self.labels {
                write_texts(
                    &mut group,
                    rows.iter().map(|row| row.session.labels.get(label).map(|it| &**it)),
                )?;
            }
            for feature in 0..self.names.len() {
                write_column::<DoubleType>(
                    &mut group,
                    rows.iter().map(|row| present(row.values[feature])),
                )?;
            }
            group.close()?;
        }
        file.close()?;
        Ok(())
    }

    fn labels_of<'a>(&self, session: &'a Session) -> impl Iterator<Item = Option<&'a str>> {
        self.labels.iter().map(|label| session.labels.get(label).map(String::as_str))
    }

    fn columns(&self) -> impl Iterator<Item = (&str, Physical)> {
        let keys = [("user", Physical::BYTE_ARRAY), ("session", Physical::BYTE_ARRAY)];
        (keys.into_iter().chain(self.windowed.then_some((START, Physical::INT64))))
            .chain(self.labels.iter().map(|label| (label.as_str(), Physical::BYTE_ARRAY)))
            .chain(self.names.iter().map(|name| (name.as_str(), Physical::DOUBLE)))
    }
}

fn present(value: f64) -> Option<f64> {
    Some(value).filter(|value| !value.is_nan())
}
