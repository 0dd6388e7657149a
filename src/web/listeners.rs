//! The listeners, attached for as long as a [`Listeners`] lives.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_sys::{AddEventListenerOptions, Window};

use super::pointer::{Pointer, Tracker};

type Handler = fn(&mut Tracker, &Window, &Pointer);
type Listener = Closure<dyn Fn(Pointer)>;

const HANDLERS: [(&str, Handler); 10] = [
    ("pointermove", Tracker::on_move),
    ("pointerdown", Tracker::on_down),
    ("pointerup", Tracker::on_up),
    ("pointerout", Tracker::on_out),
    ("pointercancel", Tracker::on_cancel),
    ("pointerlockchange", Tracker::on_page_change),
    ("resize", Tracker::on_page_change),
    ("visibilitychange", Tracker::on_page_change),
    ("pagehide", Tracker::on_page_change),
    ("pageshow", Tracker::on_page_change),
];

pub(super) struct Listeners {
    window: Window,
    attached: Vec<(&'static str, Listener)>,
}

impl Listeners {
    /// Listens on the window in the capture phase, which comes before any `stopPropagation`.
    pub fn attach(window: Window, tracker: &Rc<RefCell<Tracker>>) -> Result<Self, JsValue> {
        tracker.borrow_mut().measure(&window);
        let options = AddEventListenerOptions::new();
        options.set_capture(true);
        options.set_passive(true);

        let mut listeners = Self { window, attached: Vec::new() };
        for (name, handle) in HANDLERS {
            let (tracker, window) = (Rc::clone(tracker), listeners.window.clone());
            let listener = Listener::new(move |event: Pointer| {
                if let Ok(mut tracker) = tracker.try_borrow_mut() {
                    handle(&mut tracker, &window, &event);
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
