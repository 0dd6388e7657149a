//! Events cross the boundary as five numbers each: time, kind, x, y and width (0 for none).
//! `www/package/packing.ts` is the other side.

use std::array;
use std::num::NonZeroU16;

use js_sys::Float64Array;

use crate::event::{Event, Kind, whole_ms};

const FIELDS: usize = 5;

#[cfg(feature = "web")]
pub(crate) fn pack(events: &[Event]) -> Vec<f64> {
    let mut packed = Vec::with_capacity(events.len() * FIELDS);
    for event in events {
        let kind = event.kind.code();
        let width = event.width.map_or(0, NonZeroU16::get);
        let (x, y) = (event.x.into(), event.y.into());
        packed.extend_from_slice(&[event.time_ms as f64, kind.into(), x, y, width.into()]);
    }
    packed
}

#[cfg(feature = "lab")]
pub(crate) fn unpack(packed: &[f64]) -> Result<Vec<Event>, wasm_bindgen::JsError> {
    let events: Option<_> = packed.as_chunks().0.iter().map(unpack_one).collect();
    events.ok_or_else(|| wasm_bindgen::JsError::new("an event's time or position is out of range"))
}

/// Checks every event, then reads them where they lie. Copying them in would grow wasm's memory,
/// which never shrinks.
pub(super) fn read(packed: &Float64Array) -> Option<impl Iterator<Item = Event> + Clone> {
    let row = |start| unpack_one(&array::from_fn(|field| packed.get_index(start + field as u32)));
    let events = (0..packed.length()).step_by(FIELDS).map(row);
    events.clone().all(|event| event.is_some()).then(|| events.map_while(|event| event))
}

fn unpack_one(&[time, number, x, y, width]: &[f64; FIELDS]) -> Option<Event> {
    let event = Event::new(whole_ms(time)?, *Kind::ALL.get(number as usize)?, x as f32, y as f32);
    Some(Event { width: NonZeroU16::new(width as u16), ..event }).filter(Event::is_valid)
}
