//! The wasm side of the package's `Cursorprint` class.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use js_sys::Float64Array;
use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::Window;

use super::collector::Collector;
use super::gallery::Enrolment;
use super::listeners::Listeners;
use super::timeline::Timeline;
use super::{gallery, js_error, packing, to_js};
use crate::event::Kind;
use crate::features::FeatureSet;
use crate::model::{Model, Person, Recogniser, Span};

/// A model, a session, and the listeners that feed it.
#[wasm_bindgen]
pub struct Engine {
    collector: Rc<RefCell<Collector>>,
    listeners: Option<Listeners>,
}

#[derive(Serialize)]
struct ModelInfo<'a> {
    people: &'a [String],
    set: FeatureSet,
    credit: &'a str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Progress {
    events: f64,
    seconds: f32,
    enrolment: f32,
    touch_only: bool,
}

#[derive(Serialize)]
struct Listed<'a> {
    name: &'a str,
    sessions: u32,
    seconds: f32,
}

impl<'a> From<&'a Person> for Listed<'a> {
    fn from(person: &'a Person) -> Self {
        Self { name: &person.name, sessions: person.sessions, seconds: person.seconds() }
    }
}

#[wasm_bindgen]
impl Engine {
    /// Reads a model file. With `record`, the raw events are kept too.
    #[wasm_bindgen(constructor)]
    pub fn new(model: &[u8], record: bool) -> Result<Self, JsValue> {
        let recogniser = Recogniser::new(Model::from_bytes(model).map_err(js_error)?);
        let collector = Collector::new(Timeline::new(recogniser, record));
        Ok(Self { collector: Rc::new(RefCell::new(collector)), listeners: None })
    }

    /// Attaches the listeners.
    pub fn start(&mut self, window: Window) -> Result<(), JsValue> {
        self.listeners = Some(Listeners::attach(window, &self.collector)?);
        Ok(())
    }

    /// Removes the listeners.
    pub fn stop(&mut self) {
        if self.listeners.take().is_some() {
            self.collector.borrow_mut().end_stroke(Kind::Interrupt);
        }
    }

    /// Discards the session.
    pub fn reset(&self) {
        let mut collector = self.collector.borrow_mut();
        collector.saw_touch = false;
        collector.timeline.reset();
    }

    /// Adds packed events, or none of them if one is out of range.
    pub fn push(&self, packed: &Float64Array) -> Result<(), JsError> {
        self.collector.borrow_mut().timeline.push(packing::read(packed)?);
        Ok(())
    }

    /// The raw events from one index on, packed.
    pub fn recording(&self, from: usize) -> Result<Vec<f64>, JsError> {
        match &self.collector.borrow().timeline.recording {
            Some(events) => Ok(packing::pack(events.get(from..).unwrap_or_default())),
            None => Err(JsError::new("raw events are kept only after load({ record: true })")),
        }
    }

    /// The session's sums, for the next page.
    pub fn suspend(&self) -> Vec<u8> {
        self.recogniser().suspend()
    }

    /// Replaces the session with one that was suspended.
    pub fn resume(&self, session: &[u8]) -> Result<(), JsValue> {
        self.collector.borrow_mut().timeline.recogniser.resume(session).map_err(js_error)
    }

    /// The model's people, feature set and credit.
    pub fn model(&self) -> Result<JsValue, JsValue> {
        let recogniser = self.recogniser();
        let model = recogniser.model();
        to_js(&ModelInfo {
            people: model.people(),
            set: model.feature_set(),
            credit: model.credit(),
        })
    }

    /// How much has been observed.
    pub fn progress(&self) -> Result<JsValue, JsValue> {
        let recogniser = self.recogniser();
        to_js(&Progress {
            events: recogniser.events() as f64,
            seconds: recogniser.seconds(),
            enrolment: recogniser.enrolment_progress(),
            touch_only: self.collector.borrow().saw_touch && recogniser.events() == 0,
        })
    }

    /// The names of the paper's features or of all, and their values (NaN where missing).
    pub fn features(&self, paper: bool) -> Result<JsValue, JsValue> {
        let set = if paper { FeatureSet::Paper } else { FeatureSet::Full };
        to_js(&(set.names(), self.recogniser().features(set)))
    }

    /// Ranks the model's people and the gallery's.
    pub fn identify(&self, recent: bool, top: usize) -> Result<JsValue, JsValue> {
        to_js(&self.recogniser().identify(span(recent), top))
    }

    /// Checks the movement against one person.
    pub fn verify(&self, name: &str, recent: bool) -> Result<JsValue, JsValue> {
        to_js(&self.recogniser().verify(name, span(recent)).map_err(js_error)?)
    }

    /// The session's habits, most unusual first.
    pub fn traits(&self) -> Result<JsValue, JsValue> {
        to_js(&self.recogniser().traits())
    }

    /// How rare the session's movement is.
    pub fn exposure(&self) -> Result<JsValue, JsValue> {
        to_js(&self.recogniser().exposure())
    }

    /// The session as it stands, to be enrolled under `name`.
    pub fn enrolment(&self, name: String) -> Enrolment {
        Enrolment { name, profile: self.recogniser().profile() }
    }

    /// Replaces the enrolled people, and lists them.
    #[wasm_bindgen(js_name = setGallery)]
    pub fn set_gallery(&self, file: Option<Vec<u8>>) -> Result<JsValue, JsValue> {
        let gallery = gallery::read(file)?;
        self.collector.borrow_mut().timeline.recogniser.set_gallery(&gallery);
        to_js(&gallery.people().map(Listed::from).collect::<Vec<_>>())
    }

    fn recogniser(&self) -> Ref<'_, Recogniser> {
        Ref::map(self.collector.borrow(), |collector| &collector.timeline.recogniser)
    }
}

fn span(recent: bool) -> Span {
    if recent { Span::Recent } else { Span::Session }
}
