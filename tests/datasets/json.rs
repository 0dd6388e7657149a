//! rrweb, PostHog, and rows as JSON.

use cursorprint::dataset::{Dataset, Format};
use cursorprint::event::Button::{Left, Right};
use cursorprint::event::Kind::{Interrupt, Move, Press, Release};
use serde_json::{Value, json};

use crate::support::{assert_says, events, other_kinds, read, rows, titles};

fn event(time: i64, data: Value) -> Value {
    json!({"type": 3, "timestamp": time, "data": data})
}

fn moved(time: i64, node: i64) -> Value {
    event(
        time,
        json!({"source": 1, "positions": [{"x": time, "y": 9, "id": node, "timeOffset": 0}]}),
    )
}

fn interaction(time: i64, kind: u8) -> Value {
    event(time, json!({"source": 2, "type": kind, "id": 5, "x": 9, "y": 9}))
}

fn replay(events: Value) -> Dataset {
    read("s.json", events.to_string()).unwrap()
}

#[test]
fn a_press_that_opens_the_menu_is_the_right_buttons() {
    let [up, down, click, menu] = [0, 1, 2, 3];
    let kinds = |steps: &[u8]| {
        other_kinds(&replay(
            steps.iter().zip(0..).map(|(&it, at)| interaction(at * 50, it)).collect(),
        ))
    };
    assert_eq!(kinds(&[down, up, menu]), [Press(Right), Release(Right)]);
    assert_eq!(kinds(&[down, menu, up]), [Press(Right), Release(Right)]);
    assert_eq!(kinds(&[down, menu, down, up]), [Press(Right), Press(Left), Release(Left)]);
    assert_eq!(kinds(&[down, up, click, menu]), [Press(Left), Release(Left)]);
}

#[test]
fn what_a_tap_or_a_pen_makes_up_is_not_the_mouse() {
    let pen = event(5100, json!({"source": 2, "type": 1, "x": 1, "y": 1, "pointerType": 1}));
    let tap = [interaction(2000, 7), interaction(2080, 9), moved(2081, 5), interaction(2082, 2)];
    let dataset = replay(json!([moved(0, 5), interaction(50, 1), tap, moved(5000, 5), pen]));
    assert_eq!(dataset.sessions[0].events.len(), 2);
    assert_eq!(dataset.dropped().to_string(), "6 from a touch or a pen");
}

#[test]
fn no_step_leads_into_an_iframe_or_out_of_it() {
    let document =
        json!({"type": 0, "id": 20, "childNodes": [{"type": 2, "id": 21, "rootId": 20}]});
    let add = |node| event(0, json!({"source": 0, "adds": [{"parentId": 7, "node": node}]}));
    let added = [add(document), add(json!({"type": 2, "id": 22, "rootId": 20}))];
    let path = [moved(50, 5), moved(100, 21), moved(150, 22), moved(200, 6)];
    let dataset = replay(json!([added, path]));
    let kinds: Vec<_> = dataset.sessions[0].events.iter().map(|event| event.kind).collect();
    assert_eq!(kinds, [Move, Interrupt, Move, Move, Interrupt, Move]);
}

#[test]
fn a_page_of_any_depth_is_passed_over() {
    let page = r#"{"type": 2, "id": 2, "childNodes": ["#.repeat(2000) + &"]}".repeat(2000);
    let text =
        format!(r#"[{{"type": 2, "timestamp": 0, "data": {{"node": {page}}}}}, {}]"#, moved(5, 2));
    assert_eq!(read("s.json", text).unwrap().sessions[0].events.len(), 1);
}

#[test]
fn posthogs_exports_keep_their_tabs_apart() {
    let in_tab = |mut event: Value, tab: &str| {
        event["windowId"] = tab.into();
        event
    };
    let [a, b] = [in_tab(moved(0, 5), "a"), in_tab(moved(9, 5), "b")];
    let by_window = json!({"a": [moved(0, 5)], "b": [moved(9, 5)]});
    for data in
        [json!({"id": "r", "snapshots": [a, b, b]}), json!({"snapshotsByWindowId": by_window})]
    {
        let dataset = replay(json!({"version": "2023-04-28", "data": data}));
        assert_eq!(titles(&dataset), ["?/s/a", "?/s/b"]);
        assert_eq!(
            (dataset.inspect().formats, dataset.inspect().events),
            (vec![Format::PostHog], 2)
        );
    }
}

#[test]
fn rows_are_read_as_the_same_table_in_csv() {
    let expected = events(format!("t,x,y\n{}", rows(|t, x| format!("{t},{x}.125,700"))));
    let lines =
        rows(|t, x| format!(r#"{{"time": {t}, "x": {x}.125, "y": "700", "type": "move"}}"#));
    let list = format!("[{}]", lines.trim().replace('\n', ","));
    for text in [&lines, &list, &format!(r#"{{"data": {list}}}"#)] {
        assert_eq!(read("s.json", text).unwrap().sessions[0].events, expected);
    }
    let people =
        format!(r#"[{{"user": "a", "events": {list}}}, {{"user": "b", "events": {list}}}]"#);
    assert_eq!(titles(&read("s.json", people).unwrap()), ["a/s", "b/s"]);
}

#[test]
fn other_json_says_what_was_found_and_what_is_read() {
    let error = |json| read("visit.json", json).unwrap_err().to_string();
    assert_says(&error(r#"{"name": "x"}"#), &["visit.json", "keys `name`", "jsPsych", "rrweb"]);
    assert_says(&error("[[1, 2, 3]]"), &["bare values", "PostHog"]);
    assert_says(&error(r#"["x\u009c"]"#), &["packed"]);
    assert_says(&error(r#"[{"type": 4, "timestamp": 1740751200}]"#), &["in seconds"]);
}

#[test]
fn posthogs_stored_lines_name_their_windows() {
    let lines = [json!(["a", moved(0, 5)]), json!(["b", moved(9, 5)]), json!(["a", moved(16, 5)])];
    let dataset = read("s.jsonl", lines.map(|line| line.to_string()).join("\r\n")).unwrap();
    assert_eq!(titles(&dataset), ["?/s/a", "?/s/b"]);
    assert_eq!((dataset.inspect().formats, dataset.inspect().events), (vec![Format::PostHog], 3));
}

#[test]
fn a_sites_own_event_may_be_timed_in_any_way() {
    let note = |time: Value| json!({"type": 5, "timestamp": time, "data": {"tag": "note"}});
    let notes = [note(json!(1_740_751_200)), note(json!("noon"))];
    let dataset = replay(json!([notes, moved(0, 5), moved(16, 5)]));
    assert_eq!(dataset.sessions[0].duration_ms(), 16);
    assert_eq!(dataset.dropped().to_string(), "2 not about the mouse");
}
