//! What a column's stored values stand for.

use parquet::basic::{ConvertedType, LogicalType, TimeUnit, Type};
use parquet::file::metadata::FileMetaData;
use parquet::schema::types::ColumnDescriptor;

use crate::dataset::arrow::durations;
use crate::dataset::table::Cell;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stored {
    Plain,
    Unsigned,
    /// Dates, times of day or durations, with so many ticks in a millisecond.
    Times(f64),
    /// With so many digits after the point.
    Decimals(i32),
    Uuid,
}

impl Stored {
    /// Each column's, or `None` where it holds no numbers, times or text, nor lists of them.
    pub fn of_columns(file: &FileMetaData) -> Vec<Option<Self>> {
        let mut entries = file.key_value_metadata().into_iter().flatten();
        let schema = entries.find(|entry| entry.key == "ARROW:schema");
        let durations = schema.and_then(|it| durations(it.value.as_ref()?)).unwrap_or_default();
        let stored = |column: &ColumnDescriptor| {
            let duration = durations.get(&column.path().string());
            Self::of(column).map(|it| duration.map_or(it, |&per_ms| Self::Times(per_ms)))
        };
        file.schema_descr().columns().iter().map(|column| stored(column)).collect()
    }

    fn of(column: &ColumnDescriptor) -> Option<Self> {
        use ConvertedType as Old;
        let times = |per_ms| Some(Self::Times(per_ms));
        match (column.logical_type_ref(), column.converted_type()) {
            _ if column.max_rep_level() > 1 => None,
            (Some(LogicalType::Timestamp(time) | LogicalType::Time(time)), _) => match time.unit {
                TimeUnit::MILLIS => times(1.0),
                TimeUnit::MICROS => times(1e3),
                TimeUnit::NANOS => times(1e6),
            },
            (_, Old::TIMESTAMP_MILLIS | Old::TIME_MILLIS) => times(1.0),
            (_, Old::TIMESTAMP_MICROS | Old::TIME_MICROS) => times(1e3),
            (_, Old::DATE) => times(1.0 / 86_400_000.0),
            (_, Old::UINT_8 | Old::UINT_16 | Old::UINT_32 | Old::UINT_64) => Some(Self::Unsigned),
            (_, Old::DECIMAL) if column.type_precision() > 38 => None,
            (_, Old::DECIMAL) => Some(Self::Decimals(column.type_scale())),
            (Some(LogicalType::Uuid), _) => Some(Self::Uuid),
            _ if column.physical_type() != Type::FIXED_LEN_BYTE_ARRAY => Some(Self::Plain),
            // Older writers store a UUID without saying so.
            (None, Old::NONE) if column.type_length() == 16 => Some(Self::Uuid),
            _ => None,
        }
    }

    #[inline]
    pub fn integer(self, value: i128) -> Cell<'static> {
        let long = Cell::Long((value >> 64) as i64, value as u64);
        match self {
            Self::Times(per_ms) => Cell::Date(value as i64 as f64 / per_ms),
            Self::Decimals(scale @ 1..) => Cell::Number(value as f64 / 10f64.powi(scale)),
            _ => i64::try_from(value).map_or(long, Cell::Integer),
        }
    }

    /// A decimal's bytes are its digits as a big-endian number in two's complement.
    #[inline]
    pub fn bytes(self, bytes: &[u8]) -> Cell<'_> {
        let (Self::Decimals(_), [first, rest @ ..]) = (self, bytes) else {
            return if self == Self::Uuid { Cell::Uuid(bytes) } else { Cell::of(bytes) };
        };
        let sign = i128::from(first.cast_signed());
        self.integer(rest.iter().fold(sign, |number, &byte| number << 8 | i128::from(byte)))
    }
}
