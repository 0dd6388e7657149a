//! Files from loggers, R and pandas. Each session's top speed is 0.5, over 390 ms.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Run, assert_says, command, input, read_with};

const BY_HAND: &str = "--time-column tPath --x-column xPath --y-column yPath";

#[test]
fn each_gives_the_movements_true_speed_and_length() {
    let files = [
        ("r-row-numbers.csv", "", 1),
        ("click-and-pressed.csv", "", 1),
        ("lists-no-suffix.csv", "", 2),
        ("lists-named-by-hand.csv", BY_HAND, 2),
        ("columns-as-lists.json", "", 1),
        ("time-of-day.csv", "", 1),
        ("ticks.csv", "", 1),
        ("ticks.csv", "--time-unit 100ns", 1),
        ("no-header.csv", "--header time,x,y", 1),
        ("rrweb-note-in-seconds.json", "", 1),
        ("packed.csv.gz", "", 1),
    ];
    for (file, flags, sessions) in files {
        let lines =
            command(input(""), &format!("features {file} {flags} --set paper --json")).text();
        let rows = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let found: Vec<_> = rows.map(|row| json!([row["speed_max"], row["active_ms"]])).collect();
        assert_eq!(found, vec![json!([0.5, 390.0]); sessions], "{file}");
    }
}

#[test]
fn each_is_the_same_as_windows_and_spreadsheets_save_it() {
    let files = [
        ("r-row-numbers.csv", json!({})),
        ("click-and-pressed.csv", json!({})),
        ("lists-no-suffix.csv", json!({})),
        ("columns-as-lists.json", json!({})),
        ("time-of-day.csv", json!({})),
        ("ticks.csv", json!({})),
        ("no-header.csv", json!({"header": ["time", "x", "y"]})),
    ];
    for (file, mapping) in files {
        let read = |bytes: &[u8]| {
            let mapping = serde_json::from_value(mapping.clone()).unwrap();
            read_with(mapping, &[(file, bytes)]).unwrap().checksum()
        };
        let clean = fs::read_to_string(input(file)).unwrap();
        let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
        let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let mut saved = vec![windows.into_bytes(), utf16];
        for separator in [b';', b'\t'].into_iter().filter(|_| file.ends_with(".csv")) {
            let mut copy = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
            let mut rows =
                csv::ReaderBuilder::new().has_headers(false).from_reader(clean.as_bytes());
            rows.records().for_each(|row| copy.write_record(&row.unwrap()).unwrap());
            saved.push([&b"My study\n\n"[..], &copy.into_inner().unwrap()].concat());
        }
        saved.iter().for_each(|bytes| assert_eq!(read(bytes), read(clean.as_bytes()), "{file}"));
    }
}

#[test]
fn inspect_gives_an_account_of_the_reading() {
    let inspection = command(input(""), "inspect r-row-numbers.csv --json").json();
    let reading = json!({
        "format": "table",
        "columns": [["time", "time"], ["x", "x"], ["y", "y"]],
        "ignored": ["X"],
        "time_unit": "ms",
        "files": ["r-row-numbers.csv"],
    });
    assert_eq!(inspection["readings"], json!([reading]));
    assert_says(
        &command(input(""), "inspect r-row-numbers.csv").text(),
        &[
            "40 moves, 0 presses, 0 releases",
            "`time` as time, `x` as x",
            "Ignored `X`",
            "Times   ms",
        ],
    );
    assert_says(
        &command(input(""), "inspect click-and-pressed.csv").text(),
        &["38 moves, 1 presses, 1 releases", "`pressed` as pressed"],
    );
    assert_says(&command(input(""), "inspect time-of-day.csv").text(), &["Times   clock"]);
}

#[test]
fn a_first_row_of_values_is_never_taken_for_names() {
    let inspect = |flags| command(input(""), &format!("inspect no-header.csv {flags} --json"));
    for flags in ["", "--time-column 0 --x-column 100 --y-column 200"] {
        assert_says(&inspect(flags).error(), &["no header", "--header"]);
    }
    assert_eq!(inspect("--header time,x,y").json()["events"], 40);
    assert_says(&inspect("--header time,x,y,event").error(), &["line 1", "4 cells", "has 3"]);
}
