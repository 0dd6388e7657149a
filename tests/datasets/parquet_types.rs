//! What Parquet's types say about a column is believed.

use std::fs;

use cursorprint::dataset::{Dataset, ReadError};
use parquet::data_type::{DataType, FixedLenByteArrayType, Int32Type, Int64Type};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;

use crate::parquet::write;
use crate::support::{PATH, assert_says, events, input, read, rows, titles};

/// The test movement, with `first` and `second` as its first two columns.
fn table<A: DataType, B: DataType>(
    columns: &str,
    first: impl Fn(i64) -> A::T + Copy,
    second: impl Fn(i64, i64) -> B::T + Copy,
) -> Result<Dataset, ReadError> {
    let schema = parse_message_type(&format!("message m {{ {columns} required int32 y; }}"));
    let mut file =
        SerializedFileWriter::new(Vec::new(), schema.unwrap().into(), Default::default()).unwrap();
    let mut group = file.next_row_group().unwrap();
    write::<A>(&mut group, (0..12).map(|row| Some(first(row * 16))));
    write::<B>(&mut group, (0..).zip(PATH).map(|(row, x)| Some(second(row, x))));
    write::<Int32Type>(&mut group, PATH.iter().map(|_| Some(500)));
    group.close().unwrap();
    read("s.parquet", file.into_inner().unwrap())
}

fn times<T: DataType>(column: &str, time: impl Fn(i64) -> T::T + Copy) -> Vec<i64> {
    let columns = format!("required {column}; required int32 x;");
    let dataset = table::<T, Int32Type>(&columns, time, |_, x| x as i32).unwrap();
    dataset.sessions[0].events.iter().map(|event| event.time_ms).collect()
}

fn from(start: i64) -> Vec<i64> {
    (0..12).map(|row| start + row * 16).collect()
}

#[test]
fn unsigned_integers_and_times_of_day_keep_their_order() {
    let start = (1 << 31) - 50;
    assert_eq!(times::<Int32Type>("int32 t (UINT_32)", |ms| (start + ms) as i32), from(start));
    let late = 86_400_000 - 50;
    let of_day = |ms| (late + ms) % 86_400_000 * 1000;
    assert_eq!(times::<Int64Type>("int64 t (TIME_MICROS)", of_day), from(late));
}

#[test]
fn decimals_are_numbers() {
    let columns =
        "required int64 t (DECIMAL(12,3)); required fixed_len_byte_array(4) x (DECIMAL(9,1));";
    let x = |_, x: i64| (x as i32 * 10 - 205).to_be_bytes().to_vec().into();
    let dataset = table::<Int64Type, FixedLenByteArrayType>(columns, |ms| ms, x).unwrap();
    let csv = rows(|t, x| format!("{t},{},500", x as f64 - 20.5));
    assert_eq!(dataset.sessions[0].events, events(format!("t,x,y\n{csv}")));
}

/// The files were written with PyArrow. The durations are microseconds, 500 apart, which would
/// pass for milliseconds.
#[test]
fn durations_uuids_and_unknown_columns_are_read_as_arrow_writes_them() {
    let open = |file| read(file, fs::read(input(file)).unwrap());
    let dataset = open("duration-uuid.parquet").unwrap();
    assert_eq!(titles(&dataset), ["00010203-0405-0607-0809-0a0b0c0d0e0f/duration-uuid"]);
    assert_eq!(dataset.sessions[0].duration_ms(), 2);
    assert_says(&open("two-players.parquet").unwrap_err().to_string(), &["`player`"]);
}
