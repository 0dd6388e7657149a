//! rrweb, PostHog, and rows as JSON.

use std::fs;

use cursorprint::dataset::{Dataset, Format};
use cursorprint::event::Button::{Left, Right};
use cursorprint::event::Kind::{Interrupt, Move, Press, Release};
use serde_json::{Value, json};

use crate::support::{assert_refused, events, input, other_kinds, read, rows, titles};

fn event(time: i64, data: Value) -> Value {
    json!({"type": 3, "timestamp": time, "data": data})
}

fn moved(time: i64, node: i64) -> Value {
    let position = json!({"x": time, "y": 9, "id": node, "timeOffset": 0});
    event(time, json!({"source": 1, "positions": [position]}))
}

fn interaction(time: i64, kind: u8) -> Value {
    event(time, json!({"source": 2, "type": kind, "id": 5, "x": 9, "y": 9}))
}

fn replay(events: Value) -> Dataset {
    read("s.json", events.to_string()).unwrap()
}

#[test]
fn rrweb_gives_the_mouse_alone_at_its_true_times() {
    let json = fs::read_to_string(input("rrweb.json")).unwrap();
    let expected = [
        (0, Interrupt, 0.0, 0.0, 1200),
        (400, Move, 10.0, 20.0, 1200),
        (450, Move, 40.0, 60.0, 1200),
        (480, Press(Left), 40.0, 60.0, 1200),
        (570, Release(Left), 40.0, 60.0, 1200),
        (800, Interrupt, 0.0, 0.0, 900),
        (900, Interrupt, 0.0, 0.0, 900),
    ];
    let lines = json.trim().trim_matches(['[', ']']).replace("},\n", "}\n");
    for text in [json.clone(), format!("\u{feff}{{\"id\": 7, \"events\": {json}}}"), lines] {
        let dataset = read("visit.json", text).unwrap();
        let found = dataset.sessions[0].events.iter().map(|it| {
            (it.time_ms - 1_740_751_200_000, it.kind, it.x, it.y, it.width.unwrap().get())
        });
        assert_eq!((found.collect(), dataset.dropped().total()), (expected.to_vec(), 6));
    }
}

#[test]
fn a_press_that_opens_the_menu_is_the_right_buttons() {
    let [up, down, click, menu] = [0, 1, 2, 3];
    let kinds = |steps: &[u8]| {
        let events = steps.iter().zip(0..).map(|(&it, at)| interaction(at * 50, it));
        other_kinds(&replay(events.collect()))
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
    let export = |data| json!({"version": "2023-04-28", "data": data}).to_string();
    for text in [
        export(json!({"id": "r", "snapshots": [a, b, b]})),
        export(json!({"snapshotsByWindowId": by_window})),
        format!("{}\r\n{}", json!(["a", moved(0, 5)]), json!(["b", moved(9, 5)])),
    ] {
        let dataset = read("s.jsonl", text).unwrap();
        assert_eq!(titles(&dataset), ["?/s/a", "?/s/b"]);
        assert_eq!((dataset.inspect().formats[0], dataset.inspect().events), (Format::PostHog, 2));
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
    let visit = |json| read("visit.json", json);
    assert_refused(visit(r#"{"name": "x"}"#), &["visit.json", "keys `name`", "jsPsych", "rrweb"]);
    assert_refused(visit("[[1, 2, 3]]"), &["bare values", "PostHog"]);
    assert_refused(visit(r#"["x\u009c"]"#), &["packed"]);
    assert_refused(visit(r#"[{"type": 4, "timestamp": 1740751200}]"#), &["in seconds"]);
}

#[test]
fn a_sites_own_event_may_be_timed_in_any_way() {
    let note = |time: Value| json!({"type": 5, "timestamp": time, "data": {"tag": "note"}});
    let notes = [note(json!(1_740_751_200)), note(json!("noon"))];
    let dataset = replay(json!([notes, moved(0, 5), moved(16, 5)]));
    assert_eq!(dataset.sessions[0].duration_ms(), 16);
    assert_eq!(dataset.dropped().to_string(), "2 not about the mouse");
}
