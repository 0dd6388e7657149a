//! The objects that a JSON file lists: at its top, one on each line, or inside a wrapper. Their
//! values stay unparsed, because page snapshots make up most of a replay, and nest without limit.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::rc::Rc;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::dataset::error::Cause;

/// The keys under which a list of records is found.
const WRAPPERS: [&str; 7] = ["events", "snapshots", "trials", "rows", "records", "samples", "data"];
/// PostHog's first export format: an object with a list for each window.
const BY_WINDOW: &str = "snapshotsByWindowId";
pub(super) const WINDOW: &str = "windowId";

const DEEPEST: usize = 6;
/// The most values of a wrapper that its records take on.
const INHERITED: usize = 32;

pub(super) type Object<'a> = BTreeMap<String, &'a RawValue>;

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
    let mut finder = Finder(Vec::new());
    for json in serde_json::Deserializer::from_str(text).into_iter() {
        let json = json.map_err(|error| Cause::corrupt("JSON", error))?;
        finder.add(Record { json, context: Rc::default(), in_export: false }, 0)?;
    }
    Ok(finder.0)
}

struct Finder<'a>(Vec<Record<'a>>);

impl<'a> Finder<'a> {
    fn add(&mut self, part: Record<'a>, depth: usize) -> Result<(), Cause> {
        let found = match part.json.get().as_bytes() {
            _ if depth > DEEPEST => "with lists inside many other lists",
            [b'{', ..] => return self.add_object(part, depth),
            [b'[', ..] => {
                let inner = |json| Record { json, context: part.context.clone(), ..part };
                let mut items = parse::<Vec<_>>(part.json)?.into_iter();
                return items.try_for_each(|json| self.add(inner(json), depth + 1));
            }
            [b'"', ..] => "with text where events should be, as rrweb's are when packed",
            _ => "with bare values where events should be",
        };
        Err(Cause::UnknownJson { found })
    }

    fn add_object(&mut self, part: Record<'a>, depth: usize) -> Result<(), Cause> {
        let object: Object = parse(part.json)?;
        let is_nested = |json: &RawValue| json.get().starts_with(['[', '{']);
        let has = |key: &str| object.contains_key(key);
        let is_record = has("type") && has("timestamp") || has("x") || has("trial_type");
        let wraps = |key: &&str| object.get(*key).is_some_and(|json| holds_records(key, json));
        let Some(key) = WRAPPERS.into_iter().chain([BY_WINDOW]).find(wraps).filter(|_| !is_record)
        else {
            self.0.try_reserve(1).map_err(|_| Cause::OutOfMemory)?;
            self.0.push(part);
            return Ok(());
        };
        let in_export = part.in_export || key == "snapshots" || key == BY_WINDOW;
        let inner = |json, values| {
            let context = Rc::new(Context { values, outer: Some(part.context.clone()) });
            Record { json, context, in_export }
        };
        if key != BY_WINDOW {
            let plain = object.iter().filter(|(_, json)| !is_nested(json)).take(INHERITED);
            let values = plain.map(|(key, &json)| (key.clone(), json.get().into())).collect();
            return self.add(inner(object[key], values), depth + 1);
        }
        parse::<Object>(object[key])?.into_iter().try_for_each(|(window, json)| {
            let id = (WINDOW.to_owned(), serde_json::Value::from(window).to_string().into());
            self.add(inner(json, [id].into()), depth + 1)
        })
    }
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
