//! The defences, on packed events.

use wasm_bindgen::prelude::*;

use crate::defence::{Defence, Stream};
use crate::event::Csv;
use crate::web::packing;

/// A whole session as a site would see it.
#[wasm_bindgen]
pub fn defend(events: &[f64], defence: &str, seed: u32) -> Result<Vec<f64>, JsError> {
    let seen = defence.parse::<Defence>()?.apply(&packing::unpack(events)?, Some(seed.into()));
    Ok(packing::pack(&seen))
}

/// The file that `cursorprint defend` writes of these events.
#[wasm_bindgen(js_name = toCsv)]
pub fn to_csv(events: &[f64]) -> Result<String, JsError> {
    Ok(Csv::sapimouse(&packing::unpack(events)?).to_string())
}

/// A defence at work on live movement, with the system's randomness.
#[wasm_bindgen]
pub struct Preview(Stream);

#[wasm_bindgen]
impl Preview {
    /// Starts the defence of that name.
    #[wasm_bindgen(constructor)]
    pub fn new(defence: &str) -> Result<Self, JsError> {
        Ok(Self(defence.parse::<Defence>()?.stream(None)))
    }

    /// Takes the new events, and gives what a site has newly seen by `now_ms` on their clock.
    pub fn step(&mut self, events: &[f64], now_ms: f64) -> Result<Vec<f64>, JsError> {
        let mut seen = Vec::new();
        for event in packing::unpack(events)? {
            self.0.push(event, &mut seen);
        }
        self.0.advance(now_ms as i64, &mut seen);
        Ok(packing::pack(&seen))
    }
}
