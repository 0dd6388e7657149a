//! Results and errors as JavaScript sees them.

use serde::Serialize;
use wasm_bindgen::{JsError, JsValue};

use crate::gallery::EnrolError;

/// The same shape as the command line's JSON.
pub(super) fn to_js(value: &impl Serialize) -> Result<JsValue, JsValue> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

/// An error with the message that the command line would print.
pub(super) fn js_error(error: impl ToString) -> JsValue {
    JsError::new(&error.to_string()).into()
}

pub(super) fn with(object: JsValue, key: &str, value: JsValue) -> JsValue {
    // Setting a property of a new object has no way to fail.
    let _ = js_sys::Reflect::set(&object, &key.into(), &value);
    object
}

/// The same, with a `reason` for a program to act on.
pub(super) fn refusal(error: EnrolError) -> JsValue {
    let seconds_needed = error.seconds_needed().map_or(JsValue::UNDEFINED, JsValue::from);
    with(with(js_error(&error), "reason", error.reason().into()), "secondsNeeded", seconds_needed)
}
