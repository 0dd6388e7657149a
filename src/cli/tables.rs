//! Tables as files: Parquet if the name ends in `.parquet`, and else CSV.

use std::io::{BufWriter, Write};
use std::sync::Arc;

use anyhow::Context;
use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical};
use parquet::data_type::{ByteArrayType, DataType, DoubleType, Int64Type};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedFileWriter, SerializedRowGroupWriter};
use parquet::schema::types::Type;
use serde::Serializer;

use super::files::Output;
use crate::dataset::{Sheet, Value};

/// How many cells are held in memory at a time.
const CELLS_IN_GROUP: usize = 1 << 21;

pub fn write(sheet: Sheet, destination: &Output) -> anyhow::Result<()> {
    write_like(sheet, &[], destination)
}

/// The `example` of a row gives the columns' types where the table has no rows.
pub fn write_like(sheet: Sheet, example: &[Value], destination: &Output) -> anyhow::Result<()> {
    let extension = destination.path().extension().unwrap_or_default();
    destination.write_with(|file| match extension.eq_ignore_ascii_case("parquet") {
        true => write_parquet(sheet, example, file),
        false => Ok(sheet.write_csv(file)?),
    })
}

/// Writes an object on each line.
pub fn write_json(sheet: Sheet, out: impl Write) -> anyhow::Result<()> {
    let mut out = BufWriter::new(out);
    for row in sheet.rows {
        let mut line = serde_json::Serializer::new(Vec::new());
        line.collect_map(sheet.columns.iter().zip(row))?;
        out.write_all(&line.into_inner())?;
        writeln!(out)?;
    }
    Ok(out.flush()?)
}

fn write_parquet(sheet: Sheet, example: &[Value], out: impl Write + Send) -> anyhow::Result<()> {
    let mut rows = sheet.rows.peekable();
    let field = |(name, value): (&String, &Value)| {
        let (physical, logical) = match value {
            Value::Text(_) => (Physical::BYTE_ARRAY, Some(LogicalType::String)),
            Value::Integer(_) => (Physical::INT64, None),
            Value::Number(_) => (Physical::DOUBLE, None),
        };
        let field = Type::primitive_type_builder(name, physical).with_logical_type(logical);
        field.with_repetition(Repetition::OPTIONAL).build().map(Arc::new)
    };
    let fields = sheet.columns.iter().zip(rows.peek().map_or(example, Vec::as_slice)).map(field);
    let schema = Type::group_type_builder("table").with_fields(fields.collect::<Result<_, _>>()?);
    let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
    let mut file = SerializedFileWriter::new(out, schema.build()?.into(), properties.into())?;
    while rows.peek().is_some() {
        let rows: Vec<_> = rows.by_ref().take(CELLS_IN_GROUP / sheet.columns.len()).collect();
        let mut group = file.next_row_group()?;
        for (column, first) in rows[0].iter().enumerate() {
            let cells = rows.iter().map(|row| &row[column]);
            let text = |cell: &Value| cell.as_text().map(Into::into);
            match first {
                Value::Text(_) => write_column::<ByteArrayType>(&mut group, cells.map(text)),
                Value::Integer(_) => {
                    write_column::<Int64Type>(&mut group, cells.map(Value::integer))
                }
                Value::Number(_) => {
                    write_column::<DoubleType>(&mut group, cells.map(Value::number))
                }
            }?;
        }
        group.close()?;
    }
    file.close()?;
    Ok(())
}

fn write_column<T: DataType>(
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
