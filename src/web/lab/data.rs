//! A dataset that the worker holds, and what can be done with it.

use std::borrow::Cow;
use std::sync::atomic::{AtomicU8, Ordering};

use js_sys::Function;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::dataset::Dataset;
use crate::eval::{self, Labelled, Options};
use crate::matcher::Matcher;
use crate::report::Report;
use crate::train::{self, TrainOptions};
use crate::web::convert::{js_error, to_js};
use crate::web::packing;

/// The sessions that a [`super::reader::Reader`] found.
#[wasm_bindgen]
pub struct Data {
    pub(super) dataset: Dataset,
}

/// What the Lab's form offers.
#[derive(Deserialize)]
struct Choices {
    /// Whether to leave out the flagged sessions.
    clean: bool,
    /// Under `claims` and `visits`: the file of the model to measure.
    model: Option<Vec<u8>>,
    #[serde(flatten)]
    options: Options,
}

#[derive(Serialize)]
struct Study {
    summary: String,
    report: String,
}

#[wasm_bindgen]
impl Data {
    /// What `cursorprint inspect --json` prints.
    pub fn inspect(&self) -> Result<JsValue, JsValue> {
        to_js(&self.dataset.inspect())
    }

    /// The packed events of the session at `index` of the inspection's details, or its `first`.
    pub fn events(&self, index: usize, first: Option<usize>) -> Result<Vec<f64>, JsError> {
        let session = self.dataset.sessions.get(index);
        let events = &session.ok_or_else(|| JsError::new("there is no such session"))?.events;
        Ok(packing::pack(first.and_then(|first| events.get(..first)).unwrap_or(events)))
    }

    /// What `cursorprint eval` prints with `--json`, and writes with `--report`.
    pub fn study(&self, choices: JsValue, on_progress: &Function) -> Result<JsValue, JsValue> {
        let choices: Choices = serde_wasm_bindgen::from_value(choices)?;
        let dataset = self.chosen(&choices);
        let model = choices.model.as_deref().map(Matcher::from_bytes).transpose();
        let options = Options { charts: true, model: model.map_err(js_error)?, ..choices.options };
        let evaluation =
            eval::evaluate(&dataset.sessions, &options, &relay(on_progress)).map_err(js_error)?;
        let labelled = Labelled { summary: &evaluation.summary, simulated: dataset.is_simulated() };
        to_js(&Study {
            summary: serde_json::to_string_pretty(&labelled).map_err(js_error)?,
            report: Report::new(&evaluation, &dataset, &options).html().map_err(js_error)?,
        })
    }

    /// The file that `cursorprint train` writes.
    pub fn train(&self, choices: JsValue, on_progress: &Function) -> Result<Vec<u8>, JsValue> {
        let choices: Choices = serde_wasm_bindgen::from_value(choices)?;
        let dataset = self.chosen(&choices);
        let options = TrainOptions {
            set: choices.options.set.unwrap_or_default(),
            seed: choices.options.seed,
            credit: if dataset.is_simulated() { "Simulated people" } else { "" }.into(),
            ..TrainOptions::default()
        };
        let model = train::train(&dataset.sessions, &options, &relay(on_progress));
        Ok(model.map_err(js_error)?.to_bytes())
    }
}

impl Data {
    fn chosen(&self, choices: &Choices) -> Cow<'_, Dataset> {
        let mut dataset = Cow::Borrowed(&self.dataset);
        if choices.clean {
            dataset.to_mut().leave_out_flagged();
        }
        dataset
    }
}

/// Passes progress on once a per cent, since every call is a message to the page.
fn relay(on_progress: &Function) -> impl Fn(&'static str, f32) + Sync {
    let told = AtomicU8::new(u8::MAX);
    move |stage, share| {
        let per_cent = (share * 100.0) as u8;
        if told.swap(per_cent, Ordering::Relaxed) != per_cent {
            // A progress bar that fails is no reason to give up the work.
            let _ = on_progress.call2(&JsValue::NULL, &stage.into(), &share.into());
        }
    }
}
