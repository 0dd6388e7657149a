//! A session and the listeners that feed it. It knows no model.

use std::cell::{Ref, RefCell, RefMut};
use std::rc::Rc;

use js_sys::{Float64Array, Object, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::Window;

use super::listeners::Listeners;
use super::packing;
use super::pointer::Tracker;
use super::timeline::Timeline;
use crate::event::Kind;
use crate::matcher::LEAST_ENROLMENT_SECONDS;
use crate::observe::{Observer, Span, is_scripted};

/// Seconds of activity that make a good enrolment.
const RECOMMENDED_SECONDS: f32 = 60.0;

/// The wasm side of the package's classes that observe.
#[wasm_bindgen]
pub struct Recorder {
    tracker: Rc<RefCell<Tracker>>,
    listeners: Option<Listeners>,
}

pub(super) fn span(recent: bool) -> Span {
    if recent { Span::Recent } else { Span::Session }
}

#[wasm_bindgen]
impl Recorder {
    /// With `record`, the raw events are kept too; with `paper`, the windows for its forest.
    #[wasm_bindgen(constructor)]
    pub fn new(record: bool, paper: Option<bool>) -> Self {
        let tracker = Tracker::new(Timeline::new(record, paper == Some(true)));
        Self { tracker: Rc::new(RefCell::new(tracker)), listeners: None }
    }

    /// Attaches the listeners.
    pub fn start(&mut self, window: Window) -> Result<(), JsValue> {
        self.listeners = Some(Listeners::attach(window, &self.tracker)?);
        Ok(())
    }

    /// Removes the listeners.
    pub fn stop(&mut self) {
        if self.listeners.take().is_some() {
            self.tracker.borrow_mut().end_stroke(Kind::Interrupt);
        }
    }

    /// Discards the session.
    pub fn reset(&self) {
        self.tracker.borrow_mut().saw_touch = false;
        self.timeline_mut().reset();
    }

    /// Discards the evidence, which has been enrolled. The recording stays.
    pub fn spend(&self) {
        self.timeline_mut().discard_evidence();
    }

    /// Lets time pass with no input, and says whether the evidence has just expired.
    pub fn wait(&self, ms: f64) -> bool {
        self.timeline_mut().wait(ms as u64)
    }

    /// Adds packed events, or none of them if one is out of range.
    pub fn push(&self, packed: &Float64Array) -> Result<(), JsError> {
        self.timeline_mut().push(packing::read(packed)?);
        Ok(())
    }

    /// The session's sums, for the next page.
    pub fn suspend(&self) -> Vec<u8> {
        self.timeline().observer.suspend()
    }

    /// Replaces the evidence with that of a suspended session, unless it can't be read.
    pub fn resume(&self, session: &[u8]) -> Result<(), JsError> {
        let observer =
            Observer::resume(session).map_err(|_| JsError::new("the session is unreadable"))?;
        let mut timeline = self.timeline_mut();
        timeline.discard_evidence();
        timeline.observer = observer;
        Ok(())
    }

    /// The profile of a span, as bytes.
    pub fn sample(&self, recent: bool) -> Vec<u8> {
        self.timeline().observer.profile(span(recent)).to_bytes()
    }

    /// How much has been observed.
    pub fn progress(&self) -> Result<JsValue, JsValue> {
        let (timeline, progress) = (self.timeline(), JsValue::from(Object::new()));
        let seconds = timeline.observer.seconds();
        let entries: [(&str, JsValue); 6] = [
            ("events", (timeline.events as f64).into()),
            ("seconds", seconds.into()),
            ("enrolment", (seconds / RECOMMENDED_SECONDS).min(1.0).into()),
            ("secondsNeeded", (LEAST_ENROLMENT_SECONDS - seconds).max(0.0).ceil().into()),
            ("scripted", is_scripted(&timeline.observer.profile(Span::Recent)).into()),
            ("touchOnly", (self.tracker.borrow().saw_touch && timeline.events == 0).into()),
        ];
        for (key, value) in &entries {
            Reflect::set(&progress, &(*key).into(), value)?;
        }
        Ok(progress)
    }

    pub(super) fn timeline(&self) -> Ref<'_, Timeline> {
        Ref::map(self.tracker.borrow(), |tracker| &tracker.timeline)
    }

    fn timeline_mut(&self) -> RefMut<'_, Timeline> {
        RefMut::map(self.tracker.borrow_mut(), |tracker| &mut tracker.timeline)
    }
}

#[cfg(feature = "web")]
#[wasm_bindgen]
impl Recorder {
    /// The raw events from one index on, packed.
    pub fn recording(&self, from: usize) -> Result<Vec<f64>, JsError> {
        match &self.timeline().recording {
            Some(events) => Ok(packing::pack(events.get(from..).unwrap_or_default())),
            None => Err(JsError::new("raw events are kept only after load({ record: true })")),
        }
    }

    /// The names of the paper's features or of the full set, and their values (NaN where missing).
    pub fn features(&self, paper: bool) -> Result<JsValue, JsValue> {
        use crate::features::FeatureSet;
        let timeline = self.timeline();
        super::convert::to_js(&match paper {
            true => (FeatureSet::Paper.names(), timeline.paper.values().to_vec()),
            false => (
                FeatureSet::Full.names(),
                crate::observe::catalogue::values(&timeline.observer.profile(Span::Session)),
            ),
        })
    }
}
