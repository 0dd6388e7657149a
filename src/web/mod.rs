//! Listeners and exports for the browser.

mod collector;
mod engine;
mod gallery;
#[cfg(feature = "lab")]
mod lab;
mod listeners;
mod packing;
mod timeline;

use serde::Serialize;
use wasm_bindgen::{JsError, JsValue};

// The standard allocator would be a twentieth of the script that sites embed.
#[cfg(all(target_family = "wasm", not(feature = "lab")))]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// A result as the page sees it: the same shape as the command line's JSON.
fn to_js(value: &impl Serialize) -> Result<JsValue, JsValue> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

/// An error with the message that the command line would print.
fn js_error(error: impl ToString) -> JsValue {
    JsError::new(&error.to_string()).into()
}
