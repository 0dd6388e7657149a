//! The objects that a JSON file lists: at its top, one on each line, or inside a wrapper. Their
//! values stay unparsed, because page snapshots make up most of a replay, and nest without limit.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::rc::Rc;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::dataset::error::Cause;
use crate::dataset::table::Object;

/// The keys under which a list of records is found.
const WRAPPERS: [&str; 7] = ["events", "snapshots", "trials", "rows", "records", "samples", "data"];
/// PostHog's first export format: an object with a list for each window.
const BY_WINDOW: &str = "snapshotsByWindowId";
pub(super) const WINDOW: &str = "windowId";

const DEEPEST: usize = 6;
/// The most values of a wrapper that its records take on.
const INHERITED: usize = 32;

pub(super) struct Record<'a> {
    pub json: &'a RawValue,
    pub context: Rc<Context<'a>>,
    /// Whether PostHog's export wraps it.
    pub in_export: bool,
}

/// The plain values beside the lists that hold a record, such as whose it is, as JSON.
#[derive(Default)]
pub(super) struct Context<'a> {
    values: BTreeMap<String, Cow<'a, str>>,
    outer: Option<Rc<Self>>,
}

impl Context<'_> {
    pub fn get(&self, key: &str) -> Option<&str> {
        self.values.get(key).map(|json| &**json).or_else(|| self.outer.as_ref()?.get(key))
    }

    pub fn keys(&self) -> impl Iterator<Item = &String> {
        std::iter::successors(Some(self), |it| it.outer.as_deref()).flat_map(|it| it.values.keys())
    }
}

pub(super) fn parse<'a, T: Deserialize<'a>>(json: &'a RawValue) -> Result<T, Cause> {
    serde_json::from_str(json.get()).map_err(|error| {
        // The position would be that within the part.
        let reason = error.to_string();
        Cause::corrupt("JSON", reason.rsplit_once(" at line").map_or(&*reason, |(why, _)| why))
    })
}

pub(super) fn find(text: &str) -> Result<Vec<Record<'_>>, Cause> {
    let mut records = Vec::new();
    for json in serde_json::Deserializer::from_str(text).into_iter() {
        let json = json.map_err(|error| Cause::corrupt("JSON", error))?;
        add(Record { json, context: Rc::default(), in_export: false }, 0, &mut records)?;
    }
    Ok(records)
}

fn add<'a>(part: Record<'a>, depth: usize, to: &mut Vec<Record<'a>>) -> Result<(), Cause> {
    let found = match part.json.get().as_bytes() {
        _ if depth > DEEPEST => "with lists inside many other lists",
        [b'{' | b'[', ..] => {
            let Some(inner) = contents(&part)? else {
                to.try_reserve(1).map_err(|_| Cause::OutOfMemory)?;
                to.push(part);
                return Ok(());
            };
            return inner.into_iter().try_for_each(|part| add(part, depth + 1, to));
        }
        [b'"', ..] => "with text where events should be, as rrweb's are when packed",
        _ => "with bare values where events should be",
    };
    Err(Cause::UnknownJson { found })
}

/// What a list or a wrapper holds. A record holds nothing.
fn contents<'a>(part: &Record<'a>) -> Result<Option<Vec<Record<'a>>>, Cause> {
    let inner = |json, values, in_export: bool| {
        let context = Rc::new(Context { values, outer: Some(part.context.clone()) });
        Record { json, context, in_export: in_export || part.in_export }
    };
    let in_window = |id, json| inner(json, [(WINDOW.to_owned(), id)].into(), true);
    if part.json.get().starts_with('[') {
        let item = |json| Record { json, context: part.context.clone(), ..*part };
        return Ok(Some(match &parse::<Vec<&RawValue>>(part.json)?[..] {
            // PostHog stores each event as `[windowId, event]`.
            [id, it] if id.get().starts_with('"') => vec![in_window(id.get().into(), it)],
            items => items.iter().copied().map(item).collect(),
        }));
    }
    let object: Object = parse(part.json)?;
    let has = |key: &str| object.contains_key(key);
    let is_record = has("type") && has("timestamp") || has("x") || has("trial_type");
    let wraps = |key: &&str| object.get(*key).is_some_and(|json| holds_records(key, json));
    Ok(match WRAPPERS.into_iter().chain([BY_WINDOW]).find(wraps).filter(|_| !is_record) {
        None => None,
        Some(BY_WINDOW) => {
            let window = |(id, json)| in_window(Value::String(id).to_string().into(), json);
            Some(parse::<Object>(object[BY_WINDOW])?.into_iter().map(window).collect())
        }
        Some(key) => {
            let plain = object.iter().filter(|(_, json)| !json.get().starts_with(['[', '{']));
            let values = plain.take(INHERITED).map(|(key, &json)| (key.clone(), json.get().into()));
            Some(vec![inner(object[key], values.collect(), key == "snapshots")])
        }
    })
}

fn holds_records(key: &str, json: &RawValue) -> bool {
    match json.get().strip_prefix('[') {
        Some(list) => key != "data" || list.trim_start().starts_with(['{', ']']),
        None if key == BY_WINDOW => true,
        None => parse::<Object>(json).is_ok_and(|inner| {
            let is_list = |key: &&str| inner.get(*key).is_some_and(|it| it.get().starts_with('['));
            WRAPPERS.iter().any(is_list) || inner.contains_key(BY_WINDOW)
        }),
    }
}
