//! Each format, from a small sample.

use std::fs;
use std::num::NonZeroU16;

use cursorprint::dataset::{DropReason, Format, Mapping, Meaning, TimeUnit};
use cursorprint::event::Button::{Left, Middle, Right};
use cursorprint::event::Event;
use cursorprint::event::Kind::{Interrupt, Move, Press, Release};

use crate::support::{assert_says, complaint, events, input, read, read_with, titles};

fn wide(width: u16, event: Event) -> Event {
    Event { width: NonZeroU16::new(width), ..event }
}

#[test]
fn sapimouse_keeps_its_buttons() {
    let rows = "5,Right,Pressed,1,2\n20,Right,Drag,3,4\n40,Other,Released,3,4";
    assert_eq!(
        events(format!("client timestamp,button,state,x,y\n{rows}")),
        [
            Event::new(5, Press(Right), 1.0, 2.0),
            Event::new(20, Move, 3.0, 4.0),
            Event::new(40, Release(Middle), 3.0, 4.0)
        ]
    );
}

#[test]
fn balabit_is_in_seconds_and_its_sentinels_are_counted() {
    let dataset = read("session_1", fs::read(input("sentinel.csv")).unwrap()).unwrap();
    let times: Vec<_> = dataset.sessions[0].events.iter().map(|event| event.time_ms).collect();
    assert_eq!(times, [0, 200, 300]);
    let inspection = dataset.inspect();
    assert_eq!(inspection.formats, [Format::Balabit]);
    let dropped: Vec<_> = inspection.dropped.iter().collect();
    assert_eq!(dropped, [(1, DropReason::NoPosition), (1, DropReason::Scroll)]);
}

#[test]
fn an_adserp_scroll_breaks_the_path() {
    let rows = "p1,t1,10,5,6,mousemove\np1,t1,20,0,300,scroll\np1,t1,30,5,306,click";
    let dataset = read("cursor.csv", format!("participant,trial,t_ms,x,y,event\n{rows}")).unwrap();
    assert_eq!(titles(&dataset), ["p1/t1"]);
    assert_eq!(
        dataset.sessions[0].events,
        [
            Event::new(10, Move, 5.0, 6.0),
            Event::marker(20, Interrupt),
            Event::new(30, Press(Left), 5.0, 306.0)
        ]
    );
    let inspection = dataset.inspect();
    assert_eq!((inspection.events, inspection.dropped.count(DropReason::Scroll)), (2, 1));
}

#[test]
fn a_click_is_no_second_press() {
    let csv = "t,x,y,event\n0,1,1,mousedown\n90,1,1,mouseup\n90,1,1,click\n99,a,,keydown";
    let dataset = read("s.csv", csv).unwrap();
    let kinds: Vec<_> = dataset.sessions[0].events.iter().map(|event| event.kind).collect();
    assert_eq!(kinds, [Press(Left), Release(Left)]);
    assert_eq!(dataset.inspect().dropped.to_string(), "1 repeating a press, 1 not about the mouse");
}

#[test]
fn rrweb_gives_the_mouse_alone_at_its_true_times() {
    let json = fs::read_to_string(input("rrweb.json")).unwrap();
    let at = |ms: i64| 1_740_751_200_000 + ms;
    let expected = [
        wide(1200, Event::marker(at(0), Interrupt)),
        wide(1200, Event::new(at(400), Move, 10.0, 20.0)),
        wide(1200, Event::new(at(450), Move, 40.0, 60.0)),
        wide(1200, Event::new(at(480), Press(Left), 40.0, 60.0)),
        wide(1200, Event::new(at(570), Release(Left), 40.0, 60.0)),
        wide(900, Event::marker(at(800), Interrupt)),
        wide(900, Event::marker(at(900), Interrupt)),
    ];
    let lines = json.trim().trim_matches(['[', ']']).replace("},\n", "}\n");
    for text in [json.clone(), format!("\u{feff}{{\"id\": 7, \"events\": {json}}}"), lines] {
        let dataset = read("visit.json", text).unwrap();
        assert_eq!(dataset.sessions[0].events, expected);
        assert_eq!(dataset.inspect().dropped.total(), 6);
    }
}

#[test]
fn a_mousetrap_row_is_a_trial_measured_from_the_centre() {
    let header = "subject_nr,count_trial,width,height,timestamps_a,xpos_a,ypos_a";
    let row = r#"3,0,1000,800,"[0.0, 10.0]","[0.0, -30.0]","[400.0, 360.0]""#;
    let dataset = read("log.csv", format!("{header}\n{row}\n{row}\n")).unwrap();
    assert_eq!(titles(&dataset), ["3/0", "3/0 (line 3)"]);
    let expected = [Event::new(0, Move, 500.0, 800.0), Event::new(10, Move, 470.0, 760.0)];
    assert_eq!(dataset.sessions[0].events, expected.map(|event| wide(1000, event)));
    assert_says(
        &complaint(format!("{header}\n{}", row.replace(", 360.0", ""))),
        &["line 2", "as many"],
    );
}

#[test]
fn mousetrap_samples_may_each_have_a_column() {
    let csv = "timestamps_1,timestamps_2,timestamps_3,xpos_1,xpos_2,xpos_3,ypos_1,ypos_2,ypos_3\n\
               0,10,NA,0,5,NA,0,-5,NA";
    assert_eq!(
        events(csv),
        [Event::new(0, Move, 960.0, 540.0), Event::new(10, Move, 965.0, 535.0)]
    );
}

#[test]
fn any_table_is_read_through_a_mapping() {
    let csv = b"My study\nwho,when,left,top,code\nann,1000000,5,6,m\nann,1016000,7,8,L\n";
    let error = read("log.csv", csv).unwrap_err();
    let names: Vec<_> = error.questions()[0].columns.iter().map(|it| &it.name).collect();
    assert_eq!(names, ["who", "when", "left", "top", "code"]);
    assert_says(&error.to_string(), &["log.csv", "`when`", "--time-column"]);

    let json = r#"{"user": "who", "time": "WHEN", "x": "left", "y": "top", "event": "code"}"#;
    let mut mapping: Mapping = serde_json::from_str(json).unwrap();
    let attempt = |mapping: &Mapping| read_with(mapping.clone(), &[("log.csv", csv)]);
    assert_says(&attempt(&mapping).unwrap_err().to_string(), &["line 3", "`m`", "--event-word"]);
    mapping.words = [("m".into(), Meaning::Move), ("l".into(), Meaning::Click)].into();
    assert_says(&attempt(&mapping).unwrap_err().to_string(), &["`when`", "16000", "--time-unit"]);
    mapping.unit = Some(TimeUnit::Us);

    let dataset = attempt(&mapping).unwrap();
    assert_eq!(titles(&dataset), ["ann/log"]);
    let expected = [Event::new(1000, Move, 5.0, 6.0), Event::new(1016, Press(Left), 7.0, 8.0)];
    assert_eq!(dataset.sessions[0].events, expected);
}
