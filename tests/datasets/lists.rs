//! Lists in cells, and JSON by columns.

use std::fs;

use cursorprint::dataset::{Builder, Column};
use cursorprint::event::Button::Left;
use cursorprint::event::Kind::{Press, Release};
use serde_json::{Map, Value, json};

use crate::support::{
    PATH, assert_says, complaint, events, input, other_kinds, read, read_as, rows, titles,
};

/// The times, the xs and the ys of the test movement.
fn lists() -> [Vec<i64>; 3] {
    [(0..12).map(|row| row * 16).collect(), PATH.into(), vec![5; 12]]
}

fn clean() -> String {
    format!("t,x,y\n{}", rows(|t, x| format!("{t},{x},5")))
}

#[test]
fn a_list_is_read_as_json_python_numpy_and_r_write_it() {
    for (start, between, end) in
        [("[", ",", "]"), ("[ ", ".  ", ".]"), ("(", ", ", ")"), ("c(", ", ", ")")]
    {
        let [t, x, y] = lists().map(|list| {
            let items: Vec<_> = list.iter().map(i64::to_string).collect();
            format!("\"{start}{}{end}\"", items.join(between))
        });
        assert_eq!(events(format!("t,x,y\n{t},{x},{y}")), events(clean()), "{start}");
    }
    assert_says(
        &complaint("t,x,y\n\"[0,16]\",\"[1,2\",\"[1,2]\""),
        &["line 2", "`x`", "whole list"],
    );
    assert_says(&complaint("t,x,y\n\"[0,16]\",[1],\"[1,2]\""), &["line 2", "`x`", "as many"]);
}

#[test]
fn a_single_value_beside_lists_is_about_the_trial() {
    let [t, x, y] = lists();
    let trial = |condition| format!("screen,left,{condition},\"{t:?}\",\"{x:?}\",\"{y:?}\"\n");
    let csv = format!("type,button,condition,t,x,y\nintro,,,,,\n{}{}", trial("a"), trial("b"));
    let dataset = read("s.csv", csv).unwrap();
    assert_eq!(titles(&dataset), ["?/s/2", "?/s/3"]);
    assert_eq!(dataset.sessions[1].events, events(clean()));
    assert_eq!(dataset.sessions[1].labels["condition"], "b");
}

#[test]
fn naming_a_tools_lists_keeps_its_origin() {
    let csv = fs::read(input("psychopy.csv")).unwrap();
    let named = read_as(json!({"time": "mouse.time", "x": "mouse.x", "y": "mouse.y"}), &csv);
    assert_eq!(named.unwrap().sessions, read("s.csv", csv).unwrap().sessions);
}

#[test]
fn json_by_columns_is_the_same_table() {
    let [t, x, y] = lists();
    let mut event = ["move"; 12];
    (event[3], event[4]) = ("down", "up");
    let user = [["Zoë, A"; 6], ["bob"; 6]].concat();
    let by_list = json!({"t": t, "x": x, "y": y, "event": event, "user": user, "screen": [8, 6]});
    // pandas numbers each column's rows.
    let numbered = |list: &Value| -> Map<_, _> {
        (0..).map(|row: u8| row.to_string()).zip(list.as_array().unwrap().clone()).collect()
    };
    let columns = by_list.as_object().unwrap().iter();
    let by_number: Map<_, _> =
        columns.map(|(name, it)| (name.clone(), numbered(it).into())).collect();
    for json in [by_list, by_number.into()] {
        let dataset = read("s.json", json.to_string().replace('ë', "\\u00eb")).unwrap();
        assert_eq!(titles(&dataset), ["Zoë, A/s", "bob/s"]);
        assert_eq!(other_kinds(&dataset), [Press(Left), Release(Left)]);
        assert_eq!(dataset.sessions[1].events, events(clean())[6..]);
    }
    let players = json!({"t": t, "x": x, "y": y, "player": user});
    assert_says(&read("s.json", players.to_string()).unwrap_err().to_string(), &["`player`"]);
}

/// PyArrow wrote the file. Its rows hold nulls, empty lists, and the test movement twice.
#[test]
fn parquets_lists_are_trials() {
    let dataset = read("s.parquet", fs::read(input("lists.parquet")).unwrap()).unwrap();
    assert_eq!(titles(&dataset), ["ann/s", "bob/s"]);
    for session in &dataset.sessions {
        assert_eq!(session.events, events(clean()));
    }
    assert_eq!(dataset.dropped().to_string(), "2 empty");
}

#[test]
fn decoded_columns_give_their_lists_as_text() {
    let header = ["t", "x", "y"].map(String::from);
    let lists = lists().map(|it| Column::Text { values: vec![format!("{it:?}")], codes: vec![0] });
    let columns: Vec<_> = header.iter().cloned().zip(lists).collect();
    let mut builder = Builder::default();
    builder.add_columns("s.parquet", &header, &columns).unwrap();
    assert_eq!(builder.finish("data").unwrap().sessions[0].events, events(clean()));
}
