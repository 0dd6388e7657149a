//! Events as bytes, laid out as `PACKED` in `_recording.py`.

use std::num::NonZeroU16;

use cursorprint::event::Button::{Left, Middle, Right};
use cursorprint::event::{Event, Kind};
use pyo3::PyResult;

use crate::convert::value_error;

const EVENT_BYTES: usize = 19;

/// A kind's words under `event` and `button`.
pub fn words(kind: Kind) -> (&'static str, Option<&'static str>) {
    let name = |button| match button {
        Left => "left",
        Right => "right",
        Middle => "middle",
    };
    match kind {
        Kind::Move => ("move", None),
        Kind::Press(button) => ("press", Some(name(button))),
        Kind::Release(button) => ("release", Some(name(button))),
        Kind::Enter => ("enter", None),
        Kind::Leave => ("leave", None),
        Kind::Interrupt => ("interrupt", None),
    }
}

pub fn pack(events: &[Event]) -> Vec<u8> {
    let pack = |event: &Event| {
        let (x, y) =
            if event.kind.has_position() { (event.x, event.y) } else { (f32::NAN, f32::NAN) };
        let mut bytes = [0; EVENT_BYTES];
        bytes[..8].copy_from_slice(&event.time_ms.to_le_bytes());
        bytes[8..12].copy_from_slice(&x.to_le_bytes());
        bytes[12..16].copy_from_slice(&y.to_le_bytes());
        bytes[16..18].copy_from_slice(&event.width.map_or(0, u16::from).to_le_bytes());
        bytes[18] = event.kind.code();
        bytes
    };
    events.iter().map(pack).collect::<Vec<_>>().into_flattened()
}

pub fn unpack(bytes: &[u8]) -> PyResult<Vec<Event>> {
    let (packed, rest) = bytes.as_chunks::<EVENT_BYTES>();
    let mut events = Vec::with_capacity(packed.len());
    events.extend(packed.iter().map_while(unpack_one));
    let is_whole = rest.is_empty() && events.len() == packed.len();
    is_whole.then_some(events).ok_or_else(|| value_error("these bytes are no packed events"))
}

fn unpack_one(bytes: &[u8; EVENT_BYTES]) -> Option<Event> {
    let (time_ms, kind) =
        (i64::from_le_bytes(*bytes.first_chunk()?), *Kind::ALL.get(usize::from(bytes[18]))?);
    let [x, y] = [8, 12].map(|at| bytes[at..].first_chunk().copied().map(f32::from_le_bytes));
    let event = match kind.has_position() {
        true => Event::new(time_ms, kind, x?, y?),
        false => Event::marker(time_ms, kind),
    };
    Some(Event { width: NonZeroU16::new(u16::from_le_bytes([bytes[16], bytes[17]])), ..event })
}
