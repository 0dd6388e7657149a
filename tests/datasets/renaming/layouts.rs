//! Simulated people's visits, as a table in each of the layouts that are read.

use cursorprint::dataset::{Population, simulate};
use cursorprint::event::{Button, Event, Kind};
use serde_json::{Map, Value};

const DAY_MS: i64 = 86_400_000;
const WIDTHS: [u32; 3] = [2048, 2560, 2304];

pub struct Visit {
    person: usize,
    number: usize,
    events: Vec<Event>,
}

/// Two visits each of three people, in which every second click is a right one. By the seed, each
/// visit's clock starts at zero, or they lie hours and days apart on one clock.
pub fn visits(seed: u64) -> Vec<Visit> {
    let sessions = simulate(&Population { people: 3, seconds: vec![6, 7], seed });
    let visit = |(place, session): (usize, cursorprint::event::Session)| {
        let (person, number, mut clicks) = (place / 2, place % 2, 0);
        let start_ms = 1_700_000_000_000 + number as i64 * DAY_MS + person as i64 * DAY_MS / 24;
        let shift_ms = if seed % 2 == 1 { start_ms } else { 0 } - session.events[0].time_ms;
        let change = |event: &Event| {
            clicks += usize::from(matches!(event.kind, Kind::Press(_)));
            let button = [Button::Left, Button::Right][clicks % 2];
            let kind = match event.kind {
                Kind::Press(_) => Kind::Press(button),
                Kind::Release(_) => Kind::Release(button),
                other => other,
            };
            Event { time_ms: event.time_ms + shift_ms, kind, ..*event }
        };
        let events = session.events.iter().filter(|it| it.kind.has_position()).map(change);
        Visit { person, number, events: events.collect() }
    };
    sessions.into_iter().enumerate().map(visit).collect()
}

pub struct Layout {
    pub file: &'static str,
    pub header: &'static str,
    /// What each column holds, by the names of [`cell`]. With `[]`, a row is a visit.
    cells: &'static str,
    /// Whether the file holds everybody, and not one person's one visit.
    is_study: bool,
    /// Whether its origin or its spelling follows from its columns' names.
    pub is_known_by_names: bool,
    /// A column that divides nothing, so that its loss leaves the events and changes a name.
    pub only_names: Option<&'static str>,
}

const fn study(header: &'static str, cells: &'static str) -> Layout {
    let (file, is_study) = ("s.csv", true);
    Layout { file, header, cells, is_study, is_known_by_names: false, only_names: None }
}

const fn visit(header: &'static str, cells: &'static str) -> Layout {
    Layout { is_study: false, ..study(header, cells) }
}

const fn tools(layout: Layout, only_names: Option<&'static str>) -> Layout {
    Layout { is_known_by_names: true, only_names, ..layout }
}

#[rustfmt::skip]
pub const LAYOUTS: [Layout; 18] = [
    visit("client timestamp,button,state,x,y", "ms,Button,State,x,y"),
    visit("client timestamp,button,state,x,y,width", "ms,Button,State,x,y,width"),
    visit("record timestamp,client timestamp,button,state,x,y", "s,s,Button,State,x,y"),
    visit("time,event,x,y,button,pressed", "s,click,x,y,Button.side,pressed"),
    visit("t,x,y,buttons", "ms,x,y,held"),
    visit("timestamp,type,clientX,clientY,button,pointerType", "ms,dom,x,y,0-2,device"),
    study("participant,trial,t_ms,x,y,event", "person,id,ms,x,y,dom"),
    study("session_id,timestamp,type,x,y,screen_width,screen_height", "id,ms,dom,x,y,width,height"),
    study("time,button,state,x,y,user,session", "ms,Button,State,x,y,person,number"),
    study("user,session_id,time,x,y", "person,id,ms,x,y"),
    study("subject,day,t,x,y", "person,number,ms,x,y"),
    Layout { file: "s.json", ..study("user,session,t,x,y,type", "person,number,ms,x,y,dom") },
    study("subject,t,x,y", "person,[]ms,[]x,[]y"),
    tools(study("subject_nr,mt_id,timestamps,xpos,ypos", "person,id,ms,cx,cy"), None),
    tools(study("subject_nr,count_trial,width,height,timestamps_a,xpos_a,ypos_a",
        "person,id,width,height,[]ms,[]cx,[]cy"), Some("count_trial")),
    tools(visit("participant,m.time,m.x,m.y,m.leftButton", "person,[]s,[]cx,[]cy,[]left"),
        Some("participant")),
    tools(visit("trial_index,mouse_tracking_data", "7,[]object"), Some("trial_index")),
    tools(Layout { file: "s.txt", ..visit("cursor,timestamp,xpos,ypos,event,xpath", "0,ms,x,y,dom,/") },
        None),
];

/// What a kind of column holds for an event, while a button is `held`.
fn cell(kind: &str, visit: &Visit, event: &Event, held: Option<Button>) -> String {
    let (way, button) = match event.kind {
        Kind::Press(button) => (1, 1 + button as usize),
        Kind::Release(button) => (2, 1 + button as usize),
        _ => (0, 0),
    };
    match kind {
        "ms" => event.time_ms.to_string(),
        "s" => format!("{:.3}", event.time_ms as f64 / 1e3),
        "x" => event.x.to_string(),
        "y" => event.y.to_string(),
        "cx" => (event.x - 960.0).to_string(),
        "cy" => (event.y - 540.0).to_string(),
        "State" => ["Move", "Pressed", "Released"][way].into(),
        "dom" => ["mousemove", "mousedown", "mouseup"][way].into(),
        "click" => ["move", "click", "click"][way].into(),
        "pressed" => ["", "True", "False"][way].into(),
        "Button" => ["NoButton", "Left", "Right"][button].into(),
        "Button.side" => ["", "Button.left", "Button.right"][button].into(),
        "0-2" => ["0", "0", "2"][button].into(),
        "held" => held.map_or(0, |it| 1 + it as u8).to_string(),
        "left" => u8::from(held.is_some()).to_string(),
        "device" => if event.time_ms % 2000 < 200 { "touch" } else { "mouse" }.into(),
        "person" => format!("p{}", visit.person),
        "number" => (visit.number + 1).to_string(),
        "id" => format!("v{}", 2 * visit.person + visit.number),
        "width" => WIDTHS[visit.person].to_string(),
        "height" => "1440".into(),
        "object" => format!(r#"{{""t"":{},""x"":{},""y"":{}}}"#, event.time_ms, event.x, event.y),
        constant => constant.into(),
    }
}

impl Layout {
    /// By the seed, the rows come visit by visit, or in the order of their times.
    pub fn rows(&self, visits: &[Visit], seed: u64) -> Vec<Vec<String>> {
        let (kinds, mut rows): (Vec<_>, Vec<_>) = (self.cells.split(',').collect(), Vec::new());
        for visit in &visits[..if self.is_study { visits.len() } else { 1 }] {
            let mut held = None;
            let row = |event: &Event| {
                match event.kind {
                    Kind::Press(button) => held = Some(button),
                    Kind::Release(_) => held = None,
                    _ => {}
                }
                let cell = |kind: &&str| cell(kind.trim_start_matches("[]"), visit, event, held);
                (event.time_ms, kinds.iter().map(cell).collect::<Vec<_>>())
            };
            let own: Vec<_> = visit.events.iter().map(row).collect();
            let list = |at: usize| own.iter().map(|row| &*row.1[at]).collect::<Vec<_>>().join(",");
            let gathered = |(at, kind): (usize, &&str)| match kind.starts_with("[]") {
                true => format!("\"[{}]\"", list(at)),
                false => own[0].1[at].clone(),
            };
            match self.cells.contains("[]") {
                true => rows.push((0, kinds.iter().enumerate().map(gathered).collect())),
                false => rows.extend(own),
            }
        }
        if seed >= 2 {
            rows.sort_by_key(|row| row.0);
        }
        rows.into_iter().map(|row| row.1).collect()
    }

    pub fn write(&self, names: &[String], rows: &[Vec<String>]) -> Vec<u8> {
        if self.file.ends_with(".json") {
            let object = |row: &Vec<String>| -> Map<_, _> {
                names.iter().cloned().zip(row.iter().cloned().map(Value::from)).collect()
            };
            return serde_json::to_vec(&rows.iter().map(object).collect::<Vec<_>>()).unwrap();
        }
        let separator = if self.file.ends_with(".txt") { " " } else { "," };
        let lines = [names].into_iter().chain(rows.iter().map(Vec::as_slice));
        lines.map(|cells| cells.join(separator) + "\n").collect::<String>().into_bytes()
    }
}
