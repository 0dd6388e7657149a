//! One column, decoded a batch at a time.

use std::mem::{replace, take};

use parquet::column::reader::ColumnReader::{self, *};
use parquet::column::reader::{ColumnReaderImpl, get_column_reader};
use parquet::data_type::DataType;
use parquet::file::reader::RowGroupReader;

use super::pages::CheckedPages;
use super::types::Stored;
use crate::dataset::error::Cause;
use crate::dataset::table::Column;

pub(super) struct Decoder {
    reader: ColumnReader,
    stored: Stored,
    levels: Levels,
    /// Whether the reader gives codes for the texts that `column` holds from the start.
    is_coded: bool,
    /// The latest batch.
    pub column: Column,
}

/// Where a batch's nulls are, and where its lists start.
#[derive(Default)]
struct Levels {
    rows: usize,
    /// The definition level of a value that is not null.
    present: i16,
    definitions: Vec<i16>,
    repetitions: Vec<i16>,
}

impl Decoder {
    pub fn open(group: &dyn RowGroupReader, place: usize, stored: Stored) -> Result<Self, Cause> {
        let chunk = group.metadata().column(place);
        let kind = chunk.column_descr_ptr();
        let levels = Levels { present: kind.max_def_level(), ..Levels::default() };
        let mut pages = Box::new(CheckedPages::open(group, place)?);
        let may_be_coded = stored == Stored::Plain && kind.max_rep_level() == 0;
        let texts = if may_be_coded { pages.take_texts(chunk)? } else { None };
        let is_coded = texts.is_some();
        let reader = match is_coded {
            true => Int32ColumnReader(ColumnReaderImpl::new(kind, pages)),
            false => get_column_reader(kind, pages),
        };
        let column = Column::Text { values: texts.unwrap_or_default(), codes: Vec::new() };
        Ok(Self { reader, stored, levels, is_coded, column })
    }

    /// Decodes the next `rows`. Unless they hold a `measure`, long integers become text.
    pub fn next(&mut self, rows: usize, measure: bool) -> Result<(), Cause> {
        let Self { stored, ref mut levels, .. } = *self;
        let mask = |bits: u32| if stored == Stored::Unsigned { (1 << bits) - 1 } else { -1 };
        let whole = |value: i64, bits| i128::from(value) & mask(bits);
        levels.rows = rows;
        let mut column = match (&mut self.reader, &mut self.column) {
            (Int32ColumnReader(r), Column::Text { values, .. }) if self.is_coded => {
                Column::Text { values: take(values), codes: levels.read(r, i32::cast_unsigned)? }
            }
            (BoolColumnReader(r), _) => Column::Numbers(levels.read(r, f64::from)?),
            (FloatColumnReader(r), _) => Column::Numbers(levels.read(r, f64::from)?),
            (DoubleColumnReader(r), _) => Column::Numbers(levels.read(r, f64::from)?),
            (Int32ColumnReader(r), _) => {
                stored.integers(&levels.read(r, |v| whole(v.into(), 32))?, measure)
            }
            (Int64ColumnReader(r), _) => {
                stored.integers(&levels.read(r, |v| whole(v, 64))?, measure)
            }
            (Int96ColumnReader(r), _) => {
                Column::Dates(levels.read(r, |v| v.to_micros() as f64 / 1e3)?)
            }
            (ByteArrayColumnReader(r), _) => stored.bytes(&levels.read(r, Into::into)?, measure),
            (FixedLenByteArrayColumnReader(r), _) => {
                stored.bytes(&levels.read(r, Into::into)?, measure)
            }
        };
        match &mut column {
            Column::Numbers(values) | Column::Dates(values) => levels.add_nulls(values, f64::NAN),
            Column::Text { codes, .. } => levels.add_nulls(codes, u32::MAX),
            Column::Lists(..) => {}
        }
        if !levels.repetitions.is_empty() {
            let lists = levels.repetitions.chunk_by(|_, &next| next > 0);
            let places = lists.scan(0, |end, list| Some(replace(end, *end + list.len())..*end));
            column = Column::Lists(column.into(), places.collect());
        }
        self.column = column;
        Ok(())
    }
}

impl Levels {
    /// The next batch's values, without the nulls.
    fn read<T: DataType, U>(
        &mut self,
        reader: &mut ColumnReaderImpl<T>,
        convert: impl Fn(T::T) -> U,
    ) -> Result<Vec<U>, Cause> {
        let Self { rows, definitions, repetitions, .. } = self;
        let mut values = Vec::with_capacity(*rows);
        definitions.clear();
        repetitions.clear();
        if reader.read_records(*rows, Some(definitions), Some(repetitions), &mut values)?.0 < *rows
        {
            return Err(Cause::corrupt("Parquet", "a column ends early"));
        }
        Ok(values.into_iter().map(convert).collect())
    }

    fn add_nulls<T: Copy>(&self, values: &mut Vec<T>, null: T) {
        if values.len() < self.definitions.len() {
            let mut rest = values.iter().copied();
            let next =
                |&level| if level == self.present { rest.next() } else { None }.unwrap_or(null);
            *values = self.definitions.iter().map(next).collect();
        }
    }
}
