//! Parquet, and the columns that the page decodes from it, give what the same table gives as CSV.

use std::fs;

use cursorprint::dataset::{Builder, Column};
use parquet::basic::Encoding;
use parquet::column::writer::{ColumnWriter, ColumnWriterImpl};
use parquet::data_type::DataType;
use parquet::file::properties::{WriterProperties, WriterVersion};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;
use proptest::prelude::*;
use serde_json::json;

use crate::support::*;

/// A file of `columns` such as `int64 t; double x`. Each paragraph of CSV rows is a row group.
pub fn written(columns: &str, rows: &str) -> Vec<u8> {
    written_with(WriterProperties::default(), columns, rows)
}

fn written_with(properties: WriterProperties, columns: &str, rows: &str) -> Vec<u8> {
    fn write<T: DataType>(to: &mut ColumnWriterImpl<T>, cells: &[&str], parse: fn(&str) -> T::T) {
        let levels: Vec<_> = cells.iter().map(|cell| i16::from(!cell.is_empty())).collect();
        let values: Vec<_> = cells.iter().copied().filter(|it| !it.is_empty()).map(parse).collect();
        to.write_batch(&values, Some(&levels), None).unwrap();
    }
    let schema = format!("message m {{ optional {}; }}", columns.replace(';', "; optional"));
    let schema = parse_message_type(&schema).unwrap().into();
    let mut file = SerializedFileWriter::new(Vec::new(), schema, properties.into()).unwrap();
    for rows in rows.split("\n\n") {
        let mut rows: Vec<_> = rows.lines().map(|row| row.split(',')).collect();
        let mut group = file.next_row_group().unwrap();
        while let Some(mut column) = group.next_column().unwrap() {
            let cells: Vec<_> = rows.iter_mut().filter_map(Iterator::next).collect();
            match column.untyped() {
                ColumnWriter::Int32ColumnWriter(to) => write(to, &cells, |it| whole(it) as i32),
                ColumnWriter::Int64ColumnWriter(to) => write(to, &cells, whole),
                ColumnWriter::DoubleColumnWriter(to) => write(to, &cells, |it| it.parse().unwrap()),
                ColumnWriter::ByteArrayColumnWriter(to) => write(to, &cells, |it| it.into()),
                ColumnWriter::FixedLenByteArrayColumnWriter(to) => {
                    write(to, &cells, |it| whole(it).to_be_bytes().to_vec().into());
                }
                _ => unreachable!("no test writes another type"),
            }
            column.close().unwrap();
        }
        group.close().unwrap();
    }
    file.into_inner().unwrap()
}

fn whole(cell: &str) -> i64 {
    cell.parse().unwrap()
}

/// The rows of `unordered.csv`, in two row groups, with times as microsecond dates.
pub fn unordered(session_id: i64) -> Vec<u8> {
    let columns = "int64 session_id; int64 timestamp (TIMESTAMP(MICROS, true)); \
                   binary type (STRING); double x; int32 y; double screen_width";
    let rows = "$,1030000,click,630,10,\n$,1000000,enter,,,\n$,1040000,leave,,,NaN\n\n\
                $,1010000,move,590,10,900\n$,1020000,move,610,10,900";
    written(columns, &rows.replace('$', &session_id.to_string()))
}

#[test]
fn parquet_and_decoded_columns_equal_csv() {
    const NULL: f64 = f64::NAN;
    let csv = fs::read_to_string(input("unordered.csv")).unwrap().replace("\ns,", "\n7,");
    let checksum = read("mouse.csv", csv).unwrap().checksum();
    assert_eq!(read("df.parquet.gzip", unordered(7)).unwrap().checksum(), checksum);
    assert_ne!(read("mouse.parquet", unordered(8)).unwrap().checksum(), checksum);

    let values = ["move", "click", "enter", "leave"].map(String::from).into();
    let columns = [
        ("session_id".into(), Column::Numbers(vec![7.0; 5])),
        ("timestamp".into(), Column::Dates(vec![1030.0, 1000.0, 1040.0, 1010.0, 1020.0])),
        ("type".into(), Column::Text { values, codes: vec![1, 2, 3, 0, 0] }),
        ("x".into(), Column::Numbers(vec![630.0, NULL, NULL, 590.0, 610.0])),
        ("y".into(), Column::Numbers(vec![10.0, NULL, NULL, 10.0, 10.0])),
        ("screen_width".into(), Column::Numbers(vec![NULL, NULL, NULL, 900.0, 900.0])),
    ];
    let (header, mut builder) = (columns.clone().map(|it| it.0), Builder::default());
    let error = builder.add_columns("mouse.parquet", &header, &columns[..5]).unwrap_err();
    assert_says(&error.to_string(), &["`screen_width` is incomplete"]);
    builder.add_columns("mouse.parquet", &header, &columns).unwrap();
    assert_eq!(builder.finish("data").unwrap().checksum(), checksum);
}

const OTHER_CELLS: &str =
    "[ab],(move|move|down|up|leave|keyup),(|900|1200),(|left|right),(mouse|mouse|pen),[pq]";

proptest! {
    #![proptest_config(seeded(48))]

    /// Rows that differ only in their time and position take a shorter way than CSV's.
    #[test]
    fn runs_of_like_rows_equal_csv(runs in prop::collection::vec((OTHER_CELLS, 1..400), 1..12)) {
        let cells = runs.iter().flat_map(|(cells, length)| (0..*length).map(move |_| cells));
        let gapped = |at: usize, every| if at % every == 9 { "".into() } else { at.to_string() };
        let row = |(at, cells)| {
            format!("{},{},{},{cells}\n", gapped(at, 301), gapped(at, 97), at * at % 65_536)
        };
        let rows: String = cells.enumerate().map(row).collect();
        let columns = "int64 t_ms; double x; int32 y; binary user; binary event; \
                       int32 innerWidth; binary button; binary device; binary note";
        let csv = format!("t_ms,x,y,user,event,innerWidth,button,device,note\n{rows}");
        let found = |name, bytes| {
            let read = read_all(json!({"ignored": ["note"]}), &[(name, bytes)]);
            read.map(|it| (it.dropped(), it.sessions)).map_err(|it| it.cause.to_string())
        };
        prop_assert_eq!(found("s.parquet", written(columns, &rows)), found("s.csv", csv.into()));
    }
}

#[test]
fn what_a_type_says_about_a_column_is_believed() {
    let (large, late) = ((1 << 31) - 50, 86_400_000 - 50);
    type Store = fn(i64) -> i64;
    let times: [(_, _, Store); _] = [
        ("int32 t (UINT_32)", large, |ms| ms),
        ("int64 t (TIME_MICROS)", late, |ms| ms % 86_400_000 * 1000),
        ("int64 t (DECIMAL(12,3))", 0, |ms| ms),
        ("int64 t", 1_740_751_200_000, |ms| ms * 1_000_000),
    ];
    for (time, start, stored) in times {
        let columns = format!("{time}; fixed_len_byte_array(8) x (DECIMAL(9,1)); int32 y");
        let file =
            written(&columns, &rows(|t, x| format!("{},{},5", stored(start + t), x * 10 - 2005)));
        let csv = table("t_ms,x,y", |t, x| format!("{},{},5", start + t, x as f64 - 200.5));
        assert_eq!(read("s.parquet", file).unwrap().sessions[0].events, events(csv), "{time}");
    }
    let long = read("mouse.parquet", unordered((1 << 53) + 1)).unwrap();
    assert_eq!(titles(&long), ["9007199254740993/9007199254740993"]);
}

/// The durations are microseconds, 500 apart, which would pass for milliseconds. The lists' rows
/// hold nulls, empty lists, and the test movement twice.
#[test]
fn durations_uuids_coded_text_and_lists_are_read_as_pyarrow_writes_them() {
    let dataset = open("duration-uuid.parquet").unwrap();
    assert_eq!(titles(&dataset), ["00010203-0405-0607-0809-0a0b0c0d0e0f/duration-uuid"]);
    assert_eq!(dataset.sessions[0].duration_ms(), 2);
    let csv =
        "session_id,timestamp,type,x,y\na,0,move,1,1\na,16,click,2,2\nb,32,enter,,\nb,48,move,4,5";
    assert_eq!(open("coded-text.parquet").unwrap().sessions, read("s.csv", csv).unwrap().sessions);
    let lists = open("lists.parquet").unwrap();
    assert_eq!(titles(&lists), ["ann/lists", "bob/lists"]);
    assert!(lists.sessions.iter().all(|session| session.events == events(moves())));
    assert_eq!(lists.dropped().to_string(), "2 empty");
}

#[test]
fn damage_is_named_and_a_page_cannot_ask_for_gigabytes() {
    assert_refused(read("m.parquet", &unordered(7)[..200]), &["m.parquet", "not a valid Parquet"]);
    assert_refused(open("boastful-page.parquet"), &["claims more values than it holds"]);
}

#[test]
fn delta_encoded_text_is_read() {
    let time = |row: i32| if row % 10 > 0 { (row * 16).to_string() } else { String::new() };
    let rows: String = (0..5000).map(|row| format!("{},{row},{row}\n", time(row))).collect();
    for encoding in [Encoding::DELTA_BYTE_ARRAY, Encoding::DELTA_LENGTH_BYTE_ARRAY] {
        for version in [WriterVersion::PARQUET_1_0, WriterVersion::PARQUET_2_0] {
            let properties = WriterProperties::builder()
                .set_writer_version(version)
                .set_dictionary_enabled(false)
                .set_column_encoding("t".into(), encoding);
            let file = written_with(properties.build(), "binary t; int32 x; int32 y", &rows);
            let events = &read("s.parquet", file).unwrap().sessions[0].events;
            assert_eq!((events.len(), events[4499].time_ms), (4500, 4999 * 16));
        }
    }
}
