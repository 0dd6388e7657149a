//! A listener on the window that lasts as long as its Rust value.

use wasm_bindgen::prelude::*;
use web_sys::{AddEventListenerOptions, Event, Window};

/// It is passive, and listens in the capture phase, which comes before any `stopPropagation`.
pub(super) struct Listener {
    window: Window,
    kind: &'static str,
    callback: Closure<dyn Fn(Event)>,
}

impl Listener {
    /// Calls `handle` for the browser's own events of one kind, and never for a script's.
    pub fn new(
        window: &Window,
        kind: &'static str,
        handle: impl Fn(&Event) + 'static,
    ) -> Result<Self, JsValue> {
        let callback = Closure::<dyn Fn(Event)>::new(move |event: Event| {
            if event.is_trusted() {
                handle(&event);
            }
        });
        let options = AddEventListenerOptions::new();
        options.set_capture(true);
        options.set_passive(true);
        window.add_event_listener_with_callback_and_add_event_listener_options(
            kind,
            callback.as_ref().unchecked_ref(),
            &options,
        )?;
        Ok(Self { window: window.clone(), kind, callback })
    }
}

impl Drop for Listener {
    // Not by the option `signal`, which a host's wrapper of `addEventListener` may drop.
    fn drop(&mut self) {
        let callback = self.callback.as_ref().unchecked_ref();
        // Only such a wrapper could throw, and then there is nothing else to try.
        let _ = self.window.remove_event_listener_with_callback_and_bool(self.kind, callback, true);
    }
}
