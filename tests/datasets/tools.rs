//! Files from the field's tools. Each holds the same short movement, whose top speed is 0.5.

use std::fs;

use cursorprint::event::Button::{Left, Right};
use cursorprint::event::Event;
use cursorprint::event::Kind::{Interrupt, Move, Press, Release};
use serde_json::{Value, json};

use crate::support::{
    Run, assert_says, command, complaint, events, input, other_kinds, read, read_as, rows, titles,
};

fn features(words: &str) -> Vec<Value> {
    let lines = command(input(""), &format!("features {words} --set paper --json")).text();
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_gives_the_movements_true_speed() {
    let files = [
        ("uptime-ns.csv", 1),
        ("height-units.csv --units height --screen 1920x1080", 1),
        ("psychopy.csv", 2),
        ("jspsych.json", 2),
        ("evtrack.csv", 1),
        ("two-tabs.json", 2),
        ("mousetrap-long.csv", 2),
        ("repeated-header.csv", 1),
        ("two-players.csv --user-column player", 2),
        ("mixed-marks.tsv", 1),
        ("nested --layout {user}/{day}/{session}", 4),
    ];
    for (words, sessions) in files {
        let speeds: Vec<_> = features(words).iter().map(|row| row["speed_max"].clone()).collect();
        assert_eq!(speeds, vec![json!(0.5); sessions], "{words}");
    }
    assert_eq!(features("mixed-marks.tsv")[0]["active_ms"], 176.0);
    let nested = features("nested --layout {user}/{day}/{session}");
    assert!(nested.iter().map(|row| &row["user"]).eq(["p1", "p1", "p2", "p2"].iter()));
}

#[test]
fn those_that_could_be_read_in_two_ways_say_what_to_give() {
    let error = |file| command(input(""), &format!("features {file}")).error();
    assert_says(&error("height-units.csv"), &["aren't pixels", "--units", "--screen"]);
    assert_says(&error("height-units.csv --units height"), &["--screen WxH"]);
    assert_says(&error("uptime-ns.csv --units share --screen 800x600"), &["too large"]);
    assert_says(&error("two-players.csv"), &["`player`", "--user-column"]);
    assert_says(&error("nested"), &["--layout"]);
}

#[test]
fn each_is_the_same_as_windows_saves_it() {
    for file in
        ["psychopy.csv", "jspsych.json", "evtrack.csv", "two-tabs.json", "mousetrap-long.csv"]
    {
        let clean = fs::read_to_string(input(file)).unwrap();
        let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
        let utf16: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let expected = read(file, clean).unwrap().sessions;
        assert_eq!(read(file, windows).unwrap().sessions, expected, "{file}");
        assert_eq!(read(file, utf16).unwrap().sessions, expected, "{file}");
    }
}

#[test]
fn shares_and_psychopys_units_become_pixels() {
    let pixels = events(format!("t,x,y\n{}", rows(|t, x| format!("{t},{},150", 200 + x))));
    type Convert = fn(f64) -> [f64; 2];
    let units: [(&str, Convert); 3] = [
        ("share", |x| [x / 800.0, 0.25]),
        ("height", |x| [(x - 400.0) / 600.0, 0.25]),
        ("norm", |x| [x / 400.0 - 1.0, 0.5]),
    ];
    for (units, convert) in units {
        let row = |t, x| format!("{t},{:.5},{}", convert(200.0 + x as f64)[0], convert(0.0)[1]);
        let csv = format!("t,x,y\n{}", rows(row));
        assert_says(&complaint(&csv), &["aren't pixels"]);
        let read = read_as(json!({"units": units, "screen": "800x600"}), csv).unwrap();
        let expected = pixels.iter().map(|event| Event { width: 800.try_into().ok(), ..*event });
        assert_eq!(read.sessions[0].events, expected.collect::<Vec<_>>(), "{units}");
    }
    let per_cent = rows(|t, x| format!("{t},{},41.7", 25.0 + x as f64 / 8.0));
    assert_says(&complaint(format!("t,x,y\n{per_cent}")), &["aren't pixels"]);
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
    assert_says(&complaint("m.x,m.y,m.time\n1,2,0.5"), &["`m.time`", "every frame"]);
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
