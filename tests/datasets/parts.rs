//! A table that was written as several files.

use serde_json::json;

use crate::support::{assert_refused, events, moves, open, read_all, titles};

#[test]
fn the_files_of_one_table_are_joined() {
    let files = [
        ("user=ann/session=1/part-0.csv", "t,x,y\n32,3,3\n48,4,4"),
        ("user=ann/session=1/part-1.csv", "t,x,y\n0,1,1\n16,2,2"),
    ];
    let dataset = read_all(json!({}), &files).unwrap();
    assert_eq!(titles(&dataset), ["ann/1"]);
    assert_eq!(dataset.sessions[0].events, events("t,x,y\n0,1,1\n16,2,2\n32,3,3\n48,4,4"));
    // Without a partition, and with notes beside them.
    let dataset = open("parts-plain").unwrap();
    assert_eq!((titles(&dataset), dataset.skipped.len()), (vec!["p1/s1".into()], 0));
    assert_eq!((dataset.inspect().events, dataset.inspect().readings[0].files.len()), (40, 2));
}

#[test]
fn a_table_that_was_written_twice_counts_once() {
    let twice = open("parts-twice").unwrap().inspect();
    assert_eq!((twice.events, &*twice.dropped.to_string()), (40, "40 repeating another row"));
    // With no session column, and with the rows in another order each time.
    let reversed = format!("t,x,y\n{}", moves()[6..].lines().rev().collect::<Vec<_>>().join("\n"));
    let files = [("user=a/part-0.csv", moves()), ("user=a/part-1.csv", reversed)];
    let dataset = read_all(json!({}), &files).unwrap();
    assert_eq!(titles(&dataset), ["a/part-0"]);
    assert_eq!(dataset.sessions[0].events, events(moves()));
}

#[test]
fn parts_are_cleaned_and_judged_after_joining() {
    let join = |names: &str, parts: [&str; 2]| {
        let [first, second] = parts.map(|rows| format!("user,session,t,x,y,{names}\n{rows}"));
        read_all(json!({}), &[("0.csv", first), ("1.csv", second)])
    };
    let held = join("buttons", ["a,s,0,1,1,0\na,s,16,2,2,1", "a,s,32,3,3,1\na,s,48,4,4,0"]);
    let kinds = held.unwrap().inspect().kinds;
    assert_eq!([kinds.presses, kinds.releases], [1, 1]);
    let days = join("visit", ["a,s,0,1,1,mon\na,s,16,2,2,mon", "a,s,86400000,3,3,tue"]);
    assert_refused(days, &["`visit`"]);
    let odd = join("buttons", ["a,s,0,1,1,0\na,s,16,2,2,0", "a,s,32,3,3,odd"]);
    assert_refused(odd, &["1.csv, line 2", "`odd`"]);
}

#[test]
fn files_that_a_layout_names_or_that_number_trials_are_not_joined() {
    let days = |options, csv| read_all(options, &[("mon.csv", csv), ("tue.csv", csv)]);
    let named = days(json!({"layout": "{day}"}), "user,session,t,x,y\nann,1,0,1,1");
    assert_eq!(titles(&named.unwrap()), ["ann/mon/1", "ann/tue/1"]);
    assert_refused(days(json!({}), "user,trial,t,x,y\nann,1,0,1,1"), &["and so does mon.csv"]);
}
