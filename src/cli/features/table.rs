//! The feature table in each of its formats. A missing value is an empty cell or a null.

use std::io::{self, BufWriter, Write};
use std::sync::Arc;

use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical};
use parquet::data_type::{ByteArray, ByteArrayType, DataType, DoubleType, Int64Type};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedFileWriter, SerializedRowGroupWriter};
use parquet::schema::types::Type;
use serde::ser::{SerializeMap, Serializer};

use crate::dataset::names;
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
}

impl Table {
    pub fn write_csv<'a>(
        &self,
        rows: impl Iterator<Item = Row<'a>>,
        out: impl Write,
    ) -> anyhow::Result<()> {
        let mut out = csv::WriterBuilder::new().has_headers(false).from_writer(out);
        let keys = ["user", "session"].into_iter().chain(self.windowed.then_some(START));
        out.write_record(keys.chain(self.names.iter().map(String::as_str))).map_err(io_error)?;
        for Row { session, start_ms, values } in rows {
            let names = [session.user.as_deref().unwrap_or_default(), &session.name];
            let start = self.windowed.then_some(start_ms);
            let values: Vec<_> = values.into_iter().map(present).collect();
            out.serialize((names.map(names::to_cell), start.as_slice(), values))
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
        let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
        let mut file = SerializedFileWriter::new(out, self.schema()?, properties.into())?;
        let mut rows = rows.peekable();
        while rows.peek().is_some() {
            let rows: Vec<_> = rows.by_ref().take(ROWS_IN_GROUP).collect();
            let mut group = file.next_row_group()?;
            let users = rows.iter().map(|row| row.session.user.as_deref().map(ByteArray::from));
            write_column::<ByteArrayType>(&mut group, users)?;
            let sessions = rows.iter().map(|row| Some(row.session.name.as_str().into()));
            write_column::<ByteArrayType>(&mut group, sessions)?;
            if self.windowed {
                write_column::<Int64Type>(&mut group, rows.iter().map(|row| Some(row.start_ms)))?;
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

    fn schema(&self) -> parquet::errors::Result<Arc<Type>> {
        let keys = [("user", Physical::BYTE_ARRAY), ("session", Physical::BYTE_ARRAY)];
        let columns = (keys.into_iter().chain(self.windowed.then_some((START, Physical::INT64))))
            .chain(self.names.iter().map(|name| (name.as_str(), Physical::DOUBLE)));
        let fields = columns.map(|(name, physical)| {
            Type::primitive_type_builder(name, physical)
                .with_repetition(Repetition::OPTIONAL)
                .with_logical_type(
                    (physical == Physical::BYTE_ARRAY).then_some(LogicalType::String),
                )
                .build()
                .map(Arc::new)
        });
        let fields = fields.collect::<Result<_, _>>()?;
        Type::group_type_builder("features").with_fields(fields).build().map(Arc::new)
    }
}

fn write_column<T: DataType>(
    group: &mut SerializedRowGroupWriter<impl Write + Send>,
    cells: impl Iterator<Item = Option<T::T>>,
) -> anyhow::Result<()> {
    let mut levels = Vec::new();
    let values: Vec<_> =
        cells.inspect(|cell| levels.push(i16::from(cell.is_some()))).flatten().collect();
    let mut column = anyhow::Context::context(group.next_column()?, "the schema lacks a column")?;
    column.typed::<T>().write_batch(&values, Some(&levels), None)?;
    Ok(column.close()?)
}

fn present(value: f64) -> Option<f64> {
    Some(value).filter(|value| !value.is_nan())
}

/// Keeps the system's own error, so that a closed pipe is still recognised.
fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}
