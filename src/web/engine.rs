//! A model and the enrolled people, for the package's `Cursorprint` class.

use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::convert::{js_error, refusal, to_js};
use super::gallery;
use super::recorder::{Movement, Recorder, span};
use crate::features::FeatureSet;
use crate::file::FileError;
use crate::gallery::{Gallery, Person};
use crate::matcher::{Among, Directory, Enrolment, Policy, Watch};
use crate::model::{Model, Recogniser};
use crate::observe::Span;
use crate::profile::{Profile, Sample};
use crate::verdict::UnknownPerson;

/// Answers questions about a [`Recorder`]'s movement.
#[wasm_bindgen]
pub struct Engine {
    recogniser: Recogniser,
    gallery: Gallery,
    watch: Watch,
}

#[derive(Serialize)]
struct ModelInfo<'a> {
    people: &'a [String],
    set: FeatureSet,
    credit: &'a str,
    reference: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Listed<'a> {
    name: &'a str,
    sessions: u32,
    seconds: f32,
    first_used: Option<f64>,
    last_used: Option<f64>,
}

impl<'a> From<&'a Person> for Listed<'a> {
    fn from(&Person { ref name, sessions, seconds, dates, .. }: &'a Person) -> Self {
        let [first_used, last_used] = [0, 1].map(|end| dates.map(|dates| dates[end] as f64));
        Self { name, sessions, seconds, first_used, last_used }
    }
}

fn among(all: bool) -> Among {
    if all { Among::All } else { Among::Enrolled }
}

fn profile(recorder: &Recorder) -> Profile {
    recorder.timeline().observer.profile(Span::Session)
}

fn sample(recorder: &Recorder, recent: bool) -> Sample {
    recorder.timeline().sample(span(recent))
}

#[wasm_bindgen]
impl Engine {
    /// Reads a model file.
    #[wasm_bindgen(constructor)]
    pub fn new(model: &[u8]) -> Result<Self, JsValue> {
        let recogniser = Model::from_bytes(model).map_err(js_error)?.into();
        Ok(Self { recogniser, gallery: Gallery::default(), watch: Watch::default() })
    }

    /// The model's people, feature set and credit.
    pub fn model(&self) -> Result<JsValue, JsValue> {
        to_js(&match &self.recogniser {
            Model::Paper(it) => ModelInfo {
                people: it.people(),
                set: FeatureSet::Paper,
                credit: it.credit(),
                reference: false,
            },
            Model::Full(directory) => {
                let it = directory.matcher();
                ModelInfo {
                    people: it.people(),
                    set: FeatureSet::Full,
                    credit: it.credit(),
                    reference: it.is_reference(),
                }
            }
        })
    }

    /// Ranks the model's people and the gallery's.
    pub fn identify(
        &self,
        recorder: &Recorder,
        recent: bool,
        top: usize,
        all: bool,
    ) -> Result<JsValue, JsValue> {
        to_js(&match &self.recogniser {
            Model::Paper(model) => model.identify(&recorder.timeline().windows, span(recent), top),
            Model::Full(directory) => {
                directory.identify(&sample(recorder, recent), top, among(all))
            }
        })
    }

    /// Checks the movement against one person.
    pub fn verify(
        &self,
        recorder: &Recorder,
        name: &str,
        recent: bool,
        against: Option<String>,
        false_accept: Option<f32>,
        all: bool,
    ) -> Result<JsValue, JsValue> {
        let policy = Policy::new(against.as_deref(), false_accept).map_err(js_error)?;
        let answer = match &self.recogniser {
            Model::Paper(model) => model.verify(&recorder.timeline().windows, span(recent), name),
            Model::Full(directory) => {
                directory.verify(&sample(recorder, recent), name, policy, among(all))
            }
        };
        to_js(&answer.map_err(js_error)?)
    }

    /// The name and the verification of each enrolled person whose decision is new or has changed.
    #[wasm_bindgen(js_name = changedDecisions)]
    pub fn changed_decisions(&mut self, recorder: &Recorder) -> Result<JsValue, JsValue> {
        to_js(&match &self.recogniser {
            Model::Full(directory) => self.watch.changes(directory, &sample(recorder, true)),
            Model::Paper(_) => Vec::new(),
        })
    }

    /// The session's habits, most unusual first.
    pub fn traits(&self, recorder: &Recorder) -> Result<JsValue, JsValue> {
        let traits = self.directory().map(|it| it.matcher().traits(&profile(recorder)));
        to_js(&traits.unwrap_or_default())
    }

    /// How rare the session's movement is.
    pub fn exposure(&self, recorder: &Recorder) -> Result<JsValue, JsValue> {
        to_js(&self.directory().ok().and_then(|it| it.exposure(&profile(recorder))))
    }

    /// Lists the enrolled people.
    pub fn people(&self) -> Result<JsValue, JsValue> {
        to_js(&self.gallery.people().iter().map(|it| Listed::from(&**it)).collect::<Vec<_>>())
    }

    /// The whole gallery as a file.
    pub fn export(&self) -> Vec<u8> {
        self.gallery.to_bytes()
    }

    /// One part of it.
    pub fn part(&self, part: u8) -> Option<Vec<u8>> {
        gallery::write(&gallery::select(&self.gallery, part, true))
    }

    /// Replaces one part. Verdicts know of that once [`Self::commit`] is called.
    #[wasm_bindgen(js_name = setPart)]
    pub fn set_part(&mut self, part: u8, file: Option<Vec<u8>>) -> Result<(), JsValue> {
        let people = gallery::read(file)?;
        self.gallery = gallery::select(&self.gallery, part, false);
        self.gallery.merge(people);
        Ok(())
    }

    /// Puts the parts that were set to use.
    pub fn commit(&mut self) {
        if let Model::Full(directory) = &mut self.recogniser {
            self.watch.follow(directory.gallery(), &self.gallery);
            *directory = directory.with_gallery(self.gallery.clone());
        }
    }

    /// A gallery file with a sample enrolled under `name`.
    pub fn enrol(
        &self,
        file: Option<Vec<u8>>,
        movement: &Movement,
        name: &str,
        now: f64,
        replace: bool,
        force: bool,
    ) -> Result<Vec<u8>, JsValue> {
        let (matcher, mut gallery) =
            (self.directory().map_err(js_error)?.matcher(), gallery::read(file)?);
        // A bad name is told first, since no other movement would mend it.
        gallery.admits(name).map_err(refusal)?;
        let how = Enrolment { now_ms: Some(now as i64), replace, force };
        let template = matcher.enrol(gallery.get(name).as_ref(), &movement.0, 1, how);
        template.and_then(|template| gallery.set(name, template)).map_err(refusal)?;
        Ok(gallery.to_bytes())
    }

    /// A gallery file with a sample added to `name`, if it is clearly theirs.
    pub fn update(
        &self,
        file: Option<Vec<u8>>,
        movement: &Movement,
        name: &str,
        now: f64,
    ) -> Result<Option<Vec<u8>>, JsValue> {
        let (matcher, mut gallery) =
            (self.directory().map_err(js_error)?.matcher(), gallery::read(file)?);
        let mut template = gallery.get(name).ok_or_else(|| js_error(UnknownPerson(name.into())))?;
        let sessions = template.sessions();
        matcher.verify_and_update(
            &movement.0,
            &mut template,
            Policy::default(),
            true,
            Some(now as i64),
        );
        if template.sessions() == sessions {
            return Ok(None);
        }
        gallery.set(name, template).map_err(refusal)?;
        Ok(gallery::write(&gallery))
    }

    fn directory(&self) -> Result<&Directory, FileError> {
        match &self.recogniser {
            Model::Paper(_) => Err(FileError::OtherMethod),
            Model::Full(directory) => Ok(directory),
        }
    }
}
