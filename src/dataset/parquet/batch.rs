//! One column, decoded a batch of cells at a time.

use std::borrow::Cow;

use bytes::Bytes;
use parquet::column::reader::ColumnReader::{self, *};
use parquet::column::reader::{ColumnReaderImpl, get_column_reader};
use parquet::data_type::{ByteArray, DataType, FixedLenByteArray};
use parquet::file::reader::RowGroupReader;

use super::pages::CheckedPages;
use super::types::Stored;
use crate::dataset::error::Cause;
use crate::dataset::table::Cell;

pub(super) struct Batch {
    reader: ColumnReader,
    stored: Stored,
    /// The definition level of a value that is not null.
    present: i16,
    /// The batch's bytes, which its cells borrow.
    texts: Vec<ByteArray>,
    fixed: Vec<FixedLenByteArray>,
    /// The texts that the column's integers are codes for.
    dictionary: Option<Vec<Bytes>>,
}

#[derive(Clone, Default)]
pub(super) struct Cells<'a> {
    values: Vec<Cell<'a>>,
    /// In a column of lists, where each row starts among the values.
    starts: Vec<usize>,
}

impl Cells<'_> {
    pub fn rows(&self) -> Cow<'_, [Cell<'_>]> {
        let ends = self.starts.iter().skip(1).copied().chain([self.values.len()]);
        let list = |(&start, end)| Cell::List(self.values.get(start..end).unwrap_or_default());
        let lists = self.starts.iter().zip(ends).map(list);
        if self.starts.is_empty() { Cow::Borrowed(&self.values) } else { lists.collect() }
    }
}

impl Batch {
    pub fn open(group: &dyn RowGroupReader, place: usize, stored: Stored) -> Result<Self, Cause> {
        let chunk = group.metadata().column(place);
        let (column, present) = (chunk.column_descr_ptr(), chunk.column_descr().max_def_level());
        let mut pages = Box::new(CheckedPages::open(group, place)?);
        let dictionary = if stored == Stored::Plain { pages.take_texts(chunk)? } else { None };
        let reader = match dictionary {
            Some(_) => Int32ColumnReader(ColumnReaderImpl::new(column, pages)),
            None => get_column_reader(column, pages),
        };
        Ok(Self { reader, stored, present, texts: Vec::new(), fixed: Vec::new(), dictionary })
    }

    /// The next `count` rows.
    pub fn next(&mut self, count: usize) -> Result<Cells<'_>, Cause> {
        let (stored, size) = (self.stored, (count, self.present));
        let mask = |bits: u32| if stored == Stored::Unsigned { (1 << bits) - 1 } else { -1 };
        let whole = |value: i64, bits| stored.integer(i128::from(value) & mask(bits));
        let number = |value: f64| if value.is_nan() { Cell::Empty } else { Cell::Number(value) };
        match &mut self.reader {
            BoolColumnReader(r) => read(r, size, &mut vec![], |&v| stored.integer(v.into())),
            Int32ColumnReader(r) if self.dictionary.is_some() => {
                let texts = self.dictionary.as_deref().unwrap_or_default();
                read(r, size, &mut vec![], |&code| Cell::of(&texts[code as usize]))
            }
            Int32ColumnReader(r) => read(r, size, &mut vec![], |&v| whole(v.into(), 32)),
            Int64ColumnReader(r) => read(r, size, &mut vec![], |&v| whole(v, 64)),
            FloatColumnReader(r) => read(r, size, &mut vec![], |&v| number(v.into())),
            DoubleColumnReader(r) => read(r, size, &mut vec![], |&v| number(v)),
            Int96ColumnReader(r) => {
                read(r, size, &mut vec![], |v| Cell::Date(v.to_micros() as f64 / 1e3))
            }
            ByteArrayColumnReader(r) => read(r, size, &mut self.texts, |v| stored.bytes(v.data())),
            FixedLenByteArrayColumnReader(r) => {
                read(r, size, &mut self.fixed, |v| stored.bytes(v.data()))
            }
        }
    }
}

fn read<'v, 'c, T: DataType>(
    reader: &mut ColumnReaderImpl<T>,
    (count, present): (usize, i16),
    values: &'v mut Vec<T::T>,
    cell: impl Fn(&'v T::T) -> Cell<'c>,
) -> Result<Cells<'c>, Cause> {
    let (mut levels, mut repeats) = (Vec::with_capacity(count), Vec::new());
    values.clear();
    let (rows, ..) = reader.read_records(count, Some(&mut levels), Some(&mut repeats), values)?;
    if rows < count {
        return Err(Cause::corrupt("Parquet", "a column ends early"));
    }
    let starts = (0..repeats.len()).filter(|&at| repeats[at] == 0).collect();
    let mut cells = values.iter().map(cell);
    if cells.len() >= levels.len() {
        return Ok(Cells { values: cells.collect(), starts });
    }
    let next = |level| if level == present { cells.next() } else { None }.unwrap_or(Cell::Empty);
    Ok(Cells { values: levels.into_iter().map(next).collect(), starts })
}
