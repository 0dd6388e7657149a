//! rrweb's events, as `@rrweb/record` 2.4 writes them, and as PostHog exports them.

use std::collections::{BTreeMap, HashSet};

use serde::Deserialize;
use serde_json::value::RawValue;

use super::frames::Frames;
use super::records::{Object, Record, WINDOW, parse};
use crate::dataset::checks;
use crate::dataset::draft::{Contents, Draft, Row};
use crate::dataset::dropped::{DropReason, Dropped};
use crate::dataset::error::{Cause, Fault, shorten};
use crate::dataset::format::Format;
use crate::dataset::mapping::{Mapping, Meaning, TimeUnit};
use crate::dataset::path::DataPath;
use crate::dataset::table::EPOCH_SECONDS;

// EventType
const FULL_SNAPSHOT: u64 = 2;
const INCREMENTAL_SNAPSHOT: u64 = 3;
const META: u64 = 4;
// IncrementalSource
const MUTATION: u64 = 0;
const MOUSE_MOVE: u64 = 1;
const MOUSE_INTERACTION: u64 = 2;
const VIEWPORT_RESIZE: u64 = 4;
const TOUCH_MOVE: u64 = 6;
const DRAG: u64 = 12;
// MouseInteractions
const MOUSE_UP: u64 = 0;
const MOUSE_DOWN: u64 = 1;
const CLICK: u64 = 2;
const CONTEXT_MENU: u64 = 3;
const TOUCH_START: u64 = 7;
const TOUCH_CANCEL: u64 = 10;
// PointerTypes
const PEN: u64 = 1;
const TOUCH: u64 = 2;

/// The keys, of an event or of what wraps it, that tell one recording from another.
const STREAMS: [&str; 6] = ["sessionId", "session_id", WINDOW, "window_id", "tabId", "tab_id"];

/// Other sources use `type` for other things, hence its looseness.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Data<'a> {
    source: Option<u64>,
    positions: Vec<Position>,
    r#type: serde_json::Value,
    pointer_type: Option<u64>,
    id: Option<i64>,
    x: Option<f64>,
    y: Option<f64>,
    width: Option<f64>,
    #[serde(borrow)]
    node: Option<&'a RawValue>,
    #[serde(borrow)]
    adds: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Position {
    x: Option<f64>,
    y: Option<f64>,
    id: Option<i64>,
    time_offset: f64,
}

pub(super) fn is_event(record: &Record) -> bool {
    parse::<Object>(record.json).is_ok_and(|object| {
        let is_numbered = object.get("type").is_some_and(|kind| parse::<u64>(kind).is_ok());
        let is_bare = object.contains_key("data") || object.len() <= 3;
        let data = object.get("data").and_then(|data| parse::<Object>(data).ok());
        let has_its_data =
            data.is_some_and(|it| it.contains_key("source") || it.contains_key("href"));
        (is_numbered && is_bare || has_its_data)
            && object.contains_key("timestamp")
            && !object.contains_key("x")
    })
}

/// Each tab is a session of its own.
pub(super) fn read(
    records: &[Record],
    path: &DataPath,
    mapping: &Mapping,
) -> Result<Contents, Fault> {
    let mut seen = HashSet::new();
    let mut tabs = BTreeMap::<String, Tab>::new();
    for (row, record) in (1..).zip(records) {
        let event: Object = parse(record.json)?;
        let ids = STREAMS.iter().filter_map(|&key| {
            let own = event.get(key).map(|json| json.get());
            Some(shorten(own.or(record.context.get(key))?.trim_matches('"'), 80))
        });
        let id = ids.collect::<Vec<_>>().join("/");
        let tab = tabs.entry(id.clone()).or_default();
        // A batch whose upload is retried comes twice.
        if !seen.insert((id, record.json.get())) {
            tab.dropped.add(DropReason::Repeated, 1);
            continue;
        }
        tab.add(&event, row).map_err(|cause| cause.on_line(row))?;
        checks::counts(0, tabs.len())?;
    }
    let is_alone = tabs.len() == 1;
    let finish = |(id, tab): (String, Tab)| {
        let name = if is_alone { path.session() } else { format!("{}/{id}", path.session()) };
        tab.finish(path.user(), name)
    };
    let drafts = tabs.into_iter().map(finish).collect::<Result<_, _>>()?;
    let format = if records[0].in_export { Format::PostHog } else { Format::Rrweb };
    Ok(Contents::new(format, drafts, TimeUnit::Ms, mapping)?)
}

#[derive(Default)]
struct Tab {
    frames: Frames,
    dropped: Dropped,
    /// Each row, and where its target is known, the iframe that holds it, if any.
    rows: Vec<(Row, Option<Option<i64>>)>,
}

impl Tab {
    /// The path is broken wherever the pointer passes from one document to another.
    fn finish(mut self, user: Option<String>, name: String) -> Result<Draft, Cause> {
        let mut draft = Draft { dropped: self.dropped, ..Draft::new(user, name) };
        // Moves are sent in batches, and so come after clicks that they preceded.
        self.rows.sort_by(|a, b| a.0.time.unwrap_or(0.0).total_cmp(&b.0.time.unwrap_or(0.0)));
        let mut last = None;
        for (row, frame) in self.rows {
            if frame.is_some_and(|frame| last.replace(frame).is_some_and(|last| last != frame)) {
                draft.push(Row { meaning: Meaning::Interrupt, ..row })?;
            }
            draft.push(row)?;
        }
        Ok(draft)
    }

    fn add(&mut self, event: &Object, line: u64) -> Result<(), Cause> {
        let invalid = |reason| Cause::corrupt("rrweb", reason);
        let (Some(kind), Some(time)) = (event.get("type"), event.get("timestamp")) else {
            return Err(invalid("an event has no `type` or no `timestamp`"));
        };
        let (Ok(kind), Ok(time)) = (parse::<u64>(kind), parse::<f64>(time)) else {
            return Err(invalid(
                "an event's `type` is not a whole number, or its `timestamp` no number",
            ));
        };
        if EPOCH_SECONDS.contains(&time) || time >= 1e13 {
            return Err(invalid(
                "a `timestamp` is in seconds or another unit, not in milliseconds",
            ));
        }
        let is_read = matches!(kind, FULL_SNAPSHOT | INCREMENTAL_SNAPSHOT | META);
        let data = event.get("data").filter(|json| is_read && json.get().starts_with('{'));
        let data: Data = data.map_or(Ok(Data::default()), |json| parse(json))?;
        let Data { x, y, width, .. } = data;
        let meaning = Meaning::Ignore;
        let row = Row { time: Some(time), meaning, button: None, x, y, width: None, line };
        match (kind, data.source) {
            // Each starts a new page or viewport, so the next position may lie anywhere.
            (META, _) | (INCREMENTAL_SNAPSHOT, Some(VIEWPORT_RESIZE)) => {
                return self.push(Row { meaning: Meaning::Interrupt, width, ..row }, None);
            }
            (INCREMENTAL_SNAPSHOT, Some(source @ (MOUSE_MOVE | TOUCH_MOVE | DRAG))) => {
                return data.positions.into_iter().try_for_each(|at| self.moved(source, at, row));
            }
            (INCREMENTAL_SNAPSHOT, Some(MOUSE_INTERACTION)) => {
                return self.push(Row { meaning: interaction(&data), ..row }, data.id);
            }
            (INCREMENTAL_SNAPSHOT, Some(MUTATION)) => {
                data.adds.iter().for_each(|adds| self.frames.add(adds))
            }
            (FULL_SNAPSHOT, _) => data.node.iter().for_each(|page| self.frames.reset(page)),
            _ => {}
        }
        self.push(row, None)
    }

    fn moved(&mut self, source: u64, at: Position, batch: Row) -> Result<(), Cause> {
        let meaning = match source {
            MOUSE_MOVE => Meaning::Move,
            TOUCH_MOVE => Meaning::Touch,
            // The browser sends these on a timer of its own, and the last one from (0, 0).
            _ => {
                self.dropped.add(DropReason::NativeDrag, 1);
                Meaning::Interrupt
            }
        };
        let time = batch.time.map(|time| time + at.time_offset);
        self.push(Row { time, meaning, x: at.x, y: at.y, ..batch }, at.id)
    }

    /// A target that rrweb does not know has a negative id.
    fn push(&mut self, row: Row, target: Option<i64>) -> Result<(), Cause> {
        let target = target.filter(|&node| node >= 0 && row.meaning.has_position());
        self.rows.try_reserve(1).map_err(|_| Cause::OutOfMemory)?;
        self.rows.push((row, target.map(|node| self.frames.of(node))));
        Ok(())
    }
}

fn interaction(data: &Data) -> Meaning {
    match (data.r#type.as_u64(), data.pointer_type) {
        (Some(TOUCH_START..=TOUCH_CANCEL), _) | (_, Some(TOUCH)) => Meaning::Touch,
        (_, Some(PEN)) => Meaning::Pen,
        (Some(MOUSE_DOWN), _) => Meaning::Press,
        (Some(MOUSE_UP), _) => Meaning::Release,
        (Some(CLICK), _) => Meaning::Click,
        (Some(CONTEXT_MENU), _) => Meaning::Menu,
        _ => Meaning::Ignore,
    }
}
