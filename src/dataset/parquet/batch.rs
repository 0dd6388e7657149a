//! One column, decoded a batch of cells at a time.

use parquet::column::reader::{ColumnReader, ColumnReaderImpl, get_column_reader};
use parquet::data_type::{ByteArray, DataType, FixedLenByteArray};
use parquet::schema::types::ColumnDescPtr;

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
}

impl Batch {
    pub fn new(pages: CheckedPages, column: ColumnDescPtr, stored: Stored) -> Self {
        let present = column.max_def_level();
        let reader = get_column_reader(column, Box::new(pages));
        Self { reader, stored, present, texts: Vec::new(), fixed: Vec::new() }
    }

    /// The next `count` cells.
    pub fn next(&mut self, count: usize) -> Result<Vec<Cell<'_>>, Cause> {
        let (stored, size) = (self.stored, (count, self.present));
        let unsigned = stored == Stored::Unsigned;
        let number = |value: f64| if value.is_nan() { Cell::Empty } else { Cell::Number(value) };
        self.texts.clear();
        self.fixed.clear();
        match &mut self.reader {
            ColumnReader::BoolColumnReader(r) => {
                read(r, size, &mut vec![], |&v| stored.integer(v.into()))
            }
            ColumnReader::Int32ColumnReader(r) => read(r, size, &mut vec![], |&v| {
                stored.integer(if unsigned { v.cast_unsigned().into() } else { v.into() })
            }),
            ColumnReader::Int64ColumnReader(r) => read(r, size, &mut vec![], |&v| {
                stored.integer(if unsigned { v.cast_unsigned().into() } else { v.into() })
            }),
            ColumnReader::FloatColumnReader(r) => read(r, size, &mut vec![], |&v| number(v.into())),
            ColumnReader::DoubleColumnReader(r) => read(r, size, &mut vec![], |&v| number(v)),
            ColumnReader::Int96ColumnReader(r) => {
                read(r, size, &mut vec![], |v| Cell::Date(v.to_micros() as f64 / 1e3))
            }
            ColumnReader::ByteArrayColumnReader(r) => {
                read(r, size, &mut self.texts, |v| stored.bytes(v.data()))
            }
            ColumnReader::FixedLenByteArrayColumnReader(r) if stored == Stored::Uuid => {
                let places = read(r, size, &mut self.fixed, |_| Cell::Integer(0))?;
                self.texts.extend(self.fixed.iter().map(|uuid| spell_uuid(uuid.data())));
                let mut texts = self.texts.iter().map(|text| Cell::Text(text.data()));
                let fill = |place| if place == Cell::Empty { None } else { texts.next() };
                Ok(places.into_iter().map(fill).map(|cell| cell.unwrap_or(Cell::Empty)).collect())
            }
            ColumnReader::FixedLenByteArrayColumnReader(r) => {
                read(r, size, &mut self.fixed, |v| stored.bytes(v.data()))
            }
        }
    }
}

fn spell_uuid(bytes: &[u8]) -> ByteArray {
    let mut text = format!("{:032x}", bytes.iter().fold(0, |n, &byte| n << 8 | u128::from(byte)));
    [20, 16, 12, 8].into_iter().for_each(|place| text.insert(place, '-'));
    text.into_bytes().into()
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
