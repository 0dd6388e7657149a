//! Parquet, and the columns that the page decodes from it, give what the same table gives as CSV.

use std::fs;
use std::sync::Arc;

use cursorprint::dataset::{Builder, Column, ReadOptions};
use parquet::basic::Encoding;
use parquet::data_type::{ByteArrayType, DataType, DoubleType, Int32Type, Int64Type};
use parquet::file::properties::{WriterProperties, WriterVersion};
use parquet::file::writer::{SerializedFileWriter, SerializedRowGroupWriter};
use parquet::schema::parser::parse_message_type;

use crate::support::{Run, assert_says, command, input, read, titles};

/// The rows of `unordered.csv`, in two row groups, with times as microsecond dates.
pub fn unordered(session_id: i64) -> Vec<u8> {
    let schema = "message events {
        required int64 session_id; required int64 timestamp (TIMESTAMP(MICROS, true));
        optional binary type (STRING); optional double x; optional int32 y;
        optional double screen_width;
    }";
    let rows = [
        (1030, "click", Some(630.0), None),
        (1000, "enter", None, None),
        (1040, "leave", None, Some(f64::NAN)),
        (1010, "move", Some(590.0), Some(900.0)),
        (1020, "move", Some(610.0), Some(900.0)),
    ];
    let schema = parse_message_type(schema).unwrap().into();
    let mut file = SerializedFileWriter::new(Vec::new(), schema, Default::default()).unwrap();
    for rows in rows.chunks(3) {
        let mut group = file.next_row_group().unwrap();
        write::<Int64Type>(&mut group, rows.iter().map(|_| Some(session_id)));
        write::<Int64Type>(&mut group, rows.iter().map(|row| Some(row.0 * 1000)));
        write::<ByteArrayType>(&mut group, rows.iter().map(|row| Some(row.1.into())));
        write::<DoubleType>(&mut group, rows.iter().map(|row| row.2));
        write::<Int32Type>(&mut group, rows.iter().map(|row| row.2.map(|_| 10)));
        write::<DoubleType>(&mut group, rows.iter().map(|row| row.3));
        group.close().unwrap();
    }
    file.into_inner().unwrap()
}

pub fn write<T: DataType>(
    group: &mut SerializedRowGroupWriter<Vec<u8>>,
    cells: impl Iterator<Item = Option<T::T>> + Clone,
) {
    let levels: Vec<_> = cells.clone().map(|cell| i16::from(cell.is_some())).collect();
    let mut column = group.next_column().unwrap().unwrap();
    column
        .typed::<T>()
        .write_batch(&cells.flatten().collect::<Vec<_>>(), Some(&levels), None)
        .unwrap();
    column.close().unwrap();
}

fn checksum_as_csv() -> String {
    let csv = fs::read_to_string(input("unordered.csv")).unwrap().replace("\ns,", "\n7,");
    read("mouse.csv", csv).unwrap().checksum()
}

#[test]
fn parquet_equals_csv() {
    assert_eq!(read("mouse.parquet", unordered(7)).unwrap().checksum(), checksum_as_csv());
    assert_ne!(read("mouse.parquet", unordered(8)).unwrap().checksum(), checksum_as_csv());
}

#[test]
fn decoded_columns_equal_csv() {
    const NULL: f64 = f64::NAN;
    let values = ["move", "click", "enter", "leave"].map(String::from).into();
    let columns = [
        ("session_id", Column::Numbers(vec![7.0; 5])),
        ("timestamp", Column::Dates(vec![1030.0, 1000.0, 1040.0, 1010.0, 1020.0])),
        ("type", Column::Text { values, codes: vec![1, 2, 3, 0, 0] }),
        ("x", Column::Numbers(vec![630.0, NULL, NULL, 590.0, 610.0])),
        ("y", Column::Numbers(vec![10.0, NULL, NULL, 10.0, 10.0])),
        ("screen_width", Column::Numbers(vec![NULL, NULL, NULL, 900.0, 900.0])),
    ];
    let columns = columns.map(|(name, column)| (name.to_owned(), column));
    let header = columns.each_ref().map(|(name, _)| name.clone());
    let mut builder = Builder::new(ReadOptions::default());
    let error = builder.add_columns("mouse.parquet", &header, &columns[..5]).unwrap_err();
    assert_says(&error.to_string(), &["`screen_width` is incomplete"]);
    builder.add_columns("mouse.parquet", &header, &columns).unwrap();
    assert_eq!(builder.finish("data").unwrap().checksum(), checksum_as_csv());
}

#[test]
fn long_numbers_that_name_people_keep_every_digit() {
    let dataset = read("mouse.parquet", unordered((1 << 53) + 1)).unwrap();
    assert_eq!(titles(&dataset), ["9007199254740993/9007199254740993"]);
}

#[test]
fn text_in_a_dictionary_equals_csv() {
    let csv =
        "session_id,timestamp,type,x,y\na,0,move,1,1\na,16,click,2,2\nb,32,enter,,\nb,48,move,4,5";
    let coded = read("mouse.parquet", fs::read(input("coded-text.parquet")).unwrap()).unwrap();
    assert_eq!(coded.checksum(), read("mouse.csv", csv).unwrap().checksum());
}

#[test]
fn a_cut_file_is_named() {
    let error = read("mouse.parquet", &unordered(7)[..200]).unwrap_err();
    assert_says(&error.to_string(), &["mouse.parquet", "not a valid Parquet file"]);
}

#[test]
fn a_page_that_trips_the_decoder_is_one_line_of_error() {
    assert_eq!(
        command(input(""), "inspect damaged-page.parquet").error(),
        "error: damaged-page.parquet: is not a valid Parquet file: a page is damaged\n"
    );
}

#[test]
fn a_page_cannot_ask_for_gigabytes() {
    let error = command(input(""), "inspect boastful-page.parquet").error();
    assert_says(&error, &["claims more values than it holds"]);
}

#[test]
fn delta_encoded_text_is_read() {
    let schema = Arc::new(
        parse_message_type(
            "message events { optional binary t; optional int32 x; optional int32 y; }",
        )
        .unwrap(),
    );
    for encoding in [Encoding::DELTA_BYTE_ARRAY, Encoding::DELTA_LENGTH_BYTE_ARRAY] {
        for version in [WriterVersion::PARQUET_1_0, WriterVersion::PARQUET_2_0] {
            let properties = WriterProperties::builder()
                .set_writer_version(version)
                .set_dictionary_enabled(false)
                .set_column_encoding("t".into(), encoding);
            let mut file =
                SerializedFileWriter::new(Vec::new(), schema.clone(), properties.build().into())
                    .unwrap();
            let mut group = file.next_row_group().unwrap();
            let time = |row: i32| (row % 10 > 0).then(|| (row * 16).to_string().as_str().into());
            write::<ByteArrayType>(&mut group, (0..5000).map(time));
            write::<Int32Type>(&mut group, (0..5000).map(Some));
            write::<Int32Type>(&mut group, (0..5000).map(Some));
            group.close().unwrap();
            let events = &read("s.parquet", file.into_inner().unwrap()).unwrap().sessions[0].events;
            assert_eq!((events.len(), events[4499].time_ms), (4500, 4999 * 16));
        }
    }
}
