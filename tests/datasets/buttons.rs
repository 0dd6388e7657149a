//! Buttons and devices are read, or named in a message.

use cursorprint::event::Button::{Left, Right};
use cursorprint::event::Kind::{Press, Release};
use serde_json::json;

use crate::support::{assert_says, complaint, other_kinds, read, read_as, rows};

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
