//! A session's movement. It knows no model.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;

use js_sys::Float64Array;
use wasm_bindgen::prelude::*;

use super::listener::Listener;
use super::packing;
use super::timeline::Timeline;
use super::tracker::Tracker;
use crate::event::Kind;
use crate::matcher::LEAST_ENROLMENT_SECONDS;
use crate::observe::{Observer, Span, is_scripted};

/// Seconds of activity that make a good enrolment.
const RECOMMENDED_SECONDS: f32 = 60.0;

/// The wasm side of the package's classes that observe.
#[wasm_bindgen]
pub struct Recorder {
    /// Shared with the tracker.
    timeline: Rc<RefCell<Timeline>>,
    listening: Option<(Rc<Tracker>, Vec<Listener>)>,
}

pub(super) fn span(recent: bool) -> Span {
    if recent { Span::Recent } else { Span::Session }
}

impl Recorder {
    /// The session, with every event so far in it.
    pub(super) fn timeline(&self) -> RefMut<'_, Timeline> {
        if let Some((tracker, _)) = &self.listening {
            tracker.catch_up();
        }
        self.timeline.borrow_mut()
    }
}

#[wasm_bindgen]
impl Recorder {
    /// With `record`, the raw events are kept too; with `paper`, the windows for its forest.
    #[wasm_bindgen(constructor)]
    pub fn new(record: bool, paper: Option<bool>) -> Self {
        let timeline = Timeline::new(record, paper == Some(true));
        Self { timeline: Rc::new(RefCell::new(timeline)), listening: None }
    }

    /// Starts listening to the page.
    pub fn start(&mut self) -> Result<(), JsValue> {
        self.listening = Some(Tracker::listen(Rc::clone(&self.timeline))?);
        Ok(())
    }

    /// Removes the listeners, and ends the current stroke.
    pub fn stop(&mut self) {
        self.timeline().end_stroke(Kind::Interrupt);
        self.listening = None;
    }

    /// Discards the session.
    pub fn reset(&mut self) {
        self.timeline().reset();
    }

    /// Lets time pass with no input, and says whether the evidence has just expired.
    pub fn wait(&mut self, ms: f64) -> bool {
        self.timeline().wait(ms as u64)
    }

    /// Adds packed events, and says whether it did: none are added if one is out of range.
    pub fn push(&mut self, packed: &Float64Array) -> bool {
        packing::read(packed).map(|events| self.timeline().push(events)).is_some()
    }

    /// The session's sums, for the next page.
    pub fn suspend(&self) -> Vec<u8> {
        self.timeline().observer.suspend()
    }

    /// Replaces the evidence with that of a suspended session. One that can't be read, such as a
    /// later release's, is passed over, and the page starts afresh.
    pub fn resume(&mut self, session: &[u8]) {
        if let Ok(observer) = Observer::resume(session) {
            let mut timeline = self.timeline();
            timeline.discard_evidence();
            timeline.observer = observer;
        }
    }

    /// The sample of a span, as bytes.
    pub fn sample(&self, recent: bool) -> Vec<u8> {
        self.timeline().sample(span(recent)).to_bytes()
    }

    /// How many events there have been since the last reset.
    pub fn events(&self) -> f64 {
        self.timeline().events as f64
    }

    /// A number that changes when time alone changes the recent movement.
    #[wasm_bindgen(js_name = recentStretches)]
    pub fn recent_stretches(&self) -> usize {
        self.timeline().observer.recent_stretches()
    }

    /// Whether a finger or a pen has been used since the last reset.
    #[wasm_bindgen(js_name = sawTouch)]
    pub fn saw_touch(&self) -> bool {
        self.timeline().saw_touch
    }

    /// The seconds, the share of a good enrolment, the seconds still needed for a template that
    /// can decide, and 1 for a script.
    pub fn progress(&self) -> Vec<f64> {
        let observer = &self.timeline().observer;
        let seconds = observer.present_seconds();
        vec![
            observer.seconds().into(),
            (seconds / RECOMMENDED_SECONDS).min(1.0).into(),
            (LEAST_ENROLMENT_SECONDS - seconds).max(0.0).ceil().into(),
            is_scripted(&observer.profile(Span::Recent)).into(),
        ]
    }
}

/// A sample that waits to be enrolled.
#[cfg(feature = "web")]
#[wasm_bindgen]
pub struct Movement(pub(super) crate::profile::Sample);

#[cfg(feature = "web")]
#[wasm_bindgen]
impl Recorder {
    /// The sample of a span, for the engine.
    pub fn movement(&self, recent: bool) -> Movement {
        Movement(self.timeline().sample(span(recent)))
    }

    /// Discards the evidence, which has been enrolled. The recording stays.
    pub fn spend(&mut self) {
        self.timeline().discard_evidence();
    }

    /// The raw events from one index on, packed.
    pub fn recording(&self, from: usize) -> Result<Vec<f64>, JsError> {
        Ok(packing::pack(recorded(&self.timeline())?.get(from..).unwrap_or_default()))
    }

    /// The raw events as a file.
    #[wasm_bindgen(js_name = recordingCsv)]
    pub fn recording_csv(&self) -> Result<String, JsError> {
        // JavaScript prints the numbers: Rust's printer of floats would be a tenth of the wasm.
        let decimal = |x: f32| String::from(js_sys::Number::from(x).to_js_string());
        let timeline = self.timeline();
        Ok(crate::event::Csv::recording(recorded(&timeline)?).with_coordinates(decimal).to_string())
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

#[cfg(feature = "web")]
fn recorded(timeline: &Timeline) -> Result<&[crate::event::Event], JsError> {
    let events = timeline.recording.as_deref();
    events.ok_or_else(|| JsError::new("raw events are kept only after load({ record: true })"))
}
