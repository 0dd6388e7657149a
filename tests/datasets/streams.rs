//! Several streams are never read as one, and one stream is never read several times.

use serde_json::json;

use crate::support::{assert_says, complaint, events, read, read_as, rows, titles};

fn movement(start_ms: i64, left: i64, after: &str) -> String {
    rows(|t, x| format!("{},{},200{after}", start_ms + t, left + x))
}

#[test]
fn a_column_that_explains_a_restart_is_named() {
    for left in [100, 800] {
        let (first, second) = (movement(0, 100, ",x,1"), movement(0, left, ",x,2"));
        let csv = format!("t,x,y,lab,round\n{first}{second}");
        assert_says(&complaint(&csv), &["`round`", "--label-column"]);
        let dataset = read_as(json!({"labels": ["round"]}), csv).unwrap();
        assert_eq!(titles(&dataset), ["?/s/1", "?/s/2"]);
        assert_eq!(json!(dataset.sessions[1].labels), json!({"lab": "x", "round": "2"}));
    }
}

#[test]
fn two_columns_that_explain_it_only_together_are_both_named() {
    let trials = [(100, ",a,1"), (400, ",a,2"), (700, ",b,1"), (1000, ",b,2")];
    let csv: String = trials.map(|(left, names)| movement(0, left, names)).concat();
    let csv = format!("t,x,y,who,round\n{csv}");
    assert_says(&complaint(&csv), &["--label-column"]);
    assert_says(&read_as(json!({"user": "who"}), &csv).unwrap_err().to_string(), &["`round`"]);
    assert_eq!(read_as(json!({"user": "who", "session": "round"}), csv).unwrap().sessions.len(), 4);
}

#[test]
fn a_restart_that_nothing_explains_is_refused_unless_files_were_joined() {
    let (first, second) = (movement(0, 100, ""), movement(0, 800, ""));
    assert_says(&complaint(format!("t,x,y\n{first}{second}")), &["line 14", "starts again"]);
    let joined = read("s.csv", format!("t,x,y\n{first}\u{feff}t,x,y\n{second}")).unwrap();
    assert_eq!(titles(&joined), ["?/s", "?/s (line 15)"]);
}

#[test]
fn columns_and_orders_that_explain_nothing_change_nothing() {
    let clean = movement(0, 100, "");
    let expected = events(format!("t,x,y\n{clean}"));
    let extras = rows(|t, x| format!("{t},{},200,{},{}", 100 + x, t / 16 % 2, x / 20));
    assert_eq!(events(format!("t,x,y,frame,zone\n{extras}")), expected);
    let lines: Vec<_> = clean.lines().collect();
    let dealt: Vec<_> =
        lines.iter().step_by(2).chain(lines[1..].iter().step_by(2)).copied().collect();
    assert_eq!(events(format!("t,x,y\n{}", dealt.join("\n"))), expected);
}

#[test]
fn repeated_rows_give_the_clean_files_events() {
    // The clean file has a repeat of its own, which stays.
    let clean = movement(0, 100, "") + "176,148,200\n";
    let each: String = clean.lines().map(|row| format!("{row}\n").repeat(4)).collect();
    let resent = clean.lines().take(10).chain(clean.lines().skip(1)).collect::<Vec<_>>().join("\n");
    let expected = events(format!("t,x,y\n{clean}"));
    assert_eq!(expected.len(), 13);
    for rows in [each, clean.repeat(4), resent, format!("{clean}t,x,y\n{clean}")] {
        assert_eq!(events(format!("t,x,y\n{rows}")), expected, "{rows}");
    }
    let dropped = read("s.csv", format!("t,x,y\n{}", clean.repeat(2))).unwrap().dropped();
    assert_eq!(dropped.to_string(), "13 repeating another row");
}

#[test]
fn inspect_says_what_a_low_rate_costs() {
    let inspect = |step: i64| {
        let rows = rows(|t, x| format!("{},{x},0", t / 16 * step));
        read("s.csv", format!("t,x,y\n{rows}")).unwrap().inspect()
    };
    assert_eq!((inspect(50).rate, inspect(16).rate_cost), (Some(20.0), None));
    assert_says(&inspect(50).rate_cost.unwrap(), &["1 of 1 sessions", "weaker recognition"]);
}

#[test]
fn people_who_take_turns_are_not_merged_and_a_row_of_totals_is_nobody() {
    let rows = movement(0, 100, ",a") + &movement(5000, 100, ",b");
    assert_says(&complaint(format!("t,x,y,Player ID\n{rows}")), &["`Player ID`", "--user-column"]);
    let dataset = read("s.csv", format!("t,x,y,user\n{rows}62112,2930,4800,Total")).unwrap();
    assert_eq!(titles(&dataset), ["a/s", "b/s"]);
}
