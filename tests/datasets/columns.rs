//! Which column gets which role, and how those without one are judged by their values.

use cursorprint::dataset::Role;
use cursorprint::event::Button::{Left, Middle, Right};
use cursorprint::event::Kind::{Move, Press, Release};
use serde_json::json;

use crate::support::*;

/// The first column of each question.
#[track_caller]
fn asked(read: Outcome) -> Vec<String> {
    read.unwrap_err().questions().iter().map(|it| it.columns[0].name.clone()).collect()
}

/// The test movement with more columns, which hold `cells[n]` from each of the rows 0, 3, 6 and 9.
fn quarters(names: &str, cells: [&str; 4]) -> Outcome {
    let row = |t, x| format!("{t},{x},5,{}", cells[t as usize / 48]);
    read("s.csv", table(&format!("t,x,y,{names}"), row))
}

/// The test movement once for each start, with some more cells in each row.
fn stretches(names: &str, each: &[(i64, &str)]) -> Outcome {
    let stretch = |(start, more): &(i64, &str)| rows(|t, x| format!("{},{x},5,{more}", start + t));
    read("s.csv", format!("t,x,y,{names}\n{}", each.iter().map(stretch).collect::<String>()))
}

#[test]
fn rs_row_numbers_and_a_browsers_other_coordinates_yield_to_the_position() {
    let numbered = |names: &str| table(names, |t, x| format!("{},{t},{x},5", t / 16 + 1));
    let pairs = ["x,y", "clientX,clientY", "xpos,ypos", "pageX,pageY"];
    let all = |t, x| format!("{t},{},305,{},85,{x},5", x + 9, x + 70);
    let all = table("t,pageX,pageY,screenX,screenY,clientX,clientY", all);
    let tables = pairs.map(|names| numbered(&format!("X,t,{names}")));
    for csv in tables.into_iter().chain([all, moves().replace("x,y", "X,Y")]) {
        assert_eq!(events(&csv), events(moves()), "{csv}");
    }
    let unknown = read_as(json!({"y": "top"}), numbered("X,t,left,top"));
    assert_refused(unknown, &["no column known as x", "`left`"]);
}

#[test]
fn a_header_is_a_row_of_names_or_of_numbers_from_zero_and_given_names_yield_to_it() {
    let numbered =
        read_as(json!({"time": "0", "x": "1", "y": "2"}), moves().replace("t,x,y", "0,1,2"));
    for dataset in [numbered, read_as(json!({"header": ["x", "y", "t"]}), moves())] {
        assert_eq!(dataset.unwrap().sessions[0].events, events(moves()));
    }
    let bare = "0,100,200\n16,101,200";
    assert_refused(read_as(json!({"time": "0", "x": "100", "y": "200"}), bare), &["no header"]);
    let too_many = read_as(json!({"header": ["t", "x", "y", "event"]}), bare);
    assert_refused(too_many, &["line 1", "4 cells", "has 3"]);
}

#[test]
fn files_that_are_read_alike_share_one_account() {
    let other = moves().replace("t,", "t_s,");
    let files = [("a/1.csv", SESSION), ("a/2.csv", &other), ("b/1.csv", SESSION)];
    let readings = read_all(json!({}), &files).unwrap().inspect().readings;
    let [sapimouse, table] = &readings[..] else { panic!("{readings:?}") };
    assert_eq!(sapimouse.files, ["a/1.csv", "b/1.csv"]);
    assert_eq!(sapimouse.columns[2], ("state".into(), Role::Event));
    assert_eq!([&sapimouse.time_unit, &table.time_unit], ["ms", "s"]);
}

#[test]
fn a_column_of_held_buttons_gives_presses_and_releases() {
    let held = [Press(Left), Release(Left), Press(Right)];
    let cases: [(_, &[_]); _] = [
        (quarters("buttons", ["0", "1", "0", "2"]), &held),
        (quarters("button", ["", "Left", "None", "Right"]), &held),
        // A browser's click stays a press, though no button is down by then.
        (quarters("event,buttons", ["move,1", "move,0", "click,0", "move,0"]), &[Press(Left); 3]),
        (open("side-button.csv"), &[Press(Middle), Release(Middle)]),
    ];
    for (dataset, clicks) in cases {
        assert_eq!(other_kinds(&dataset.unwrap()), clicks);
    }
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
fn touches_pens_and_a_row_of_totals_are_left_out() {
    let dataset = quarters("pointerType", ["mouse", "touch", "pen", "mouse"]).unwrap();
    assert_eq!(dataset.dropped().to_string(), "6 from a touch or a pen");
    let csv = table("t,x,y,user", |t, x| format!("{t},{x},5,ann")) + "62112,2930,4800,Total";
    assert_eq!(titles(&read("s.csv", csv).unwrap()), ["ann/s"]);
}

#[test]
fn a_column_that_could_change_what_is_read_is_asked_about_and_all_at_once() {
    let window = |widths: [u32; 4]| {
        let trial = |at: usize| rows(|t, x| format!("ann,{at},{t},{},5,{}", 500 + x, widths[at]));
        read("s.csv", format!("user,trial,t,x,y,w\n{}", (0..4).map(trial).collect::<String>()))
    };
    assert!(window([600, 800, 600, 800]).is_ok(), "it changes with the trial");
    let gathered = [(0, "1,ann"), (0, "2,ann"), (0, "3,bo"), (0, "4,bo")];
    let unnamed = clicking("what,side", ["Move,NoButton", "Pressed,Left", "Released,Left"]);
    let cases: [(_, &[_]); _] = [
        (window([800; 4]), &["w"]),
        (quarters("is_click", ["0", "1", "0", "0"]), &["is_click"]),
        (stretches("session_id,who", &gathered), &["who"]),
        (open("type-codes.json"), &["tp"]),
        (open("two-players.parquet"), &["player"]),
        (open("lists-with-bars.csv"), &["submission_id"]),
        (read("s.csv", unnamed.replace("t,x,y", "when,a,b")), &["when", "what", "side"]),
        (
            stretches("event,who,n", &[(0, "7,a,1"), (0, "8,a,2"), (0, "7,b,1")]),
            &["event", "who", "n"],
        ),
    ];
    for (dataset, columns) in cases {
        assert_eq!(asked(dataset), columns);
    }
}

#[test]
fn a_column_that_explains_nothing_raises_no_question() {
    let labels: [fn(i64) -> &'static str; 4] = [
        |row| ["a", "b"][row as usize / 100],
        |row| ["even", "odd"][row as usize % 2],
        |row| if row % 50 == 7 { "marker" } else { "" },
        |row| if row % 100 >= 80 { "rest" } else { "reach" },
    ];
    for label in labels {
        // The pointer rests for the last fifth of each hundred rows.
        let row = |row: i64| format!("{},{},5,{}\n", row * 16, (row % 100).min(79) * 3, label(row));
        assert_eq!(
            events(format!("t,x,y,phase\n{}", (0..200).map(row).collect::<String>())).len(),
            200
        );
    }
    let event = |t| ["move", "move", "click"][t as usize / 16 % 3];
    let targets =
        table("t,x,y,event,target", |t, x| format!("{t},{x},5,{},{}", event(t), t / 48 % 2));
    assert_eq!(other_kinds(&read("s.csv", targets).unwrap()), [Press(Left); 4]);
    let extras = table("t,x,y,frame,zone", |t, x| format!("{t},{x},5,{},{}", t / 16 % 2, x / 20));
    assert_eq!(events(extras), events(moves()));

    quarters("direction", ["up", "down", "left", "right"]).unwrap();
    let with_a_break = [(0, "a"), (1000, "b"), (2000, "a"), (3000, "b"), (4_000_000, "a")];
    stretches("condition", &with_a_break).unwrap();
    stretches("trial,condition", &[(0, "1,a"), (0, "2,a"), (0, "3,b"), (0, "4,b")]).unwrap();
    let sessions = [(0, "ann,1,a"), (0, "ann,2,b"), (0, "bo,1,b"), (0, "bo,2,c")];
    let labelled = stretches("user,session,condition", &sessions).unwrap();
    assert_eq!(json!(labelled.sessions[3].labels), json!({"condition": "c"}));
}
