//! Each table of the public datasets and of the field's tools, from a small sample.

use std::fs;
use std::num::NonZeroU16;

use cursorprint::dataset::Format;
use cursorprint::event::Button::{Left, Middle, Right};
use cursorprint::event::Event;
use cursorprint::event::Kind::{Interrupt, Move, Press, Release};
use serde_json::{Value, json};

use crate::support::*;

/// Each event's time, kind and position.
fn path(events: &[Event]) -> Vec<(i64, cursorprint::event::Kind, f32, f32)> {
    events.iter().map(|it| (it.time_ms, it.kind, it.x, it.y)).collect()
}

#[test]
fn sapimouse_keeps_its_buttons() {
    let rows = "5,Right,Pressed,1,2\n20,Right,Drag,3,4\n40,Other,Released,3,4";
    let expected =
        [(5, Press(Right), 1.0, 2.0), (20, Move, 3.0, 4.0), (40, Release(Middle), 3.0, 4.0)];
    assert_eq!(path(&events(format!("client timestamp,button,state,x,y\n{rows}"))), expected);
}

#[test]
fn balabit_is_in_seconds_and_its_sentinels_are_counted() {
    let dataset = open("sentinel.csv").unwrap();
    assert!(dataset.sessions[0].events.iter().map(|event| event.time_ms).eq([0, 200, 300]));
    assert_eq!(dataset.inspect().formats, [Format::Balabit]);
    assert_eq!(dataset.dropped().to_string(), "1 without a position, 1 scrolling");
}

#[test]
fn an_adserp_scroll_breaks_the_path() {
    let rows = "p1,t1,10,5,6,mousemove\np1,t1,20,0,300,scroll\np1,t1,30,5,306,click";
    let dataset = read("cursor.csv", format!("participant,trial,t_ms,x,y,event\n{rows}")).unwrap();
    let expected = [(10, Move, 5.0, 6.0), (20, Interrupt, 0.0, 0.0), (30, Press(Left), 5.0, 306.0)];
    assert_eq!(path(&dataset.sessions[0].events), expected);
    assert_eq!(titles(&dataset), ["p1/t1"]);
    assert_eq!((dataset.inspect().events, &*dataset.dropped().to_string()), (2, "1 scrolling"));
}

#[test]
fn a_click_is_no_second_press() {
    let csv = "t,x,y,event\n0,1,1,mousedown\n90,1,1,mouseup\n90,1,1,click\n99,a,,keydown";
    let dataset = read("s.csv", csv).unwrap();
    assert_eq!(other_kinds(&dataset), [Press(Left), Release(Left)]);
    assert_eq!(dataset.dropped().to_string(), "1 repeating a press, 1 not about the mouse");
}

#[test]
fn a_mousetrap_row_is_a_trial_measured_from_the_centre() {
    let header = "subject_nr,count_trial,width,height,timestamps_a,xpos_a,ypos_a";
    let row = r#"3,0,1000,800,"[0.0, 10.0]","[0.0, -30.0]","[400.0, 360.0]""#;
    let dataset = read("log.csv", format!("{header}\n{row}\n{row}\n")).unwrap();
    assert_eq!(titles(&dataset), ["3/0", "3/0 (line 3)"]);
    assert_eq!(
        path(&dataset.sessions[0].events),
        [(0, Move, 500.0, 800.0), (10, Move, 470.0, 760.0)]
    );
    assert_eq!(dataset.sessions[0].events[1].width, NonZeroU16::new(1000));
    let csv = "timestamps_1,timestamps_2,timestamps_3,xpos_1,xpos_2,xpos_3,ypos_1,ypos_2,ypos_3\n\
               0,10,NA,0,5,NA,0,-5,NA";
    assert_eq!(path(&events(csv)), [(0, Move, 960.0, 540.0), (10, Move, 965.0, 535.0)]);
}

#[test]
fn psychopy_gives_each_mouse_its_trial_and_its_buttons() {
    let header = "a.x,a.y,a.leftButton,a.rightButton,a.time,b.x,b.y,b.time,participant,session";
    let a = r#""[0, 10, 10, 10, 9]","[40, 40, 40, 40, 40]","[0, 1, 0, 0, 0]","[0, 0, 0, 1, 0]","[0.1, 0.2, 0.3, 0.4, 0.5]""#;
    let b = r#""[np.float64(5.0), np.float64(6.0)]","[-40, -40]","[0.1, 0.2]""#;
    let csv = format!("{header},\n,,,,,[],[],[],ann,001,\n{a},{b},ann,001,\n");
    let dataset = read("s.csv", csv).unwrap();
    assert_eq!(titles(&dataset), ["ann/s/2", "ann/s/2 (line 3)"]);
    assert_eq!(other_kinds(&dataset), [Press(Left), Release(Left), Press(Right), Release(Right)]);
    assert_eq!(dataset.sessions[0].events[0], Event::new(100, Move, 960.0, 500.0));
    assert_eq!(dataset.sessions[1].events[1], Event::new(200, Move, 966.0, 580.0));
    assert_refused(read("s.csv", "m.x,m.y,m.time\n1,2,0.5"), &["`m.time`", "every frame"]);
}

#[test]
fn naming_a_tools_lists_keeps_its_origin() {
    let csv = fs::read(input("psychopy.csv")).unwrap();
    let named = read_as(json!({"time": "mouse.time", "x": "mouse.x", "y": "mouse.y"}), &csv);
    assert_eq!(named.unwrap().sessions, read("s.csv", csv).unwrap().sessions);
}

#[test]
fn jspsychs_csv_equals_its_json() {
    let json = fs::read_to_string(input("jspsych.json")).unwrap();
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record(["trial_index", "subject", "mouse_tracking_data"]).unwrap();
    for trial in serde_json::from_str::<Vec<Value>>(&json).unwrap() {
        let samples = trial.get("mouse_tracking_data").map(Value::to_string).unwrap_or_default();
        csv.write_record([trial["trial_index"].to_string(), "p1".into(), samples]).unwrap();
    }
    let from_csv = read("s.csv", csv.into_inner().unwrap()).unwrap();
    assert_eq!(titles(&from_csv), ["p1/s/1", "p1/s/2"]);
    assert_eq!(from_csv.sessions, read("s.json", json).unwrap().sessions);
}

#[test]
fn evtrack_may_leave_out_the_cursor_and_leave_a_quote_open() {
    let log = "cursor timestamp xpos ypos event xpath attrs extras\n \
               1000 5 6 mousemove /a {\"A\":{\"title\":\"x \"}} {}\n \
               1016 0 0 scroll / {} {}\n 1032 0 0 click /a {} {}\n 1048 7 8 click /a {} {}\n";
    let kinds: Vec<_> = events(log).iter().map(|event| (event.time_ms, event.kind)).collect();
    assert_eq!(kinds, [(1000, Move), (1016, Interrupt), (1048, Press(Left))]);
}
