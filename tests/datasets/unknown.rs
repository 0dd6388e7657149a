//! Columns without a role are judged by their values, and what is asked about them is data.

use std::fs;

use cursorprint::dataset::{Dataset, ReadError};
use cursorprint::event::Button::{Left, Middle, Right};
use cursorprint::event::Kind::{Press, Release};
use serde_json::{Value, json};

use crate::support::{clicking, command, events, folder, input, other_kinds, read, read_as};
use crate::support::{read_with, rows, titles};

fn open(name: &str, mapping: Value) -> Result<Dataset, ReadError> {
    let bytes = fs::read(input(name)).unwrap();
    read_with(serde_json::from_value(mapping).unwrap(), &[(name, &bytes)])
}

/// The first column of each question.
#[track_caller]
fn asked(read: Result<Dataset, ReadError>) -> Vec<String> {
    read.unwrap_err().questions().iter().map(|it| it.columns[0].name.clone()).collect()
}

/// The test movement once for each start, with some more cells in each row.
fn stretches(names: &str, each: &[(i64, &str)]) -> String {
    let stretch = |(start, more): &(i64, &str)| rows(|t, x| format!("{},{x},5,{more}", start + t));
    format!("t,x,y,{names}\n{}", each.iter().map(stretch).collect::<String>())
}

#[test]
fn a_value_that_changes_after_half_an_hour_is_asked_about() {
    assert_eq!(asked(open("person-code.csv", json!({}))), ["participant_code"]);
    let people = open("person-code.csv", json!({"user": "participant_code"})).unwrap();
    assert_eq!(titles(&people), ["k3v9/person-code", "q7m2/person-code"]);
    let passed = open("person-code.csv", json!({"ignored": ["participant_code"]})).unwrap();
    assert_eq!(passed.sessions.len(), 1);
}

#[test]
fn a_condition_within_a_session_needs_no_answer_even_across_a_break() {
    let trials = [(0, "a"), (1000, "b"), (2000, "a"), (3000, "b"), (4_000_000, "a")];
    assert!(read("s.csv", stretches("condition", &trials)).is_ok());
    let sessions = [(0, "ann,1,a"), (0, "ann,2,b"), (0, "bo,1,b"), (0, "bo,2,c")];
    assert!(read("s.csv", stretches("user,session,condition", &sessions)).is_ok());
    let trials = [(0, "1,a"), (0, "2,a"), (0, "3,b"), (0, "4,b")];
    assert!(read("s.csv", stretches("trial,condition", &trials)).is_ok());
}

#[test]
fn a_number_that_bounds_the_positions_is_asked_about_unless_it_changes_with_the_trial() {
    let table = |values: [u32; 4]| {
        let trial = |at: usize| rows(|t, x| format!("ann,{at},{t},{},5,{}", 500 + x, values[at]));
        read("s.csv", format!("user,trial,t,x,y,w\n{}", (0..4).map(trial).collect::<String>()))
    };
    assert_eq!(asked(table([800; 4])), ["w"]);
    assert!(table([600, 800, 600, 800]).is_ok());
}

#[test]
fn a_value_that_gathers_sessions_which_would_be_people_is_asked_about() {
    let sessions = [(0, "1,ann"), (0, "2,ann"), (0, "3,bo"), (0, "4,bo")];
    assert_eq!(asked(read("s.csv", stretches("session_id,who", &sessions))), ["who"]);
}

#[test]
fn a_code_whose_rows_leave_the_path_is_asked_about() {
    assert_eq!(asked(open("type-codes.json", json!({}))), ["tp"]);
    let told = json!({"event": "tp", "words": {"20": "move", "6": "ignore"}});
    assert_eq!(open("type-codes.json", told).unwrap().dropped().total(), 1);
    let sized = format!("tp,t,x,y\n4,0,1920,1080\n{}", rows(|t, x| format!("3,{t},{x},5")));
    assert_eq!(asked(read("s.csv", sized)), ["tp"]);
}

#[test]
fn words_for_buttons_are_asked_about_and_can_be_explained() {
    assert_eq!(asked(open("buttons-by-value.csv", json!({}))), ["side"]);
    let clicks = other_kinds(&open("buttons-by-value.csv", json!({"button": "side"})).unwrap());
    assert_eq!(clicks, [Press(Left), Release(Left), Press(Right), Release(Right)]);
    for right in ["RMB", "RightButton", "MouseButton.RIGHT"] {
        let csv = clicking("event,b", ["move,", &format!("down,{right}"), &format!("up,{right}")]);
        assert_eq!(asked(read("s.csv", csv)), ["b"], "{right}");
    }
    let german = clicking("event,button", ["move,", "down,rechts", "up,rechts"]);
    assert_eq!(asked(read("s.csv", &german)), ["button"]);
    let told = read_as(json!({"buttons": {"rechts": "right"}}), german).unwrap();
    assert_eq!(other_kinds(&told)[0], Press(Right));
}

#[test]
fn all_questions_come_at_once() {
    let mut csv = clicking("what,side", ["Move,NoButton", "Pressed,Left", "Released,Left"]);
    assert_eq!(asked(read("s.csv", csv.replace("t,x,y", "when,a,b"))), ["when", "what", "side"]);
    csv = stretches("event,who,visit", &[(0, "7,a,1"), (0, "8,a,2"), (0, "7,b,1")]);
    assert_eq!(asked(read("s.csv", csv)), ["event", "who", "visit"]);
}

#[test]
fn the_command_line_gives_a_question_as_json() {
    let root = folder(&[("s.csv", &stretches("visit", &[(0, "mon"), (86_400_000, "tue")]))]);
    let output = command(&root, "inspect s.csv --json").output().unwrap();
    let error: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.success(), &error["file"]), (false, &json!("s.csv")));
    let question = &error["questions"][0];
    assert_eq!(question["columns"], json!([{"name": "visit", "values": ["mon", "tue"]}]));
    assert_eq!(question["answers"][1]["options"], json!([["session-column", "visit"]]));
}

#[test]
fn a_side_button_a_duration_and_lists_with_bars_are_read() {
    let side = open("side-button.csv", json!({})).unwrap();
    assert_eq!(other_kinds(&side), [Press(Middle), Release(Middle)]);
    let timed = open("timedelta.csv", json!({})).unwrap().sessions.remove(0);
    assert_eq!((timed.events[0].time_ms, timed.duration_ms()), (15_000, 390));
    assert_eq!(events("t,x,y\n\"1 day, 0:00:00.016\",1,1")[0].time_ms, 86_400_016);
    assert_eq!(events("t,x,y\nP0DT0H1M0.016S,1,1")[0].time_ms, 60_016);
    assert_eq!(asked(open("lists-with-bars.csv", json!({}))), ["submission_id"]);
    let named = json!({"time": "mt_time", "x": "mt_x", "y": "mt_y"});
    assert_eq!(open("lists-with-bars.csv", named).unwrap().sessions[0].duration_ms(), 390);
}
