//! Tables as files: Parquet if the name ends in `.parquet`, and else CSV.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use anyhow::Context;
use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical};
use parquet::data_type::{ByteArray, ByteArrayType, DataType, DoubleType, Int64Type};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedFileWriter, SerializedRowGroupWriter};
use parquet::schema::types::Type;

use super::files::Output;
use crate::dataset::{Sheet, Value};

const ROWS_IN_GROUP: usize = 131_072;

pub fn is_parquet(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("parquet"))
}

pub fn write(sheet: Sheet, destination: &Output) -> anyhow::Result<()> {
    destination.write_with(|file| match is_parquet(destination.path()) {
        true => write_parquet(sheet, file),
        false => Ok(sheet.write_csv(file)?),
    })
}

fn write_parquet(sheet: Sheet, out: impl Write + Send) -> anyhow::Result<()> {
    let mut rows = sheet.rows.peekable();
    let kind = |value: &Value| match value {
        Value::Text(_) => Physical::BYTE_ARRAY,
        Value::Integer(_) => Physical::INT64,
        Value::Number(_) => Physical::DOUBLE,
    };
    let kinds: Vec<_> = rows.peek().context("there are no rows")?.iter().map(kind).collect();
    let mut file =
        parquet_writer(sheet.columns.iter().map(String::as_str).zip(kinds.clone()), out)?;
    while rows.peek().is_some() {
        let rows: Vec<_> = rows.by_ref().take(ROWS_IN_GROUP).collect();
        let mut group = file.next_row_group()?;
        for (column, kind) in kinds.iter().enumerate() {
            let cells = rows.iter().map(|row| &row[column]);
            match kind {
                Physical::INT64 => write_column::<Int64Type>(&mut group, cells.map(Value::integer)),
                Physical::DOUBLE => {
                    write_column::<DoubleType>(&mut group, cells.map(Value::number))
                }
                _ => write_texts(&mut group, cells.map(Value::as_text)),
            }?;
        }
        group.close()?;
    }
    file.close()?;
    Ok(())
}

/// A writer of these columns, any of which may hold nulls.
pub fn parquet_writer<'a, W: Write + Send>(
    columns: impl Iterator<Item = (&'a str, Physical)>,
    out: W,
) -> parquet::errors::Result<SerializedFileWriter<W>> {
    let fields = columns.map(|(name, physical)| {
        Type::primitive_type_builder(name, physical)
            .with_repetition(Repetition::OPTIONAL)
            .with_logical_type((physical == Physical::BYTE_ARRAY).then_some(LogicalType::String))
            .build()
            .map(Arc::new)
    });
    let schema = Type::group_type_builder("table").with_fields(fields.collect::<Result<_, _>>()?);
    let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
    SerializedFileWriter::new(out, schema.build()?.into(), properties.into())
}

pub fn write_texts<'a>(
    group: &mut SerializedRowGroupWriter<impl Write + Send>,
    cells: impl Iterator<Item = Option<&'a str>>,
) -> anyhow::Result<()> {
    write_column::<ByteArrayType>(group, cells.map(|cell| cell.map(ByteArray::from)))
}

pub fn write_column<T: DataType>(
    group: &mut SerializedRowGroupWriter<impl Write + Send>,
    cells: impl Iterator<Item = Option<T::T>>,
) -> anyhow::Result<()> {
    let mut levels = Vec::new();
    let values: Vec<_> =
        cells.inspect(|cell| levels.push(i16::from(cell.is_some()))).flatten().collect();
    let mut column = group.next_column()?.context("the schema lacks a column")?;
    column.typed::<T>().write_batch(&values, Some(&levels), None)?;
    Ok(column.close()?)
}
