//! What needs no dataset: the feature dictionary, and tables of scores.

use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::dataset::{ScoreTable, Sheet};
use crate::features::FeatureSet;
use crate::matcher::FalseAccept;
use crate::web::convert::{js_error, to_js};
use crate::{eval, report, train};

#[derive(Serialize)]
struct Scored {
    summary: String,
    report: String,
}

/// The families of features that a model can be fitted without.
#[wasm_bindgen]
pub fn families() -> Vec<String> {
    train::families().map(String::from).collect()
}

/// What `cursorprint features --describe` prints.
#[wasm_bindgen(js_name = describeFeatures)]
pub fn describe_features(set: &str) -> Result<String, JsValue> {
    csv(eval::dictionary(set.parse::<FeatureSet>().map_err(js_error)?))
}

/// What `cursorprint score` prints with `--json`, and writes with `--report`.
#[wasm_bindgen(js_name = scoreTable)]
pub fn score_table(name: &str, bytes: Vec<u8>, seed: u32) -> Result<JsValue, JsValue> {
    let table = ScoreTable::read(name, bytes).map_err(js_error)?;
    let scored = eval::score(&table, FalseAccept::default(), seed.into());
    to_js(&Scored {
        summary: serde_json::to_string_pretty(&scored).map_err(js_error)?,
        report: report::render_scores(&scored, &table).map_err(js_error)?,
    })
}

/// What `cursorprint compare --json` prints.
#[wasm_bindgen(js_name = compareTables)]
pub fn compare_tables(
    name_a: &str,
    a: Vec<u8>,
    name_b: &str,
    b: Vec<u8>,
    seed: u32,
) -> Result<JsValue, JsValue> {
    let read = |name, bytes| ScoreTable::read(name, bytes).map_err(js_error);
    let (a, b) = (read(name_a, a)?, read(name_b, b)?);
    to_js(&eval::compare(&a, &b, FalseAccept::default(), seed.into()).map_err(js_error)?)
}

pub(super) fn csv(sheet: Sheet) -> Result<String, JsValue> {
    let mut bytes = Vec::new();
    sheet.write_csv(&mut bytes).map_err(js_error)?;
    String::from_utf8(bytes).map_err(js_error)
}
