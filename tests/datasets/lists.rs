//! Lists in cells, and JSON by columns.

use cursorprint::event::Button::Left;
use cursorprint::event::Kind::{Press, Release};
use serde_json::{Map, Value, json};

use crate::support::{PATH, assert_refused, events, moves, other_kinds, read, titles};

/// The times, the xs and the ys of the test movement.
fn lists() -> [Vec<i64>; 3] {
    [(0..12).map(|row| row * 16).collect(), PATH.into(), vec![5; 12]]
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
        assert_eq!(events(format!("t,x,y\n{t},{x},{y}")), events(moves()), "{start}");
    }
    assert_refused(read("s.csv", "t,x,y\n\"[0,16]\",\"[1,2\",\"[1,2]\""), &["`x`", "whole list"]);
    assert_refused(read("s.csv", "t,x,y\n\"[0,16]\",[1],\"[1,2]\""), &["line 2", "`x`", "as many"]);
}

#[test]
fn a_single_value_beside_lists_is_about_the_trial() {
    let [t, x, y] = lists();
    let trial = |condition| format!("screen,left,{condition},\"{t:?}\",\"{x:?}\",\"{y:?}\"\n");
    let csv = format!("type,button,condition,t,x,y\nintro,,,,,\n{}{}", trial("a"), trial("b"));
    let dataset = read("s.csv", csv).unwrap();
    assert_eq!(titles(&dataset), ["?/s/2", "?/s/3"]);
    assert_eq!(dataset.sessions[1].events, events(moves()));
    assert_eq!(dataset.sessions[1].labels["condition"], "b");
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
        assert_eq!(dataset.sessions[1].events, events(moves())[6..]);
    }
    let players = json!({"t": t, "x": x, "y": y, "player": user});
    assert_refused(read("s.json", players.to_string()), &["`player`"]);
}
