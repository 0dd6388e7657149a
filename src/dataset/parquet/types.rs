//! What a column's stored values stand for.

use std::collections::HashMap;
use std::hash::Hash;

use parquet::basic::{ConvertedType, LogicalType, TimeUnit, Type};
use parquet::data_type::ByteArray;
use parquet::file::metadata::FileMetaData;
use parquet::schema::types::ColumnDescriptor;

use crate::dataset::arrow::durations;
use crate::dataset::limits::NAME_BYTES;
use crate::dataset::table::Column;

/// An `f64` holds every whole number up to this one.
const EXACT: u128 = 1 << f64::MANTISSA_DIGITS;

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

    pub fn integers(self, values: &[i128], is_measure: bool) -> Column {
        // From an `i64`, the conversion is one instruction.
        let number = |&it: &i128| i64::try_from(it).map_or_else(|_| wide(it), |it| it as f64);
        let numbers = |divisor: f64| values.iter().map(|it| number(it) / divisor).collect();
        let is_exact = || values.iter().all(|it| it.unsigned_abs() <= EXACT);
        match self {
            Self::Times(per_ms) => Column::Dates(numbers(per_ms)),
            Self::Decimals(scale @ 1..) => Column::Numbers(numbers(10f64.powi(scale))),
            _ if is_measure || is_exact() => Column::Numbers(values.iter().map(number).collect()),
            _ => coded(values, i128::clone, i128::to_string),
        }
    }

    pub fn bytes<'a>(self, values: &'a [ByteArray], is_measure: bool) -> Column {
        // A decimal's bytes are its digits as a big-endian number in two's complement.
        let digits = |value: &ByteArray| {
            let sign = value.data().first().map_or(0, |first| first.cast_signed() >> 7);
            value.data().iter().fold(sign.into(), |all: i128, &it| all << 8 | i128::from(it))
        };
        // A long text is known by its address, since a few bytes can repeat it in every row.
        let identity = |value: &'a ByteArray| match value.data() {
            long if long.len() > NAME_BYTES => Err(long.as_ptr_range()),
            short => Ok(short),
        };
        match self {
            Self::Decimals(_) => {
                self.integers(&Vec::from_iter(values.iter().map(digits)), is_measure)
            }
            Self::Uuid => coded(values, identity, |it| uuid(it.data())),
            _ => coded(values, identity, |it| String::from_utf8_lossy(it.data()).into()),
        }
    }
}

fn coded<'a, T, K: Hash + Eq>(
    all: &'a [T],
    identity: impl Fn(&'a T) -> K,
    text: impl Fn(&T) -> String,
) -> Column {
    let (mut known, mut values) = (HashMap::<_, _, foldhash::fast::RandomState>::default(), vec![]);
    let code = |value| {
        *known.entry(identity(value)).or_insert_with(|| {
            values.push(text(value));
            values.len() as u32 - 1
        })
    };
    let codes = all.iter().map(code).collect();
    Column::Text { values, codes }
}

fn uuid(bytes: &[u8]) -> String {
    let dash = |at| if matches!(at, 4 | 6 | 8 | 10) { "-" } else { "" };
    (0..).zip(bytes).map(|(at, byte)| format!("{}{byte:02x}", dash(at))).collect()
}

/// This conversion is slow. Inlined, it would be made for every number, needed or not.
#[cold]
#[inline(never)]
fn wide(integer: i128) -> f64 {
    integer as f64
}
