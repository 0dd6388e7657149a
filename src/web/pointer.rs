//! Turns the page's pointer events into the events that models are trained on.

use std::num::NonZeroU16;

use wasm_bindgen::prelude::*;
use web_sys::{PointerEvent, Window};

use super::timeline::Timeline;
use crate::event::{Button, Event, Kind};

/// A step this long may be a zoom whose `resize` event is still to come.
const LEAP_PX: f32 = 200.0;

#[wasm_bindgen]
extern "C" {
    /// A `PointerEvent`, with getters that web-sys lacks.
    #[wasm_bindgen(extends = PointerEvent)]
    pub(super) type Pointer;

    // As `i32`, web-sys's type, a negative fraction would round towards zero and not down.
    #[wasm_bindgen(method, getter = clientX)]
    fn x(this: &Pointer) -> f64;
    #[wasm_bindgen(method, getter = clientY)]
    fn y(this: &Pointer) -> f64;

    // The first letter of "mouse", "pen" or "touch", which spares copying a string per event.
    #[wasm_bindgen(method, getter = pointerType)]
    fn device(this: &Pointer) -> char;

    /// An event's target, which may be an element.
    type Target;
    #[wasm_bindgen(method, getter = contentWindow)]
    fn content_window(this: &Target) -> JsValue;
}

pub(super) struct Tracker {
    pub timeline: Timeline,
    /// Whether a finger or a pen has been used.
    pub saw_touch: bool,
    width: Option<NonZeroU16>,
    /// The buttons whose presses were seen, as in `MouseEvent.buttons`.
    held: u16,
    /// Under a pointer lock, positions stand still while the hand moves.
    is_locked: bool,
}

impl Tracker {
    pub fn new(timeline: Timeline) -> Self {
        Self { timeline, saw_touch: false, width: None, held: 0, is_locked: false }
    }

    /// A `pointermove`. This is the hot path, where every getter is a call out of wasm. Coalesced
    /// events are left alone: the datasets hold one move a frame.
    pub fn on_move(&mut self, window: &Window, pointer: &Pointer) {
        if self.held != 0 {
            // While one button is down, the others' presses and releases come as moves.
            self.on_button(window, pointer, None);
        } else if self.is_mouse(pointer) {
            self.add(window, pointer, Kind::Move);
        }
    }

    /// A `pointerdown`. A tap on a Mac's trackpad can be over before it is reported, so that
    /// `buttons` is already 0.
    pub fn on_down(&mut self, window: &Window, pointer: &Pointer) {
        self.on_button(window, pointer, Some(true));
    }

    /// A `pointerup`.
    pub fn on_up(&mut self, window: &Window, pointer: &Pointer) {
        self.on_button(window, pointer, Some(false));
    }

    fn on_button(&mut self, window: &Window, pointer: &Pointer, is_down: Option<bool>) {
        if self.is_mouse(pointer) {
            let kind = self.kind_of(pointer, is_down);
            self.add(window, pointer, kind);
        }
    }

    fn add(&mut self, window: &Window, pointer: &Pointer, kind: Kind) {
        let (x, y) = (pointer.x().floor() as f32, pointer.y().floor() as f32);
        let time_ms = self.timeline.live_time(pointer.time_stamp());
        match self.timeline.last() {
            Some(last) if last.kind == Kind::Leave => {
                self.timeline
                    .add(Event { width: self.width, ..Event::marker(time_ms, Kind::Enter) });
            }
            Some(last) if (x - last.x).abs() + (y - last.y).abs() > LEAP_PX => self.measure(window),
            _ => {}
        }
        self.timeline.add(Event { time_ms, x, y, kind, width: self.width });
    }

    /// A `pointerout`. Out of the window, or into or out of a frame, the page loses sight of the
    /// pointer.
    pub fn on_out(&mut self, _: &Window, pointer: &Pointer) {
        if !self.is_mouse(pointer) {
            return;
        }
        let is_frame =
            |target: &JsValue| target.unchecked_ref::<Target>().content_window().is_truthy();
        // Unlike `target`, the path reaches into shadow trees.
        let from = pointer.composed_path().get(0);
        if is_frame(&from) || pointer.related_target().is_none_or(|to| is_frame(&to)) {
            self.end_stroke(Kind::Leave);
        }
    }

    /// A `pointercancel`: a native drag has begun, and no release will come.
    pub fn on_cancel(&mut self, _: &Window, pointer: &Pointer) {
        if self.is_mouse(pointer) {
            self.end_stroke(Kind::Interrupt);
        }
    }

    /// The page was resized, zoomed, hidden or shown, or the pointer was locked or freed, so the next
    /// position is no step from the last.
    pub fn on_page_change(&mut self, window: &Window, event: &Pointer) {
        if event.is_trusted() {
            self.end_stroke(Kind::Interrupt);
            self.measure(window);
        }
    }

    pub fn end_stroke(&mut self, kind: Kind) {
        self.held = 0;
        self.timeline.end_stroke(kind);
    }

    /// Reads the viewport's width, which can force a layout and so is not done for every event.
    pub fn measure(&mut self, window: &Window) {
        self.is_locked = window.document().is_some_and(|it| it.pointer_lock_element().is_some());
        let width = window.inner_width().ok().and_then(|width| width.as_f64());
        let width = width.and_then(|width| NonZeroU16::new(width as u16));
        if width != self.width {
            self.end_stroke(Kind::Interrupt);
            self.width = width;
        }
    }

    #[inline]
    fn is_mouse(&mut self, pointer: &Pointer) -> bool {
        if !pointer.is_trusted() {
            return false;
        }
        let device = pointer.device();
        self.saw_touch |= matches!(device, 't' | 'p');
        device == 'm' && !self.is_locked
    }

    fn kind_of(&mut self, pointer: &Pointer, is_down: Option<bool>) -> Kind {
        let (button, mask) = match pointer.button() {
            ..0 => {
                // A context menu or another window can swallow a release.
                if self.held & !pointer.buttons() != 0 {
                    self.end_stroke(Kind::Interrupt);
                }
                return Kind::Move;
            }
            0 => (Button::Left, 1),
            1 => (Button::Middle, 4),
            2 => (Button::Right, 2),
            further => (Button::Middle, 1 << further.min(15)),
        };
        if !is_down.unwrap_or_else(|| pointer.buttons() & mask != 0) {
            self.held &= !mask;
            Kind::Release(button)
        } else {
            self.held |= mask;
            Kind::Press(button)
        }
    }
}
