//! The few things that web-sys does not give as they are needed.

use wasm_bindgen::prelude::*;
use web_sys::{Event, MouseEvent, PointerEvent, Window};

/// The values of `pointerType`. A click from the keyboard has none of them.
#[wasm_bindgen]
#[derive(PartialEq)]
pub enum Device {
    Mouse = "mouse",
    Pen = "pen",
    Touch = "touch",
}

/// The types of event that wait in the tracker's queue.
#[wasm_bindgen]
pub enum Action {
    Move = "pointermove",
    Down = "pointerdown",
    Up = "pointerup",
    Out = "pointerout",
    Cancel = "pointercancel",
    Wheel = "wheel",
}

#[wasm_bindgen]
extern "C" {
    /// A page's window. `web_sys::window` would first try each name of the global object.
    #[wasm_bindgen(thread_local_v2, js_name = window)]
    pub static WINDOW: Option<Window>;

    #[wasm_bindgen(extends = PointerEvent, extends = MouseEvent, extends = Event)]
    pub type Pointer;

    /// `is_trusted` would throw for an event that Firefox denies all access to.
    #[wasm_bindgen(method, catch, getter = isTrusted)]
    pub fn is_from_browser(this: &Pointer) -> Result<bool, JsValue>;

    /// `client_x` would cut the fraction off, which rounds a negative position up.
    #[wasm_bindgen(method, getter = clientX)]
    pub fn exact_x(this: &Pointer) -> f64;

    #[wasm_bindgen(method, getter = clientY)]
    pub fn exact_y(this: &Pointer) -> f64;

    /// `pointer_type` would copy a string into wasm for every move.
    #[wasm_bindgen(method, getter = pointerType)]
    pub fn device(this: &Pointer) -> Device;

    /// So would `type_`.
    #[wasm_bindgen(method, getter = type)]
    pub fn action(this: &Pointer) -> Action;

    /// Any event target. Frames and objects have a window inside.
    type Target;

    /// Firefox denies access to some targets, such as the inner parts of its own controls.
    #[wasm_bindgen(method, catch, getter = contentWindow)]
    fn content_window(this: &Target) -> Result<JsValue, JsValue>;
}

impl Pointer {
    /// Whether this `pointerout` went out of the window, or into or out of what may be a frame.
    pub fn loses_sight(&self) -> bool {
        let is_frame = |it: &JsValue| {
            !it.unchecked_ref::<Target>().content_window().is_ok_and(|window| window.is_falsy())
        };
        // Unlike `target`, the path reaches into shadow trees.
        self.related_target()
            .is_none_or(|to| is_frame(&to) || is_frame(&self.composed_path().get(0)))
    }
}
