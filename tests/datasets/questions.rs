//! What could be read in two ways is asked about, and the advice in each message, followed on the
//! command line, leads to the clean file's events.

use std::fs;

use crate::support::{Run, assert_says, clicking, command, folder, input, moves, rows, table};

/// Each step is a part of the message, then `=>` and the flags that it asks for.
#[track_caller]
fn follow(csv: &str, steps: &[&str], clean: &str) {
    let root = folder(&[("s.csv", csv), ("clean/s.csv", clean)]);
    let mut flags = Vec::new();
    for (says, answer) in steps.iter().map(|step| step.split_once(" => ").unwrap()) {
        let message = command(&root, "inspect s.csv").args(&flags).error();
        assert_says(&message, &[says]);
        for word in answer.split(' ') {
            assert!(!word.starts_with("--") || message.contains(word), "{word}: {message}");
            flags.push(word.trim_matches('\''));
        }
    }
    let found = command(&root, "inspect s.csv --json").args(&flags).json();
    let expected = command(&root, "inspect clean/s.csv --json").json();
    assert_eq!(found["checksum"], expected["checksum"], "{found}");
}

/// The same for a file whose column `name` only needs the name `known`.
#[track_caller]
fn follow_name(csv: &str, name: &str, option: &str, known: &str) {
    follow(csv, &[&format!("`{name}` => {option} {name}")], &csv.replacen(name, known, 1));
}

fn text(file: &str) -> String {
    fs::read_to_string(input(file)).unwrap()
}

fn clicks() -> String {
    clicking("event", ["move", "down", "up"])
}

#[test]
fn a_table_whose_columns_have_other_names_or_none() {
    let unknown = moves().replace("t,x,y", "My study\nwhen,left,top");
    follow(&unknown, &["`when` => --time-column WHEN --x-column left --y-column top"], &moves());
    follow(&moves()[6..], &["no header => --header time,x,y"], &moves());
}

#[test]
fn two_columns_that_could_fill_one_role() {
    let target = table("t,x,y,mouse_x,mouse_y", |t, x| format!("{t},900,400,{x},5"));
    follow(&target, &["`x` and `mouse_x` => --x-column mouse_x --y-column mouse_y"], &moves());
    let unpaired = table("t,x,pageX,pageY", |t, x| format!("{t},{},{x},5", t / 16));
    follow(&unpaired, &["`x` and `pageX` => --x-column pageX"], &moves());
    let uploaded = table("timestamp,t,x,y", |t, x| format!("{},{t},{x},5", t / 64 * 70));
    follow(&uploaded, &["`timestamp` and `t` => --time-column t"], &moves());
    let login = table("user,participant,t,x,y", |t, x| format!("lab,ann,{t},{x},5"));
    let clean = table("user,t,x,y", |t, x| format!("ann,{t},{x},5"));
    follow(&login, &["`user` and `participant` => --user-column participant"], &clean);
}

#[test]
fn events_in_a_column_of_any_name() {
    follow_name(&clicks().replace("event", "what"), "what", "--event-column", "event");
    for codes @ [moved, down, up] in [["1", "2", "3"], ["mm", "md", "mu"], ["512", "513", "514"]] {
        let csv = clicking("kind", codes);
        let words =
            format!("not a known event => --event-word {moved}=move,{down}=press,{up}=release");
        follow(&csv, &["`kind` => --event-column kind", &words], &clicks());
        follow(&csv, &["`kind` => --event-column ''"], &clicking("event", ["move"; 3]));
    }
    follow(&clicking("lmb", ["0", "1", "0"]), &["`lmb` => --pressed-column lmb"], &clicks());
    let sized = table("tp,t,x,y\n4,0,1920,1080", |t, x| format!("3,{t},{x},5"));
    let steps = ["leave the path => --event-column tp", "line 2 => --event-word 3=move,4=ignore"];
    follow(&sized, &steps, &moves());
}

#[test]
fn a_column_that_alternates_on_clicks() {
    let asked = "down or up => --pressed-column way";
    let way = |cells| clicking("event,way", cells);
    follow(&way(["move,", "click,down", "click,up"]), &[asked], &clicks());
    follow(&way(["move,0", "click,1", "click,0"]), &[asked], &clicks());
    let numbers = way(["move,", "click,1", "click,2"]);
    follow(&numbers, &[asked, "never says => --event-word 2=release"], &clicks());
    let letters = way(["move,", "click,P", "click,R"]);
    follow(&letters, &[asked, "`P` => --event-word P=press,R=release"], &clicks());
    let presses = clicking("event", ["move", "click", "click"]);
    follow(&letters, &["`way` => --pressed-column ''"], &presses);
}

#[test]
fn which_button_it_was() {
    follow_name(&text("buttons-by-value.csv"), "side", "--button-column", "button");
    let of = |name, it| clicking(name, ["move,", &format!("down,{it}"), &format!("up,{it}")]);
    let right = of("event,button", "right");
    for word in ["right", "RMB", "RightButton", "MouseButton.RIGHT"] {
        follow(&of("event,b", word), &["`b` => --button-column b"], &right);
    }
    follow(&of("event,button", "rechts"), &["`rechts` => --button-word rechts=right"], &right);
    follow(&of("event,button", "1"), &["left button elsewhere => --button-column ''"], &clicks());
    let zeros = clicking("button", ["", "0", ""]);
    follow(&zeros, &["left button or none => --button-word 0=left"], &clicks());
}

#[test]
fn units_and_marks() {
    let ticks = table("t,x,y", |t, x| format!("{},{x},5", t * 10_000));
    follow(&ticks, &["row, or 16 ms if the unit is `100ns` => --time-unit 100ns"], &moves());
    let wide = table("t,x,y", |t, x| format!("{t},{},5", 1100 + x));
    let grouped = table("t;x;y", |t, x| format!("{t};1.{};5", 100 + x));
    follow(&grouped, &["line 2: column `x`: `1.100` => --decimal comma"], &wide);
    follow(&grouped.replace('.', ","), &["`1,100` => --decimal point"], &wide);

    let pixels = table("t,x,y,inner width", |t, x| format!("{t},{},150,800", 200 + x));
    let units =
        [("share", 0.0, 800.0, 0.25), ("height", 400.0, 600.0, 0.25), ("norm", 400.0, 400.0, 0.5)];
    for (units, origin, scale, y) in units {
        let csv =
            table("t,x,y", |t, x| format!("{t},{:.5},{y}", (200.0 + x as f64 - origin) / scale));
        let steps = [&format!("aren't pixels => --units {units}"), "WxH => --screen 800x600"];
        follow(&csv, &steps, &pixels);
    }
}

#[test]
fn several_streams_are_never_read_as_one() {
    let two = |name| table(&format!("t,x,y,{name}"), |t, x| format!("{t},{x},5,a\n{t},{x},900,b"));
    follow_name(&two("who"), "who", "--user-column", "user");
    follow_name(&text("two-players.csv"), "player", "--user-column", "user");
    follow_name(&text("person-code.csv"), "participant_code", "--user-column", "user");
    let movement = |(start, left, more): (i64, i64, &str)| {
        rows(|t, x| format!("{},{},200,{more}", start + t, left + x))
    };
    let in_turn = [(0, 100, "a"), (5000, 100, "b")].map(movement).concat();
    follow_name(&format!("t,x,y,PlayerID\n{in_turn}"), "PlayerID", "--user-column", "user");
    for left in [100, 800] {
        let again = [(0, 100, "1"), (0, left, "2")].map(movement).concat();
        follow_name(&format!("t,x,y,round\n{again}"), "round", "--label-column", "task");
    }
    let both = [(0, 100, "a,1"), (0, 400, "a,2"), (0, 700, "b,1"), (0, 1000, "b,2")];
    let both = |names| format!("t,x,y,{names}\n{}", both.map(movement).concat());
    let steps = ["`who` => --user-column who", "`round` => --session-column round"];
    follow(&both("who,round"), &steps, &both("user,session"));
    let code = text("person-code.csv");
    let passed = "`participant_code` => --ignore-column participant_code";
    follow(&code, &[passed], &code.replacen("participant_code", "distance", 1));
}
