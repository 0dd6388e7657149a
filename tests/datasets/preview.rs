//! The look at a table that the page shows while it asks how to read it.

use cursorprint::dataset::preview_file;
use serde_json::{Value, json};

use crate::support::{SESSION, zip};

fn look(path: &str, bytes: &[u8], wanted: &str, mapping: Value) -> Value {
    json!(preview_file(path, bytes, wanted, &serde_json::from_value(mapping).unwrap()))
}

#[test]
fn a_table_shows_its_rows_and_roles_whether_or_not_it_can_be_read() {
    let titled = b"Spring study\nwhat;when;x;down\nmove;0;1,5;2\nhop;9;3;4\n";
    assert_eq!(
        look("s.csv", titled, "s.csv", json!({"event": "what"})),
        json!({
            "named": true,
            "columns": [
                {"name": "what", "role": "event", "words": [["move", "move"], ["hop", null]]},
                {"name": "when", "role": null, "words": []},
                {"name": "x", "role": "x", "words": []},
                {"name": "down", "role": null, "words": []},
            ],
            "rows": [["move", "0", "1,5", "2"], ["hop", "9", "3", "4"]],
        })
    );
    let objects = look("s.json", br#"{"rows": [{"b": 1}, {"a": 2}]}"#, "s.json", json!({}));
    assert_eq!(objects["rows"], json!([["", "1"], ["2", ""]]));
}

#[test]
fn a_table_without_a_header_keeps_its_first_row() {
    let bare = look("s.csv", b"0,1,2.5\n16,3,4\n", "s.csv", json!({}));
    assert_eq!([&bare["named"], &bare["rows"][0]], [&json!(false), &json!(["0", "1", "2.5"])]);
}

#[test]
fn an_archive_shows_the_table_that_is_asked_for() {
    let archive = zip(&[("a.csv", "t,x,y\n1,2,3"), ("b.csv", "u,v\n4,five")]);
    assert_eq!(look("s.zip", &archive, "s.zip/b.csv", json!({}))["rows"], json!([["4", "five"]]));
}

#[test]
fn what_is_no_table_shows_nothing() {
    for (path, bytes) in [
        ("notes.txt", &b"Recorded in spring"[..]),
        ("other.parquet", SESSION.as_bytes()),
        ("binary.csv", b"a,b\0c"),
        ("cut.json", b"[{"),
        ("cut.zip", b"PK"),
    ] {
        assert_eq!(look(path, bytes, path, json!({})), Value::Null, "{path}");
    }
}
