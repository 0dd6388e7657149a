//! Simulated people, so that the site can be built without the command line.

use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::dataset::{self, Population};
use crate::event::Csv;
use crate::web::convert::to_js;

#[derive(Serialize)]
struct Recording {
    path: String,
    csv: String,
}

/// The files that `cursorprint simulate` writes, each as its `path` and its `csv`.
#[wasm_bindgen]
pub fn simulate(people: usize, seed: u32) -> Result<JsValue, JsValue> {
    let mut recordings = Vec::new();
    for session in
        dataset::simulate(&Population { people, seed: seed.into(), ..Population::default() })
    {
        let path = format!("{}/{}.csv", session.user.unwrap_or_default(), session.name);
        recordings.push(Recording { path, csv: Csv::sapimouse(&session.events).to_string() });
    }
    to_js(&recordings)
}
