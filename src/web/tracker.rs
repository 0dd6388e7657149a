//! Turns the page's pointer events into the events that models are trained on.

use std::cell::{Cell, RefCell};
use std::num::NonZeroU16;
use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_sys::Window;

use super::dom::{Device, Pointer, WINDOW};
use super::listener::Listener;
use super::timeline::Timeline;
use crate::event::{Button, Kind};

/// A step this long may be a zoom whose `resize` event is still to come.
const LEAP_PX: f32 = 200.0;

/// After any of these, the next position is no step from the last.
const PAGE_CHANGES: [&str; 5] =
    ["pointerlockchange", "resize", "visibilitychange", "pagehide", "pageshow"];

type Handler = fn(&Tracker, &Pointer);

const MOUSE_EVENTS: [(&str, Handler); 5] = [
    ("pointermove", Tracker::on_move),
    ("pointerdown", Tracker::on_down),
    ("pointerup", Tracker::on_up),
    ("pointerout", Tracker::on_out),
    ("pointercancel", Tracker::on_cancel),
];

/// Adds the page's events to `timeline`, until the listeners are dropped.
pub(super) fn listen(timeline: Rc<RefCell<Timeline>>) -> Result<Vec<Listener>, JsValue> {
    let window = WINDOW
        .with(Clone::clone)
        .ok_or_else(|| JsError::new("start() needs a page; elsewhere, use push()"))?;
    let (position, width, held, is_locked) = Default::default();
    let tracker = Rc::new(Tracker { window, timeline, position, width, held, is_locked });
    tracker.measure();
    let (window, mut listeners) = (&tracker.window, Vec::new());
    for (kind, handle) in MOUSE_EVENTS {
        let tracker = Rc::clone(&tracker);
        listeners.push(Listener::new(window, kind, move |event| {
            if tracker.is_mouse(event.unchecked_ref()) {
                handle(&tracker, event.unchecked_ref());
            }
        })?);
    }
    for kind in PAGE_CHANGES {
        let tracker = Rc::clone(&tracker);
        listeners.push(Listener::new(window, kind, move |_| tracker.on_change())?);
    }
    // Not `scroll`, which a page can cause with nobody there.
    let timeline = Rc::clone(&tracker.timeline);
    listeners.push(Listener::new(window, "wheel", move |event| {
        let time_stamp = event.time_stamp();
        timeline.borrow_mut().scroll(time_stamp);
    })?);
    Ok(listeners)
}

/// Nothing is borrowed while the page is asked anything. An exception runs no destructor, so a
/// borrow would outlast it, and every later event would fail.
struct Tracker {
    window: Window,
    timeline: Rc<RefCell<Timeline>>,
    position: Cell<(f32, f32)>,
    width: Cell<Option<NonZeroU16>>,
    /// The buttons whose presses were seen, as in `MouseEvent.buttons`.
    held: Cell<u16>,
    /// Under a pointer lock, positions stand still while the hand moves.
    is_locked: Cell<bool>,
}

impl Tracker {
    fn is_mouse(&self, pointer: &Pointer) -> bool {
        let device = pointer.device();
        if matches!(device, Device::Touch | Device::Pen) {
            self.timeline.borrow_mut().saw_touch = true;
        }
        device == Device::Mouse && !self.is_locked.get()
    }

    /// Coalesced events are left alone: the datasets hold one move a frame.
    fn on_move(&self, pointer: &Pointer) {
        // While one button is down, the others' presses and releases come as moves.
        let kind =
            if self.held.get() == 0 { Kind::Move } else { self.button_change(pointer, None) };
        self.add(pointer, kind);
    }

    /// A tap on a Mac's trackpad can be over before it is reported, so `buttons` is not asked.
    fn on_down(&self, pointer: &Pointer) {
        let kind = self.button_change(pointer, Some(true));
        self.add(pointer, kind);
    }

    fn on_up(&self, pointer: &Pointer) {
        let kind = self.button_change(pointer, Some(false));
        self.add(pointer, kind);
    }

    fn on_out(&self, pointer: &Pointer) {
        if pointer.loses_sight() {
            self.end_stroke(Kind::Leave);
        }
    }

    /// A native drag has begun, and no release will come.
    fn on_cancel(&self, _: &Pointer) {
        self.end_stroke(Kind::Interrupt);
    }

    fn on_change(&self) {
        self.end_stroke(Kind::Interrupt);
        self.measure();
    }

    /// The press or release that an event stands for, or a move if no button has changed.
    fn button_change(&self, pointer: &Pointer, is_down: Option<bool>) -> Kind {
        // `button` counts the middle one before the right, and `buttons` the other way.
        let (button, bit) = match pointer.button() {
            ..0 => {
                // A context menu or another window can swallow a release.
                if self.held.get() & !pointer.buttons() != 0 {
                    self.end_stroke(Kind::Interrupt);
                }
                return Kind::Move;
            }
            0 => (Button::Left, 1),
            1 => (Button::Middle, 4),
            2 => (Button::Right, 2),
            further => (Button::Middle, 1u16.unbounded_shl(further as u32)),
        };
        if is_down.unwrap_or_else(|| pointer.buttons() & bit != 0) {
            self.held.set(self.held.get() | bit);
            Kind::Press(button)
        } else {
            self.held.set(self.held.get() & !bit);
            Kind::Release(button)
        }
    }

    fn add(&self, pointer: &Pointer, kind: Kind) {
        let (x, y) = (pointer.exact_x().floor() as f32, pointer.exact_y().floor() as f32);
        let last = self.position.replace((x, y));
        if (x - last.0).abs() + (y - last.1).abs() > LEAP_PX {
            self.measure();
        }
        let time_stamp = pointer.time_stamp();
        self.timeline.borrow_mut().add_live(time_stamp, kind, x, y, self.width.get());
    }

    fn end_stroke(&self, kind: Kind) {
        self.held.set(0);
        self.timeline.borrow_mut().end_stroke(kind);
    }

    /// Reads the viewport's width, which can force a layout and so is not done for every event.
    fn measure(&self) {
        self.is_locked
            .set(self.window.document().and_then(|it| it.pointer_lock_element()).is_some());
        let width = self.window.inner_width().ok().and_then(|width| width.as_f64());
        let width = width.and_then(|width| NonZeroU16::new(width as u16));
        if width != self.width.replace(width) {
            self.end_stroke(Kind::Interrupt);
        }
    }
}
