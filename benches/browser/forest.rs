//! The forest alone, exported for the browser benchmarks. No shipped wasm has these exports.

use cursorprint::forest::{Forest, Params, Table};
use wasm_bindgen::prelude::*;

/// A fitted forest.
#[wasm_bindgen]
pub struct BenchForest(Forest);

#[wasm_bindgen]
impl BenchForest {
    /// Fits 100 trees on rows that lie end to end.
    #[wasm_bindgen(constructor)]
    pub fn fit(values: &[f32], labels: &[u32], seed: u32) -> Result<Self, JsError> {
        let rows: Vec<_> = values.chunks(values.len() / labels.len()).collect();
        let table = Table::new(&rows, labels)?;
        Ok(Self(Forest::fit(&table, &Params::new(seed.into()), &|_, _| {})))
    }

    /// The likeliest class.
    pub fn classify(&self, row: &[f32]) -> usize {
        let probabilities = self.0.predict(row);
        let likelier =
            |best, class| if probabilities[class] > probabilities[best] { class } else { best };
        (0..probabilities.len()).fold(0, likelier)
    }

    /// The trees as they are stored, so that the peer can be given the very same ones.
    pub fn packed(&self) -> Result<JsValue, JsValue> {
        Ok(serde_wasm_bindgen::to_value(&self.0)?)
    }
}
