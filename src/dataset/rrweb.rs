//! rrweb's events, as `@rrweb/types` 2.4 defines them: in a list, in an object's `events`, or one
//! on each line. They are streamed, because page snapshots make up most of such a file.

use std::fmt;
use std::io::{BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::Deserialize;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use super::draft::{Contents, Draft, Dropped, Row};
use super::error::{Cause, Fault};
use super::path::DataPath;
use super::table::{EPOCH_SECONDS, Format, Meaning};
use crate::event::Button;

// EventType
const INCREMENTAL_SNAPSHOT: u64 = 3;
const META: u64 = 4;
// IncrementalSource
const MOUSE_MOVE: u64 = 1;
const MOUSE_INTERACTION: u64 = 2;
const VIEWPORT_RESIZE: u64 = 4;
const DRAG: u64 = 12;
// MouseInteractions
const MOUSE_UP: u64 = 0;
const MOUSE_DOWN: u64 = 1;
const CLICK: u64 = 2;
// PointerTypes
const MOUSE: u64 = 0;

/// An event, or an object that wraps a list of them.
#[derive(Deserialize)]
struct Item {
    r#type: Option<u64>,
    timestamp: Option<f64>,
    data: Option<Data>,
    events: Option<Items>,
}

/// Other sources use some of these names for other things, hence the loose types.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Data {
    source: Option<u64>,
    positions: Vec<Position>,
    r#type: Value,
    pointer_type: Option<u64>,
    x: Option<f64>,
    y: Option<f64>,
    width: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Position {
    x: Option<f64>,
    y: Option<f64>,
    time_offset: f64,
}

/// What a run of events says about the mouse.
#[derive(Default)]
struct Items(Vec<Row>);

impl Items {
    fn add(&mut self, item: Item) -> Result<(), &'static str> {
        if let Some(Items(rows)) = item.events {
            self.0.extend(rows);
            return Ok(());
        }
        let (Some(kind), Some(time)) = (item.r#type, item.timestamp) else {
            return Err("an event has no `type` or no `timestamp`");
        };
        if EPOCH_SECONDS.contains(&time) {
            return Err("a `timestamp` is in seconds, where rrweb's are milliseconds");
        }
        let Data { source, positions, r#type, pointer_type, x, y, width } =
            item.data.unwrap_or_default();
        let (meaning, button) = (Meaning::Ignore, Button::Left);
        let row = Row { time: Some(time), meaning, button, x, y, width: None };
        match (kind, source) {
            // Each starts a new page or viewport, so the next position may lie anywhere.
            (META, _) | (INCREMENTAL_SNAPSHOT, Some(VIEWPORT_RESIZE)) => {
                self.0.push(Row { meaning: Meaning::Interrupt, width, ..row });
            }
            (INCREMENTAL_SNAPSHOT, Some(MOUSE_MOVE | DRAG)) => {
                self.0.extend(positions.into_iter().map(|Position { x, y, time_offset }| Row {
                    time: Some(time + time_offset),
                    meaning: Meaning::Move,
                    x,
                    y,
                    ..row
                }));
            }
            (INCREMENTAL_SNAPSHOT, Some(MOUSE_INTERACTION))
                if pointer_type.unwrap_or(MOUSE) == MOUSE =>
            {
                self.interaction(r#type.as_u64(), row);
            }
            _ => self.0.push(row),
        }
        Ok(())
    }

    fn interaction(&mut self, kind: Option<u64>, row: Row) {
        let meaning = match kind {
            Some(MOUSE_DOWN) => Meaning::Press,
            Some(MOUSE_UP) => Meaning::Release,
            Some(CLICK) => Meaning::Click,
            _ => Meaning::Ignore,
        };
        self.0.push(Row { meaning, ..row });
    }
}

impl<'de> Deserialize<'de> for Items {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for Items {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list of events, not packed")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(Items(rows)) = list.next_element()? {
            self.0.extend(rows);
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, object: A) -> Result<Self, A::Error> {
        self.add(Item::deserialize(MapAccessDeserializer::new(object))?)
            .map_err(de::Error::custom)?;
        Ok(self)
    }
}

pub(super) fn read_rrweb(bytes: impl Read, path: &DataPath) -> Result<Contents, Fault> {
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
    let mut draft = Draft::new(path.user(), path.session());
    for items in serde_json::Deserializer::from_reader(BufReader::new(text)).into_iter() {
        let Items(rows) = items.map_err(|error| Cause::corrupt("rrweb JSON", error))?;
        rows.into_iter().try_for_each(|row| draft.push(row))?;
    }
    Ok(Contents {
        format: Format::Rrweb,
        sessions: vec![draft.finish(1.0)?],
        stray: Dropped::default(),
    })
}
