//! One column, decoded a batch of cells at a time.

use bytes::Bytes;
use parquet::basic::{ConvertedType, LogicalType, TimeUnit, Type};
use parquet::column::reader::{ColumnReader, ColumnReaderImpl, get_column_reader};
use parquet::data_type::{ByteArray, DataType};
use parquet::file::metadata::ColumnChunkMetaData;

use super::dictionary;
use super::pages::CheckedPages;
use crate::dataset::error::Cause;
use crate::dataset::table::Cell;

/// What a column's integers stand for.
#[derive(Clone, Copy)]
enum Integers {
    Plain,
    Dates { per_ms: f64 },
    Decimals { per_unit: f64 },
}

pub(super) struct Batch {
    reader: ColumnReader,
    integers: Integers,
    /// The definition level of a value that is not null.
    present: i16,
    /// The batch's text, which its cells borrow.
    texts: Vec<ByteArray>,
    /// The texts that the column's integers are codes for.
    dictionary: Option<Vec<Bytes>>,
}

impl Batch {
    pub fn new(mut pages: CheckedPages, chunk: &ColumnChunkMetaData) -> Result<Self, Cause> {
        let column = chunk.column_descr_ptr();
        let unit = match column.logical_type_ref() {
            Some(LogicalType::Timestamp(time) | LogicalType::Time(time)) => Some(&time.unit),
            _ => None,
        };
        let integers = match (unit, column.converted_type()) {
            (Some(TimeUnit::NANOS), _) => Integers::Dates { per_ms: 1e6 },
            (Some(TimeUnit::MICROS), _) | (_, ConvertedType::TIMESTAMP_MICROS) => {
                Integers::Dates { per_ms: 1e3 }
            }
            (Some(TimeUnit::MILLIS), _) | (_, ConvertedType::TIMESTAMP_MILLIS) => {
                Integers::Dates { per_ms: 1.0 }
            }
            (_, ConvertedType::DECIMAL) => {
                Integers::Decimals { per_unit: 10f64.powi(column.type_scale()) }
            }
            _ => Integers::Plain,
        };
        let readable = match column.physical_type() {
            Type::BOOLEAN | Type::FIXED_LEN_BYTE_ARRAY => false,
            Type::BYTE_ARRAY => matches!(integers, Integers::Plain),
            _ => true,
        };
        if !readable || column.max_rep_level() > 0 {
            return Err(Cause::UnreadableColumn(column.path().string()));
        }
        let present = column.max_def_level();
        let is_coded = chunk.num_values() > 0 && dictionary::is_coded_text(chunk);
        let dictionary = is_coded.then(|| pages.take_dictionary()).transpose()?;
        let reader = match dictionary {
            Some(_) => {
                ColumnReader::Int32ColumnReader(ColumnReaderImpl::new(column, Box::new(pages)))
            }
            None => get_column_reader(column, Box::new(pages)),
        };
        Ok(Self { reader, integers, present, texts: Vec::new(), dictionary })
    }

    /// The next `count` cells.
    pub fn next(&mut self, count: usize) -> Result<Vec<Cell<'_>>, Cause> {
        let integers = self.integers;
        let integer = |value: i64| match integers {
            Integers::Plain => Cell::Integer(value),
            Integers::Dates { per_ms } => Cell::Date(value as f64 / per_ms),
            Integers::Decimals { per_unit } => Cell::Number(value as f64 / per_unit),
        };
        let number = |value: f64| if value.is_nan() { Cell::Empty } else { Cell::Number(value) };
        let size = (count, self.present);
        self.texts.clear();
        match &mut self.reader {
            ColumnReader::Int32ColumnReader(r) => match &self.dictionary {
                Some(texts) => read(r, size, &mut vec![], |&v| Cell::Text(&texts[v as usize])),
                None => read(r, size, &mut vec![], |&v| integer(v.into())),
            },
            ColumnReader::Int64ColumnReader(r) => read(r, size, &mut vec![], |&v| integer(v)),
            ColumnReader::FloatColumnReader(r) => read(r, size, &mut vec![], |&v| number(v.into())),
            ColumnReader::DoubleColumnReader(r) => read(r, size, &mut vec![], |&v| number(v)),
            ColumnReader::Int96ColumnReader(r) => {
                read(r, size, &mut vec![], |v| Cell::Date(v.to_micros() as f64 / 1e3))
            }
            ColumnReader::ByteArrayColumnReader(r) => {
                read(r, size, &mut self.texts, |v| Cell::Text(v.data()))
            }
            _ => Err(Cause::corrupt("Parquet", "a column changes its type")),
        }
    }
}

fn read<'v, 'c, T: DataType>(
    reader: &mut ColumnReaderImpl<T>,
    (count, present): (usize, i16),
    values: &'v mut Vec<T::T>,
    cell: impl Fn(&'v T::T) -> Cell<'c>,
) -> Result<Vec<Cell<'c>>, Cause> {
    let mut levels = Vec::with_capacity(count);
    let (records, ..) = reader.read_records(count, Some(&mut levels), None, values)?;
    if records < count {
        return Err(Cause::corrupt("Parquet", "a column ends early"));
    }
    let mut cells = values.iter().map(cell);
    if cells.len() == count {
        return Ok(cells.collect());
    }
    let next = |level| if level == present { cells.next() } else { None }.unwrap_or(Cell::Empty);
    Ok(levels.into_iter().map(next).collect())
}
