//! What a column's stored values stand for.

use std::collections::HashMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use parquet::basic::{ConvertedType, LogicalType, TimeUnit, Type};
use parquet::file::metadata::FileMetaData;
use parquet::schema::types::ColumnDescriptor;
use polars_arrow_format::ipc::planus::ReadAsRoot;
use polars_arrow_format::ipc::{self as arrow, MessageHeaderRef, MessageRef, TypeRef};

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
        let durations = durations(file).unwrap_or_default();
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

/// Parquet has no type for a duration, so pandas, Polars and Arrow write plain integers, and keep
/// the unit in an Arrow schema beside them. This gives the ticks in a millisecond, by column.
fn durations(file: &FileMetaData) -> Option<HashMap<String, f64>> {
    let entry = file.key_value_metadata()?.iter().find(|entry| entry.key == "ARROW:schema")?;
    let bytes = BASE64_STANDARD.decode(entry.value.as_ref()?).ok()?;
    // The message follows its length, and since Arrow 0.15 a marker before that.
    let message = bytes.strip_prefix(&[0xff; 4]).unwrap_or(&bytes).get(4..)?;
    let MessageHeaderRef::Schema(schema) =
        MessageRef::read_as_root(message).ok()?.header().ok()??
    else {
        return None;
    };
    let duration = |field: arrow::FieldRef| {
        let TypeRef::Duration(duration) = field.type_().ok()?? else { return None };
        let per_ms = match duration.unit().ok()? {
            arrow::TimeUnit::Second => 1e-3,
            arrow::TimeUnit::Millisecond => 1.0,
            arrow::TimeUnit::Microsecond => 1e3,
            arrow::TimeUnit::Nanosecond => 1e6,
        };
        Some((field.name().ok()??.to_owned(), per_ms))
    };
    Some(schema.fields().ok()??.iter().filter_map(|field| duration(field.ok()?)).collect())
}
