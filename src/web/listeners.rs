//! The listeners, attached for as long as a [`Listeners`] lives.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_sys::{AddEventListenerOptions, Window};

use super::collector::{Collector, Pointer};

type Handler = fn(&mut Collector, &Window, &Pointer);
type Listener = Closure<dyn Fn(Pointer)>;

const HANDLERS: [(&str, Handler); 9] = [
    ("pointermove", Collector::on_move),
    ("pointerdown", Collector::on_button),
    ("pointerup", Collector::on_button),
    ("pointerout", Collector::on_out),
    ("pointercancel", Collector::on_cancel),
    ("resize", Collector::on_page_change),
    ("visibilitychange", Collector::on_page_change),
    ("pagehide", Collector::on_page_change),
    ("pageshow", Collector::on_page_change),
];

pub(super) struct Listeners {
    window: Window,
    attached: Vec<(&'static str, Listener)>,
}

impl Listeners {
    /// Listens on the window in the capture phase, which comes before any `stopPropagation`.
    pub fn attach(window: Window, collector: &Rc<RefCell<Collector>>) -> Result<Self, JsValue> {
        collector.borrow_mut().measure(&window);
        let options = AddEventListenerOptions::new();
        options.set_capture(true);
        options.set_passive(true);

        let mut listeners = Self { window, attached: Vec::new() };
        for (name, handle) in HANDLERS {
            let (collector, window) = (Rc::clone(collector), listeners.window.clone());
            let listener = Listener::new(move |event: Pointer| {
                if let Ok(mut collector) = collector.try_borrow_mut() {
                    handle(&mut collector, &window, &event);
                }
            });
            listeners.window.add_event_listener_with_callback_and_add_event_listener_options(
                name,
                listener.as_ref().unchecked_ref(),
                &options,
            )?;
            listeners.attached.push((name, listener));
        }
        Ok(listeners)
    }
}

impl Drop for Listeners {
    fn drop(&mut self) {
        for (name, listener) in &self.attached {
            let callback = listener.as_ref().unchecked_ref();
            // Removing a listener has no way to fail.
            let _ = self.window.remove_event_listener_with_callback_and_bool(name, callback, true);
        }
    }
}
