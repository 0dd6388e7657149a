//! Days and tasks, in folders, archives and columns.

use cursorprint::dataset::{Dataset, Layout, Mapping};
use serde_json::{Value, json};

use crate::support::{SESSION, assert_says, read_with, titles, zip};

fn read(layout: Option<&str>, files: &[(&str, &[u8])]) -> Result<Dataset, String> {
    let mapping = Mapping { layout: layout.map(|it| it.parse().unwrap()), ..Mapping::default() };
    read_with(mapping, files).map_err(|error| error.to_string())
}

fn sessions<const N: usize>(paths: [&str; N]) -> [(&str, &[u8]); N] {
    paths.map(|path| (path, SESSION.as_bytes()))
}

fn labels(dataset: &Dataset) -> Value {
    dataset.sessions.iter().map(|session| json!(session.labels)).collect()
}

#[test]
fn a_layout_names_people_sessions_and_labels_in_folders_and_archives() {
    let paths = ["ann/mon/form.csv", "ann/tue/form.csv", "bob/mon/game.csv"];
    let whole = zip(&paths.map(|path| (path, SESSION)));
    let ann = zip(&["mon/form.csv", "tue/form.csv"].map(|path| (path, SESSION)));
    let bob = zip(&[("mon/game.csv", SESSION)]);
    let wrapped = sessions(["s/ann/mon/form.csv", "s/ann/tue/form.csv", "s/bob/mon/game.csv"]);
    let apart = [("ann.zip", &ann[..]), ("bob.zip", &bob)];
    for files in [&sessions(paths)[..], &wrapped, &[("all.zip", &whole)], &apart] {
        let dataset = read(Some("{user}/{day}/{task}"), files).unwrap();
        assert_eq!(titles(&dataset), ["ann/mon/form", "ann/tue/form", "bob/mon/game"]);
        assert_eq!(labels(&dataset)[1], json!({"day": "tue", "task": "form"}));
    }
    let flat = read(Some("p{user}_{task}.csv"), &sessions(["p7_long_form.csv"])).unwrap();
    assert_eq!(titles(&flat), ["7/long_form"]);
}

#[test]
fn folders_that_could_be_read_in_two_ways_are_refused() {
    for paths in [["ann/a/x.csv", "bob/a/x.csv"], ["ann/day1/x.csv", "ann/day2/x.csv"]] {
        assert_says(&read(None, &sessions(paths)).unwrap_err(), &["--layout"]);
    }
    let error = |paths| read(Some("{user}/{task}"), &sessions(paths)).unwrap_err();
    assert_says(&error(["ann/x.csv", "loose.csv"]), &["loose.csv", "does not fit"]);
    assert_says(&error(["ann/a/x.csv", "bob/a/y.csv"]), &["bob/a/y.csv", "ann/a/x.csv"]);
    for pattern in ["user/day", "{user}{day}", "{user}/{user}", "{user", "*"] {
        assert!(pattern.parse::<Layout>().is_err(), "{pattern}");
    }
}

#[test]
fn a_task_column_is_a_label_with_no_option() {
    let csv = |task| format!("t,x,y,task\n0,1,1,{task}\n16,2,2,{task}\n");
    let ann = zip(&[("ann/form.csv", &csv("form")), ("ann/game.csv", &csv("game"))]);
    let bob = zip(&[("bob/all.csv", &(csv("form") + "0,5,5,game\n"))]);
    let dataset = read(None, &[("1.zip", &ann), ("2.zip", &bob)]).unwrap();
    assert_eq!(titles(&dataset), ["ann/form", "ann/game", "bob/all/form", "bob/all/game"]);
    let [form, game] = ["form", "game"].map(|task| json!({"task": task}));
    assert_eq!(labels(&dataset), json!([form, game, form, game]));
}
