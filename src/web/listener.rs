//! A listener on the window that lasts as long as its Rust value.

use js_sys::{Function, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::{AddEventListenerOptions, Event, Window};

/// What the page calls. An exported method is smaller and quicker than a `Closure`.
#[wasm_bindgen(skip_typescript)]
pub struct Handler(Box<dyn Fn(&Event)>);

#[wasm_bindgen]
impl Handler {
    /// Passes on the browser's own events, and never a script's.
    #[wasm_bindgen(skip_typescript)]
    pub fn handle(&self, event: &Event) {
        if event.is_trusted() {
            self.0(event);
        }
    }
}

/// An object's method as a function. The garbage collector frees the two together.
pub(super) fn method(object: &JsValue, name: &str) -> Result<Function, JsValue> {
    Ok(Reflect::get(object, &name.into())?.unchecked_into::<Function>().bind0(object))
}

/// A function that calls `handle` for trusted events.
pub(super) fn handler(handle: impl Fn(&Event) + 'static) -> Result<Function, JsValue> {
    method(&Handler(Box::new(handle)).into(), "handle")
}

/// It is passive, and listens in the capture phase, which comes before any `stopPropagation`.
pub(super) struct Listener {
    window: Window,
    kind: &'static str,
    callback: Function,
}

impl Listener {
    pub fn new(window: &Window, kind: &'static str, callback: &Function) -> Result<Self, JsValue> {
        let options = AddEventListenerOptions::new();
        options.set_capture(true);
        options.set_passive(true);
        window.add_event_listener_with_callback_and_add_event_listener_options(
            kind, callback, &options,
        )?;
        Ok(Self { window: window.clone(), kind, callback: callback.clone() })
    }
}

impl Drop for Listener {
    // Not by the option `signal`, which a host's wrapper of `addEventListener` may drop.
    fn drop(&mut self) {
        // Only such a wrapper could throw, and then there is nothing else to try.
        let _ = self.window.remove_event_listener_with_callback_and_bool(
            self.kind,
            &self.callback,
            true,
        );
    }
}
