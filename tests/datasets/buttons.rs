//! Buttons and devices are read, or named in a message.

use cursorprint::event::Button::{Left, Right};
use cursorprint::event::Kind::{Move, Press, Release};
use serde_json::json;

use crate::support::{assert_says, clicking, complaint, other_kinds, read, read_as, rows};

/// The test movement with more columns, which hold `cells[n]` from each of the rows 0, 3, 6 and 9.
fn table(names: &str, cells: [&str; 4]) -> String {
    format!("t,x,y,{names}\n{}", rows(|t, x| format!("{t},{x},5,{}", cells[t as usize / 48])))
}

#[test]
fn a_column_of_held_buttons_gives_presses_and_releases() {
    let clicks = [Press(Left), Release(Left), Press(Right)];
    for csv in
        [table("buttons", ["0", "1", "0", "2"]), table("button", ["", "Left", "None", "Right"])]
    {
        assert_eq!(other_kinds(&read("s.csv", csv).unwrap()), clicks);
    }
    assert_says(
        &complaint(table("button", ["", "0", "", "2"])),
        &["`button`", "left button or none"],
    );
}

#[test]
fn an_event_column_under_another_name_is_named() {
    let csv = table("what", ["mousemove", "mousedown", "mouseup", "mousemove"]);
    assert_says(&complaint(&csv), &["`what`", "--event-column"]);
    assert_eq!(other_kinds(&read_as(json!({"event": "what"}), &csv).unwrap()).len(), 6);
    assert_eq!(other_kinds(&read_as(json!({"event": ""}), &csv).unwrap()), []);
    assert_says(&complaint(table("is_click", ["0", "1", "0", "0"])), &["`is_click`"]);
    assert!(read("s.csv", table("direction", ["up", "down", "left", "right"])).is_ok());
}

#[test]
fn so_is_a_button_column() {
    let csv = table("event,which_button", ["move,", "down,left", "up,left", "down,right"]);
    assert_says(&complaint(&csv), &["`which_button`", "--button-column"]);
    let dataset = read_as(json!({"button": "which_button"}), csv).unwrap();
    assert_eq!(other_kinds(&dataset).last(), Some(&Press(Right)));
    let from_one = table("event,button", ["move,0", "down,1", "up,1", "down,3"]);
    assert_says(&complaint(from_one), &["`button`", "left button elsewhere"]);
}

#[test]
fn touches_and_pens_are_left_out() {
    let csv = table("pointerType", ["mouse", "touch", "pen", "mouse"]);
    assert_eq!(read("s.csv", csv).unwrap().dropped().to_string(), "6 from a touch or a pen");
}

#[test]
fn a_second_column_says_which_way_a_button_went() {
    let tables = [
        ("event,button,pressed", ["move,,", "click,Button.right,True", "click,Button.right,False"]),
        ("event,button,is_pressed", ["move,,0", "click,right,1", "click,right,0.0"]),
        ("event,button,state", ["move,,", "click,right,pressed", "click,right,released"]),
        ("button,pressed", [",", "Button.right,TRUE", "Button.right,FALSE"]),
    ];
    for (names, cells) in tables {
        let mapping =
            if names.ends_with("state") { json!({"pressed": "state"}) } else { json!({}) };
        let events = read_as(mapping, clicking(names, cells)).unwrap().sessions.remove(0).events;
        let clicks = events.iter().filter(|it| it.kind != Move).map(|it| (it.time_ms, it.kind));
        let [down, up] = [Press(Right), Release(Right)];
        assert!(clicks.eq([(52, down), (56, up), (132, down), (136, up)]), "{names}: {events:?}");
    }
}

#[test]
fn a_browsers_click_stays_a_press_though_no_button_is_down_by_then() {
    let dataset = read("s.csv", table("event,buttons", ["move,1", "move,0", "click,0", "move,0"]));
    assert_eq!(other_kinds(&dataset.unwrap()), [Press(Left); 3]);
}

#[test]
fn an_ordinary_label_raises_no_question() {
    let labels: [fn(i64) -> &'static str; 4] = [
        |row| ["a", "b"][row as usize / 100],
        |row| ["even", "odd"][row as usize % 2],
        |row| if row % 50 == 7 { "marker" } else { "" },
        |row| if row % 100 >= 80 { "rest" } else { "reach" },
    ];
    for label in labels {
        // The pointer rests for the last fifth of each hundred rows.
        let row = |row: i64| format!("{},{},5,{}\n", row * 16, (row % 100).min(79) * 3, label(row));
        let csv = format!("t,x,y,phase\n{}", (0..200).map(row).collect::<String>());
        assert_eq!(read("s.csv", csv).unwrap().inspect().kinds.moves, 200);
    }
    let row = |t, x| {
        format!("{t},{x},5,{},{}", ["move", "move", "click"][t as usize / 16 % 3], t / 48 % 2)
    };
    let targets = read("s.csv", format!("t,x,y,event,target\n{}", rows(row)));
    assert_eq!(other_kinds(&targets.unwrap()), [Press(Left); 4]);
}
