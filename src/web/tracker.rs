//! Turns the page's pointer events into the events that models are trained on.

use std::cell::RefCell;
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

type Handler = fn(&mut Tracker, &Pointer);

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
    let tracker = Rc::new(RefCell::new(Tracker::new(window.clone(), timeline)));
    let mut listeners = Vec::new();
    for (kind, handle) in MOUSE_EVENTS {
        let tracker = Rc::clone(&tracker);
        listeners.push(Listener::new(&window, kind, move |event| {
            let (mut tracker, pointer) = (tracker.borrow_mut(), event.unchecked_ref());
            if tracker.is_mouse(pointer) {
                handle(&mut tracker, pointer);
            }
        })?);
    }
    for kind in PAGE_CHANGES {
        let tracker = Rc::clone(&tracker);
        listeners.push(Listener::new(&window, kind, move |_| tracker.borrow_mut().on_change())?);
    }
    Ok(listeners)
}

struct Tracker {
    window: Window,
    timeline: Rc<RefCell<Timeline>>,
    position: (f32, f32),
    width: Option<NonZeroU16>,
    /// The buttons whose presses were seen, as in `MouseEvent.buttons`.
    held: u16,
    /// Under a pointer lock, positions stand still while the hand moves.
    is_locked: bool,
}

impl Tracker {
    fn new(window: Window, timeline: Rc<RefCell<Timeline>>) -> Self {
        let mut tracker =
            Self { window, timeline, position: (0.0, 0.0), width: None, held: 0, is_locked: false };
        tracker.measure();
        tracker
    }

    fn is_mouse(&self, pointer: &Pointer) -> bool {
        let device = pointer.device();
        if matches!(device, Device::Touch | Device::Pen) {
            self.timeline.borrow_mut().saw_touch = true;
        }
        device == Device::Mouse && !self.is_locked
    }

    /// Coalesced events are left alone: the datasets hold one move a frame.
    fn on_move(&mut self, pointer: &Pointer) {
        // While one button is down, the others' presses and releases come as moves.
        let kind = if self.held == 0 { Kind::Move } else { self.button_change(pointer, None) };
        self.add(pointer, kind);
    }

    /// A tap on a Mac's trackpad can be over before it is reported, so `buttons` is not asked.
    fn on_down(&mut self, pointer: &Pointer) {
        let kind = self.button_change(pointer, Some(true));
        self.add(pointer, kind);
    }

    fn on_up(&mut self, pointer: &Pointer) {
        let kind = self.button_change(pointer, Some(false));
        self.add(pointer, kind);
    }

    fn on_out(&mut self, pointer: &Pointer) {
        if pointer.loses_sight() {
            self.end_stroke(Kind::Leave);
        }
    }

    /// A native drag has begun, and no release will come.
    fn on_cancel(&mut self, _: &Pointer) {
        self.end_stroke(Kind::Interrupt);
    }

    fn on_change(&mut self) {
        self.end_stroke(Kind::Interrupt);
        self.measure();
    }

    /// The press or release that an event stands for, or a move if no button has changed.
    fn button_change(&mut self, pointer: &Pointer, is_down: Option<bool>) -> Kind {
        // `button` counts the middle one before the right, and `buttons` the other way.
        let (button, bit) = match pointer.button() {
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
            further => (Button::Middle, 1u16.unbounded_shl(further as u32)),
        };
        if is_down.unwrap_or_else(|| pointer.buttons() & bit != 0) {
            self.held |= bit;
            Kind::Press(button)
        } else {
            self.held &= !bit;
            Kind::Release(button)
        }
    }

    fn add(&mut self, pointer: &Pointer, kind: Kind) {
        let (x, y) = (pointer.exact_x().floor() as f32, pointer.exact_y().floor() as f32);
        if (x - self.position.0).abs() + (y - self.position.1).abs() > LEAP_PX {
            self.measure();
        }
        self.position = (x, y);
        let time_stamp = pointer.time_stamp();
        self.timeline.borrow_mut().add_live(time_stamp, kind, x, y, self.width);
    }

    fn end_stroke(&mut self, kind: Kind) {
        self.held = 0;
        self.timeline.borrow_mut().end_stroke(kind);
    }

    /// Reads the viewport's width, which can force a layout and so is not done for every event.
    fn measure(&mut self) {
        self.is_locked = self.window.document().and_then(|it| it.pointer_lock_element()).is_some();
        let width = self.window.inner_width().ok().and_then(|width| width.as_f64());
        let width = width.and_then(|width| NonZeroU16::new(width as u16));
        if width != self.width {
            self.end_stroke(Kind::Interrupt);
            self.width = width;
        }
    }
}
