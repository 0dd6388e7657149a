//! A session's movement. It knows no model.

use wasm_bindgen::prelude::*;

use super::packing::{self, Packed};
use super::timeline::Timeline;
use crate::matcher::LEAST_ENROLMENT_SECONDS;
use crate::observe::{Observer, Span, is_scripted};

/// Seconds of activity that make a good enrolment.
const RECOMMENDED_SECONDS: f32 = 60.0;

/// The wasm side of the package's classes that observe.
#[wasm_bindgen]
pub struct Recorder {
    pub(super) timeline: Timeline,
}

pub(super) fn span(recent: bool) -> Span {
    if recent { Span::Recent } else { Span::Session }
}

#[wasm_bindgen]
impl Recorder {
    /// With `record`, the raw events are kept too; with `paper`, the windows for its forest.
    #[wasm_bindgen(constructor)]
    pub fn new(record: bool, paper: Option<bool>) -> Self {
        Self { timeline: Timeline::new(record, paper == Some(true)) }
    }

    /// Adds a live event, with the time of its DOM `timeStamp`.
    pub fn add(&mut self, time_stamp: f64, kind: usize, x: f32, y: f32, width: u16) {
        if let Some(kind) = packing::kind(kind) {
            self.timeline.add_live(time_stamp, kind, x, y, width.try_into().ok());
        }
    }

    /// Ends the current stroke with a leave or an interrupt.
    #[wasm_bindgen(js_name = endStroke)]
    pub fn end_stroke(&mut self, kind: usize) {
        if let Some(kind) = packing::kind(kind) {
            self.timeline.end_stroke(kind);
        }
    }

    /// Discards the session.
    pub fn reset(&mut self) {
        self.timeline.reset();
    }

    /// Lets time pass with no input, and says whether the evidence has just expired.
    pub fn wait(&mut self, ms: f64) -> bool {
        self.timeline.wait(ms as u64)
    }

    /// Adds packed events, and says whether it did: none are added if one is out of range.
    pub fn push(&mut self, packed: &Packed) -> bool {
        packing::read(packed).map(|events| self.timeline.push(events)).is_some()
    }

    /// The session's sums, for the next page.
    pub fn suspend(&self) -> Vec<u8> {
        self.timeline.observer.suspend()
    }

    /// Replaces the evidence with that of a suspended session. One that can't be read, such as a
    /// later release's, is passed over, and the page starts afresh.
    pub fn resume(&mut self, session: &[u8]) {
        if let Ok(observer) = Observer::resume(session) {
            self.timeline.discard_evidence();
            self.timeline.observer = observer;
        }
    }

    /// The profile of a span, as bytes.
    pub fn sample(&self, recent: bool) -> Vec<u8> {
        self.timeline.observer.profile(span(recent)).to_bytes()
    }

    /// How many events there have been since the last reset.
    pub fn events(&self) -> f64 {
        self.timeline.events as f64
    }

    /// The seconds, the share of a good enrolment, the seconds that the least one still needs, and
    /// 1 for a script.
    pub fn progress(&self) -> Vec<f64> {
        let observer = &self.timeline.observer;
        let seconds = observer.seconds();
        vec![
            seconds.into(),
            (seconds / RECOMMENDED_SECONDS).min(1.0).into(),
            (LEAST_ENROLMENT_SECONDS - seconds).max(0.0).ceil().into(),
            is_scripted(&observer.profile(Span::Recent)).into(),
        ]
    }
}

#[cfg(feature = "web")]
#[wasm_bindgen]
impl Recorder {
    /// Discards the evidence, which has been enrolled. The recording stays.
    pub fn spend(&mut self) {
        self.timeline.discard_evidence();
    }

    /// The raw events from one index on, packed.
    pub fn recording(&self, from: usize) -> Result<Vec<f64>, JsError> {
        match &self.timeline.recording {
            Some(events) => Ok(packing::pack(events.get(from..).unwrap_or_default())),
            None => Err(JsError::new("raw events are kept only after load({ record: true })")),
        }
    }

    /// The names of the paper's features or of the full set, and their values (NaN where missing).
    pub fn features(&self, paper: bool) -> Result<JsValue, JsValue> {
        use crate::features::FeatureSet;
        let timeline = &self.timeline;
        super::convert::to_js(&match paper {
            true => (FeatureSet::Paper.names(), timeline.paper.values().to_vec()),
            false => (
                FeatureSet::Full.names(),
                crate::observe::catalogue::values(&timeline.observer.profile(Span::Session)),
            ),
        })
    }
}
