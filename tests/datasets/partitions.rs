//! Folders such as `user=ann`, which stand for a column.

use cursorprint::dataset::{Dataset, DropReason, read_path};
use serde_json::{Value, json};

use crate::parquet::unordered;
use crate::support::{SESSION, assert_says, events, folder, input, read_with, rows, titles, zip};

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

#[test]
fn a_table_that_was_written_twice_counts_once() {
    let twice = read_path(&input("parts-twice"), &Default::default()).unwrap();
    assert_eq!((twice.inspect().events, twice.dropped().count(DropReason::Repeated)), (40, 40));

    // With no session column, and with the rows in another order each time.
    let table = rows(|t, x| format!("{t},{x},5"));
    let reversed: Vec<_> = table.lines().rev().collect();
    let [first, second] = [table.clone(), reversed.join("\n")].map(|it| format!("t,x,y\n{it}"));
    let files = [("user=a/part-0.csv", first.as_bytes()), ("user=a/part-1.csv", second.as_bytes())];
    let dataset = read_with(Default::default(), &files).unwrap();
    assert_eq!(titles(&dataset), ["a/part-0"]);
    assert_eq!(dataset.sessions[0].events, events(first));
}

#[test]
fn parts_need_no_partition_and_the_notes_beside_them_are_passed_over() {
    let dataset = read_path(&input("parts-plain"), &Default::default()).unwrap();
    assert_eq!((titles(&dataset), dataset.skipped.len()), (vec!["p1/s1".into()], 0));
    assert_eq!((dataset.inspect().events, dataset.inspect().readings[0].files.len()), (40, 2));
    let dataset = read(json!({}), &["ann/a.csv", "_temporary/b.csv"], SESSION.as_bytes());
    assert_eq!((dataset.sessions.len(), &*dataset.skipped[0].file), (1, "_temporary/b.csv"));
}

#[test]
fn parts_are_cleaned_and_judged_after_joining() {
    let join = |names: &str, parts: [&str; 2]| {
        let [first, second] = parts.map(|rows| format!("user,session,t,x,y,{names}\n{rows}"));
        read_with(Default::default(), &[("0.csv", first.as_bytes()), ("1.csv", second.as_bytes())])
    };
    let held =
        join("buttons", ["a,s,0,1,1,0\na,s,16,2,2,1", "a,s,32,3,3,1\na,s,48,4,4,0"]).unwrap();
    assert_eq!([held.inspect().kinds.presses, held.inspect().kinds.releases], [1, 1]);
    let days = join("visit", ["a,s,0,1,1,mon\na,s,16,2,2,mon", "a,s,86400000,3,3,tue"]);
    assert_says(&days.unwrap_err().to_string(), &["`visit`"]);
    let odd = join("buttons", ["a,s,0,1,1,0\na,s,16,2,2,0", "a,s,32,3,3,odd"]);
    assert_says(&odd.unwrap_err().to_string(), &["1.csv, line 2", "`odd`"]);
}

#[test]
fn hives_default_partition_is_a_missing_value() {
    let path = "task=__HIVE_DEFAULT_PARTITION__/user=ann/0.csv";
    assert!(read(json!({}), &[path], SESSION.as_bytes()).sessions[0].labels.is_empty());
    let nobody = [("user=__HIVE_DEFAULT_PARTITION__/0.csv", SESSION.as_bytes())];
    let error = read_with(Default::default(), &nobody).unwrap_err();
    assert_says(&error.to_string(), &["does not name a person"]);
}

#[test]
fn parquet_may_have_its_codec_in_its_name() {
    assert_eq!(titles(&read(json!({}), &["df.parquet.gzip"], &unordered(7))), ["7/7"]);
}

#[test]
fn tables_of_another_extension_are_the_data_only_where_nothing_else_is() {
    let mut files =
        vec![("ann/a.iqdat", SESSION), ("bo/a.iqdat", SESSION), ("README.md", "One, two, three")];
    let both = |files: &[(&str, &str)]| {
        let on_disk = titles(&read_path(folder(files).path(), &Default::default()).unwrap());
        assert_eq!(titles(&read(json!({}), &["all.zip"], &zip(files))), on_disk);
        on_disk
    };
    assert_eq!(both(&files), ["ann/a", "bo/a"]);
    files.push(("cy/a.csv", SESSION));
    assert_eq!(both(&files), ["cy/a"]);
}

#[test]
fn two_archives_of_people_join_unless_the_same_folders_are_in_both() {
    let both = |paths: [&str; 2]| {
        let [first, second] = paths.map(|path| zip(&[(path, SESSION)]));
        read_with(Default::default(), &[("1.zip", &first), ("2.zip", &second)])
    };
    assert_eq!(titles(&both(["may/ann/a.csv", "june/bo/a.csv"]).unwrap()), ["ann/a", "bo/a"]);
    let unclear = both(["ann/form/a.csv", "bo/form/b.csv"]).unwrap_err();
    assert_says(&unclear.to_string(), &["--layout"]);
}

#[test]
fn files_that_a_layout_names_or_that_number_trials_are_not_joined() {
    let table = b"user,session,t,x,y\nann,1,0,1,1";
    let days = read(json!({"layout": "{day}"}), &["mon.csv", "tue.csv"], table);
    assert_eq!(titles(&days), ["ann/mon/1", "ann/tue/1"]);
    let paths = ["user=ann/part-0.csv", "user=ann/part-1.csv"];
    let apart = read(json!({"layout": "{user}/{session}"}), &paths, SESSION.as_bytes());
    assert_eq!(titles(&apart), ["ann/part-0", "ann/part-1"]);
    let trials = &b"user,trial,t,x,y\nann,1,0,1,1"[..];
    let error = read_with(Default::default(), &[("mon.csv", trials), ("tue.csv", trials)]);
    assert_says(&error.unwrap_err().to_string(), &["and so does mon.csv"]);
}
