//! Listing a table's columns, which the Lab offers for the visitor to choose among.

use cursorprint::dataset::columns_of;

use crate::support::{SESSION, zip};

#[test]
fn a_table_has_columns_whether_or_not_they_are_known() {
    assert_eq!(columns_of("s.csv", SESSION.as_bytes()).len(), 5);
    let titled = b"Spring study\nwho;when;across;down\nann;0;1,5;2\n";
    assert_eq!(columns_of("s.csv", titled), ["who", "when", "across", "down"]);
    assert_eq!(columns_of("s.json", br#"{"rows": [{"b": 1}, {"a": 2}]}"#), ["a", "b"]);
}

#[test]
fn an_archive_has_those_of_its_first_table() {
    let files = [("study/README.md", "One, two"), ("study/a.csv", "t,x,y"), ("study/b.csv", "u,v")];
    assert_eq!(columns_of("study.zip", &zip(&files)), ["t", "x", "y"]);
}

#[test]
fn what_is_no_table_has_none() {
    for (path, bytes) in [
        ("notes.txt", &b"Recorded in spring"[..]),
        (".hidden.csv", SESSION.as_bytes()),
        ("binary.csv", b"a,b\0c"),
        ("cut.json", b"[{"),
        ("cut.zip", b"PK"),
    ] {
        assert!(columns_of(path, bytes).is_empty(), "{path}");
    }
}
