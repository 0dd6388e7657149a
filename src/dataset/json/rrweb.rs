//! rrweb's events, as `@rrweb/record` 2.4 writes them, and as PostHog exports them.

use std::collections::{BTreeMap, HashSet};

use serde::Deserialize;
use serde_json::value::RawValue;

use super::frames::Frames;
use super::records::{Record, WINDOW, parse};
use crate::dataset::draft::{Contents, Draft, Entry};
use crate::dataset::error::{Cause, Result, check_counts};
use crate::dataset::mapping::{Mapping, Meaning, TimeUnit};
use crate::dataset::names::shorten;
use crate::dataset::path::DataPath;
use crate::dataset::reading::{DropReason, Dropped, Format, Reading};
use crate::dataset::table::{EPOCH_SECONDS, Object};

// EventType
const FULL_SNAPSHOT: u64 = 2;
const INCREMENTAL_SNAPSHOT: u64 = 3;
const META: u64 = 4;
// IncrementalSource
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
    let Ok(object) = parse::<Object>(record.json) else { return false };
    let has = |key: &str| object.contains_key(key);
    let is_numbered = object.get("type").is_some_and(|kind| parse::<u64>(kind).is_ok());
    let is_bare = has("data") || object.len() <= 3;
    let data = object.get("data").and_then(|data| parse::<Object>(data).ok());
    let has_its_data = data.is_some_and(|it| it.contains_key("source") || it.contains_key("href"));
    (is_numbered && is_bare || has_its_data) && has("timestamp") && !has("x")
}

/// Each tab is a session of its own.
pub(super) fn read(records: &[Record], path: &DataPath, mapping: &Mapping) -> Result<Contents> {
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
        check_counts(0, tabs.len())?;
    }
    let is_alone = tabs.len() == 1;
    let finish = |(id, tab): (String, Tab)| {
        let name = if is_alone { path.session() } else { format!("{}/{id}", path.session()) };
        tab.finish(path.user(), name)
    };
    let drafts = tabs.into_iter().map(finish).collect::<Result<_, _>>()?;
    let format = if records[0].in_export { Format::PostHog } else { Format::Rrweb };
    let reading = Reading { format, time_unit: TimeUnit::Ms.to_string(), ..Reading::default() };
    Ok(Contents::new(reading, drafts, TimeUnit::Ms, mapping)?)
}

#[derive(Default)]
struct Tab {
    frames: Frames,
    dropped: Dropped,
    /// Each row, and where its target is known, the iframe that holds it, if any.
    rows: Vec<(Entry, Option<Option<i64>>)>,
}

impl Tab {
    /// The path is broken wherever the pointer passes from one document to another.
    fn finish(mut self, user: Option<String>, name: String) -> Result<Draft, Cause> {
        let mut draft = Draft { user, name, dropped: self.dropped, ..Draft::default() };
        // Moves are sent in batches, and so come after clicks that they preceded.
        self.rows.sort_by(|a, b| a.0.time.total_cmp(&b.0.time));
        let mut last = None;
        for (row, frame) in self.rows {
            if frame.is_some_and(|frame| last.replace(frame).is_some_and(|last| last != frame)) {
                draft.push(Entry { meaning: Meaning::Interrupt, ..row })?;
            }
            draft.push(row)?;
        }
        Ok(draft)
    }

    fn add(&mut self, event: &Object, line: u64) -> Result<(), Cause> {
        let invalid = |reason| Cause::corrupt("rrweb", reason);
        let kind = event.get("type").and_then(|json| parse::<u64>(json).ok());
        let kind = kind.ok_or_else(|| invalid("an event has no whole number as its `type`"))?;
        // A site's own events and its plugins' may be timed in any way.
        if !matches!(kind, FULL_SNAPSHOT | INCREMENTAL_SNAPSHOT | META) {
            return self.push(Entry::new(Meaning::Ignore, line, [None; 4]), None);
        }
        let time = event.get("timestamp").and_then(|json| parse::<f64>(json).ok());
        let time = time.ok_or_else(|| invalid("an event has no number as its `timestamp`"))?;
        if EPOCH_SECONDS.contains(&time) || time >= 1e13 {
            return Err(invalid("a `timestamp` is in seconds or another unit, not milliseconds"));
        }
        let data = event.get("data").filter(|json| json.get().starts_with('{'));
        let data: Data = data.map_or(Ok(Data::default()), |json| parse(json))?;
        let (meaning, width) = match (kind, data.source) {
            // Each starts a new page or viewport, so the next position may lie anywhere.
            (META, _) | (INCREMENTAL_SNAPSHOT, Some(VIEWPORT_RESIZE)) => {
                (Meaning::Interrupt, data.width)
            }
            (INCREMENTAL_SNAPSHOT, Some(source @ (MOUSE_MOVE | TOUCH_MOVE | DRAG))) => {
                return data.positions.iter().try_for_each(|at| self.moved(source, at, time, line));
            }
            (INCREMENTAL_SNAPSHOT, Some(MOUSE_INTERACTION)) => (interaction(&data), None),
            _ => (Meaning::Ignore, None),
        };
        data.node.iter().for_each(|page| self.frames.reset(page));
        data.adds.iter().for_each(|adds| self.frames.add(adds));
        self.push(Entry::new(meaning, line, [Some(time), data.x, data.y, width]), data.id)
    }

    fn moved(&mut self, source: u64, at: &Position, sent: f64, line: u64) -> Result<(), Cause> {
        let meaning = match source {
            MOUSE_MOVE => Meaning::Move,
            TOUCH_MOVE => Meaning::Touch,
            // The browser sends these on a timer of its own, and the last one from (0, 0).
            _ => {
                self.dropped.add(DropReason::NativeDrag, 1);
                Meaning::Interrupt
            }
        };
        self.push(Entry::new(meaning, line, [Some(sent + at.time_offset), at.x, at.y, None]), at.id)
    }

    /// A target that rrweb does not know has a negative id.
    fn push(&mut self, row: Entry, target: Option<i64>) -> Result<(), Cause> {
        let target = target.filter(|&node| node >= 0 && row.has_position());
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
