//! A dataset that the worker holds, and what can be done with it.

use wasm_bindgen::prelude::*;

use crate::dataset::Dataset;
use crate::web::{packing, to_js};

/// The sessions that a [`super::reader::Reader`] found.
#[wasm_bindgen]
pub struct Data {
    dataset: Dataset,
}

#[wasm_bindgen]
impl Data {
    /// What `cursorprint inspect --json` prints.
    pub fn inspect(&self) -> Result<JsValue, JsValue> {
        to_js(&self.dataset.inspect())
    }

    /// The packed events of the session at `index` of the inspection's details.
    pub fn events(&self, index: usize) -> Result<Vec<f64>, JsError> {
        let session = self.dataset.sessions.get(index);
        Ok(packing::pack(&session.ok_or_else(|| JsError::new("there is no such session"))?.events))
    }
}

impl Data {
    pub(super) fn new(dataset: Dataset) -> Self {
        Self { dataset }
    }
}
