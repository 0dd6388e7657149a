//! Turns the page's pointer events into the events that models are trained on.

use std::cell::{Cell, RefCell};
use std::num::NonZeroU16;
use std::rc::Rc;

use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{Event, Window};

use super::dom::{Action, Device, Pointer, WINDOW};
use super::listener::{Listener, handler, method};
use super::timeline::Timeline;
use crate::event::{Button, Kind};

/// A step this long may be a zoom whose `resize` event is still to come.
const LEAP_PX: f32 = 200.0;

/// Not `scroll`, which a page can cause with nobody there.
const QUEUED: [&str; 5] = ["pointermove", "pointerdown", "pointerup", "pointercancel", "wheel"];

/// After any of these, the next position is no step from the last.
const PAGE_CHANGES: [&str; 5] =
    ["pointerlockchange", "resize", "visibilitychange", "pagehide", "pageshow"];

/// Nothing is borrowed while the page is asked anything. An exception runs no destructor, so a
/// borrow would outlast it, and every later event would fail.
pub(super) struct Tracker {
    window: Window,
    timeline: Rc<RefCell<Timeline>>,
    /// Between a hand's events, our code leaves the processor's caches. Fetching it costs far more
    /// than an event does, so the browser only queues them, and they are read together.
    queue: Array,
    position: Cell<(f32, f32)>,
    width: Cell<Option<NonZeroU16>>,
    /// The buttons whose presses were seen, as in `MouseEvent.buttons`.
    held: Cell<u16>,
    /// Under a pointer lock, positions stand still while the hand moves.
    is_locked: Cell<bool>,
}

impl Tracker {
    /// Collects the page's events for `timeline`, until the listeners are dropped.
    pub fn listen(timeline: Rc<RefCell<Timeline>>) -> Result<(Rc<Self>, Vec<Listener>), JsValue> {
        let window = WINDOW
            .with(Clone::clone)
            .ok_or_else(|| JsError::new("start() needs a page; elsewhere, use push()"))?;
        let (queue, position, width, held, is_locked) = Default::default();
        let tracker = Rc::new(Self { window, timeline, queue, position, width, held, is_locked });
        tracker.measure();
        let calling = |handle: fn(&Self, &Event)| {
            let tracker = Rc::clone(&tracker);
            handler(move |event| handle(&tracker, event))
        };
        let mut listeners = Vec::new();
        for (kinds, callback) in [
            (&QUEUED[..], method(&tracker.queue, "push")?),
            (&["pointerout"], calling(Self::on_out)?),
            (&PAGE_CHANGES, calling(Self::on_change)?),
        ] {
            for kind in kinds {
                listeners.push(Listener::new(&tracker.window, kind, &callback)?);
            }
        }
        Ok((tracker, listeners))
    }

    /// Adds the events that wait to the timeline.
    pub fn catch_up(&self) {
        let events = self.queue.iter().map(Pointer::unchecked_from_js);
        let trusted: Vec<_> = events.filter(|it| it.is_from_browser().unwrap_or(false)).collect();
        self.queue.set_length(0);
        trusted.iter().for_each(|pointer| self.read(pointer));
    }

    /// Coalesced events are left alone: the datasets hold one move a frame.
    fn read(&self, pointer: &Pointer) {
        let time_stamp = pointer.time_stamp();
        let kind = match pointer.action() {
            Action::Wheel => return self.timeline.borrow_mut().scroll(time_stamp),
            _ if !self.is_mouse(pointer) => return,
            Action::Move if self.held.get() == 0 => Kind::Move,
            // While one button is down, the others' presses and releases come as moves.
            Action::Move => self.button_change(pointer, None),
            // A tap on a Mac's trackpad can be over before it is reported, so `buttons` is not asked.
            Action::Down => self.button_change(pointer, Some(true)),
            Action::Up => self.button_change(pointer, Some(false)),
            Action::Out => return self.end_stroke(Kind::Leave),
            // A native drag has begun, and no release will come.
            _ => return self.end_stroke(Kind::Interrupt),
        };
        let (x, y) = (pointer.exact_x().floor() as f32, pointer.exact_y().floor() as f32);
        if self.is_zoom(self.position.replace((x, y)), (x, y)) {
            self.measure();
        }
        self.timeline.borrow_mut().add_live(time_stamp, kind, x, y, self.width.get());
    }

    /// Whether a step is better explained by the page having been scaled under the pointer.
    fn is_zoom(&self, from: (f32, f32), to: (f32, f32)) -> bool {
        let length = |scale: f32| (to.0 - scale * from.0).abs() + (to.1 - scale * from.1).abs();
        let pixels = |width: Option<NonZeroU16>| width.map_or(f32::NAN, |it| it.get().into());
        length(1.0) > LEAP_PX
            && length(pixels(self.viewport_width()) / pixels(self.width.get())) < LEAP_PX
    }

    fn is_mouse(&self, pointer: &Pointer) -> bool {
        let device = pointer.device();
        if matches!(device, Device::Touch | Device::Pen) {
            self.timeline.borrow_mut().saw_touch = true;
        }
        device == Device::Mouse && !self.is_locked.get()
    }

    /// An event's path is known only while it is dispatched, so this one can't simply wait.
    fn on_out(&self, event: &Event) {
        if event.unchecked_ref::<Pointer>().loses_sight() {
            self.queue.push(event);
        }
    }

    fn on_change(&self, _: &Event) {
        self.catch_up();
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

    fn end_stroke(&self, kind: Kind) {
        self.held.set(0);
        self.timeline.borrow_mut().end_stroke(kind);
    }

    fn measure(&self) {
        self.is_locked
            .set(self.window.document().and_then(|it| it.pointer_lock_element()).is_some());
        let width = self.viewport_width();
        if width != self.width.replace(width) {
            self.end_stroke(Kind::Interrupt);
        }
    }

    /// This can force a layout, and so is not read for every event.
    fn viewport_width(&self) -> Option<NonZeroU16> {
        NonZeroU16::new(self.window.inner_width().ok()?.as_f64()? as u16)
    }
}
