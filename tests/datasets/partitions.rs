//! Folders such as `user=ann`, which stand for a column.

use cursorprint::dataset::Dataset;
use serde_json::{Value, json};

use crate::parquet::unordered;
use crate::support::{SESSION, events, read_with, titles};

fn read(mapping: Value, paths: &[&str], bytes: &[u8]) -> Dataset {
    let files: Vec<_> = paths.iter().map(|&path| (path, bytes)).collect();
    read_with(serde_json::from_value(mapping).unwrap(), &files).unwrap()
}

#[test]
fn a_partition_names_the_person_the_session_or_a_label() {
    let paths = ["user=ann/part-0.parquet", "user=b%2F1%20c/part-0.parquet"];
    assert_eq!(titles(&read(json!({}), &paths, &unordered(7))), ["ann/7", "b/1 c/7"]);

    let named = |mapping, paths| titles(&read(mapping, paths, SESSION.as_bytes()));
    let paths = ["session=1/subject=ann/0.csv", "session=2/subject=ann/0.csv"];
    assert_eq!(named(json!({}), &paths), ["ann/1", "ann/2"]);
    assert_eq!(named(json!({}), &["pid=7/0.csv"]), ["7/0/7"]);
    assert_eq!(named(json!({"user": "pid"}), &["pid=7/site=x/0.csv"]), ["7/0/x"]);
    for layout in ["user={user}/{session}", "{user}/{session}"] {
        assert_eq!(named(json!({"layout": layout}), &["user=ann/a.csv"]), ["ann/a"]);
    }

    let paths = ["day=1/user=ann/0.csv", "day=2/user=ann/0.csv"];
    let dataset = read(json!({}), &paths, SESSION.as_bytes());
    assert_eq!(titles(&dataset), ["ann/0/1", "ann/0/2"]);
    assert_eq!(dataset.sessions[1].labels["day"], "2");
}

#[test]
fn the_files_of_one_partition_are_one_table() {
    let files = [
        ("user=ann/session=1/part-0.csv", &b"t,x,y\n32,3,3\n48,4,4"[..]),
        ("user=ann/session=1/part-1.csv", b"t,x,y\n0,1,1\n16,2,2"),
    ];
    let dataset = read_with(Default::default(), &files).unwrap();
    assert_eq!(titles(&dataset), ["ann/1"]);
    assert_eq!(dataset.sessions[0].events, events("t,x,y\n0,1,1\n16,2,2\n32,3,3\n48,4,4"));
}
