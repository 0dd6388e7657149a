//! Simulated people, so that the site can be built without the command line.

use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::dataset::{self, Population};
use crate::web::convert::{js_error, to_js};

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
        let mut csv = Vec::new();
        dataset::write_csv(&session.events, &mut csv).map_err(js_error)?;
        let path = format!("{}/{}.csv", session.user.unwrap_or_default(), session.name);
        recordings.push(Recording { path, csv: String::from_utf8(csv).map_err(js_error)? });
    }
    to_js(&recordings)
}
