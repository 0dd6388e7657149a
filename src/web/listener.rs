//! A listener on the window that lasts as long as its Rust value.

use js_sys::{Function, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::{AddEventListenerOptions, Event, Window};

/// What the page calls. An exported method is quicker to call than a `Closure`, whose wrapper
/// spreads its arguments and counts references, and this one runs for every move.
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

impl Handler {
    /// Its method as a function. The garbage collector frees the two together.
    fn into_function(self) -> Result<Function, JsValue> {
        let object = JsValue::from(self);
        Ok(Reflect::get(&object, &"handle".into())?.unchecked_into::<Function>().bind0(&object))
    }
}

/// It is passive, and listens in the capture phase, which comes before any `stopPropagation`.
pub(super) struct Listener {
    window: Window,
    kind: &'static str,
    callback: Function,
}

impl Listener {
    /// Calls `handle` for trusted events of one kind.
    pub fn new(
        window: &Window,
        kind: &'static str,
        handle: impl Fn(&Event) + 'static,
    ) -> Result<Self, JsValue> {
        let callback = Handler(Box::new(handle)).into_function()?;
        let options = AddEventListenerOptions::new();
        options.set_capture(true);
        options.set_passive(true);
        window.add_event_listener_with_callback_and_add_event_listener_options(
            kind, &callback, &options,
        )?;
        Ok(Self { window: window.clone(), kind, callback })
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
