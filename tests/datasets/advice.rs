//! The advice in each message, followed on the command line, leads to the clean file's events.

use crate::support::{Run, assert_says, clicking, command, folder, rows};

/// `steps` are parts of each message in turn, and the flags that they ask for.
#[track_caller]
fn follow(csv: &str, steps: &[(&[&str], &str)], clean: &str) {
    let root = folder(&[("s.csv", csv), ("clean/s.csv", clean)]);
    let mut flags = Vec::new();
    for (says, answer) in steps {
        let message = command(&root, "inspect s.csv").args(&flags).error();
        assert_says(&message, says);
        for word in answer.split(' ') {
            assert!(!word.starts_with("--") || message.contains(word), "{word}: {message}");
            flags.push(word.trim_matches('\''));
        }
    }
    let found = command(&root, "inspect s.csv --json").args(&flags).json();
    let expected = command(&root, "inspect clean/s.csv --json").json();
    assert_eq!(found["checksum"], expected["checksum"], "{found}");
}

fn table(names: &str, row: impl Fn(i64, i64) -> String) -> String {
    format!("{names}\n{}", rows(row))
}

fn moves() -> String {
    table("t,x,y", |t, x| format!("{t},{x},5"))
}

fn clicks() -> String {
    clicking("event", ["move", "down", "up"])
}

#[test]
fn for_names() {
    let unknown = moves().replace("t,x,y", "when,left,top");
    let flags = "--time-column when --x-column left --y-column top";
    follow(&unknown, &[(&["`when`"], flags)], &moves());
    follow(&moves()[6..], &[(&["no header"], "--header time,x,y")], &moves());
}

#[test]
fn for_two_columns_that_could_fill_one_role() {
    let target = table("t,x,y,mouse_x,mouse_y", |t, x| format!("{t},900,400,{x},5"));
    let flags = "--x-column mouse_x --y-column mouse_y";
    follow(&target, &[(&["`x` and `mouse_x`"], flags)], &moves());
    let uploaded = table("timestamp,t,x,y", |t, x| format!("{},{t},{x},5", t / 64 * 70));
    follow(&uploaded, &[(&["`timestamp` and `t`"], "--time-column t")], &moves());
    let login = table("user,participant,t,x,y", |t, x| format!("lab,ann,{t},{x},5"));
    let clean = table("user,t,x,y", |t, x| format!("ann,{t},{x},5"));
    follow(&login, &[(&["`user` and `participant`"], "--user-column participant")], &clean);
}

#[test]
fn for_codes_in_a_column_of_any_name() {
    for codes @ [moved, down, up] in [["1", "2", "3"], ["mm", "md", "mu"], ["512", "513", "514"]] {
        let csv = clicking("kind", codes);
        let words = format!("--event-word {moved}=move,{down}=press,{up}=release");
        let steps = [(&["`kind`"][..], "--event-column kind"), (&["not a known event"], &words)];
        follow(&csv, &steps, &clicks());
        follow(&csv, &[(&["`kind`"], "--event-column ''")], &clicking("event", ["move"; 3]));
    }
    let held = clicking("lmb", ["0", "1", "0"]);
    follow(&held, &[(&["`lmb`"], "--pressed-column lmb")], &clicks());
}

#[test]
fn for_a_column_that_alternates_on_clicks() {
    let asked = (&["`way`", "down or up"][..], "--pressed-column way");
    follow(&clicking("event,way", ["move,", "click,down", "click,up"]), &[asked], &clicks());
    follow(&clicking("event,way", ["move,0", "click,1", "click,0"]), &[asked], &clicks());
    let numbers = clicking("event,way", ["move,", "click,1", "click,2"]);
    follow(&numbers, &[asked, (&["never says"], "--event-word 2=release")], &clicks());
    let letters = clicking("event,way", ["move,", "click,P", "click,R"]);
    follow(&letters, &[asked, (&["`P`"], "--event-word P=press,R=release")], &clicks());
    let presses = clicking("event", ["move", "click", "click"]);
    follow(&letters, &[(asked.0, "--pressed-column ''")], &presses);
}

#[test]
fn for_which_button() {
    let cells = ["move,", "down,left", "down,right"];
    let (csv, clean) = (clicking("event,which", cells), clicking("event,button", cells));
    follow(&csv, &[(&["`which`"], "--button-column which")], &clean);
    let from_one = clicking("event,button", ["move,0", "down,1", "up,1"]);
    follow(&from_one, &[(&["left button elsewhere"], "--button-column ''")], &clicks());
}

#[test]
fn for_units_and_marks() {
    let ticks = table("t,x,y", |t, x| format!("{},{x},5", t * 10_000));
    follow(&ticks, &[(&["row, or 16 ms if the unit is `100ns`"], "--time-unit 100ns")], &moves());
    let wide = table("t,x,y", |t, x| format!("{t},{},5", 1100 + x));
    let grouped = table("t;x;y", |t, x| format!("{t};1.{};5", 100 + x));
    follow(&grouped, &[(&["`1.100`"], "--decimal comma")], &wide);
    let shares = table("t,x,y", |t, x| format!("{t},{},0.01", x as f64 / 800.0));
    let clean = table("t,x,y,inner width", |t, x| format!("{t},{x},5,800"));
    follow(&shares, &[(&["aren't pixels"], "--units share --screen 800x500")], &clean);
}

#[test]
fn for_several_streams() {
    let two = |name| table(&format!("t,x,y,{name}"), |t, x| format!("{t},{x},5,a\n{t},{x},900,b"));
    follow(&two("who"), &[(&["`who`"], "--user-column who")], &two("user"));
    follow(&two("round"), &[(&["`round`"], "--label-column round")], &two("task"));
}
