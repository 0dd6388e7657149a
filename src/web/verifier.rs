//! The wasm side of the server's `Matcher` class.

use js_sys::{Object, Uint8Array};
use wasm_bindgen::prelude::*;

use super::convert::{js_error, refusal, to_js, with};
use crate::file::{FileError, FileKind};
use crate::gallery::Template;
use crate::matcher::{Enrolment, Matcher, Policy};
use crate::profile::Sample;
use crate::train::{self, Calibrated};

/// A model, and no state.
#[wasm_bindgen]
pub struct Verifier(Matcher);

/// Bytes from the network are measured before they are copied in: wasm's memory never shrinks.
fn read<T>(
    bytes: &Uint8Array,
    kind: FileKind,
    parse: fn(&[u8]) -> Result<T, FileError>,
) -> Result<T, JsValue> {
    let fits = bytes.length() as usize <= kind.limit();
    (if fits { parse(&bytes.to_vec()) } else { Err(FileError::TooLarge(kind)) }).map_err(js_error)
}

fn read_sample(bytes: &Uint8Array) -> Result<Sample, JsValue> {
    read(bytes, FileKind::Sample, Sample::from_bytes)
}

/// The allocator grows the memory a page at a time, which for a large site takes longer than the work.
pub(super) fn make_room(bytes: usize) {
    let mut room = Vec::<u8>::new();
    room.try_reserve(bytes).ok();
    drop(std::hint::black_box(room));
}

fn read_templates(all: &[Uint8Array]) -> Result<Vec<Template>, JsValue> {
    let bytes: usize = all.iter().fold(0, |sum, it| sum.saturating_add(it.length() as usize));
    make_room(bytes.saturating_mul(3));
    let read = |(place, bytes)| {
        read_template(bytes).map_err(|cause| {
            with(
                js_error(format_args!("templates[{place}] is not a whole template")),
                "cause",
                cause,
            )
        })
    };
    all.iter().enumerate().map(read).collect()
}

fn read_template(bytes: &Uint8Array) -> Result<Template, JsValue> {
    read(bytes, FileKind::Template, Template::from_bytes)
}

#[wasm_bindgen]
impl Verifier {
    /// Reads a model file.
    #[wasm_bindgen(constructor)]
    pub fn new(model: &[u8]) -> Result<Self, JsValue> {
        Matcher::from_bytes(model).map(Self).map_err(js_error)
    }

    /// A new template, or the given one with the sample added.
    pub fn enrol(
        &self,
        sample: &Uint8Array,
        template: Option<Uint8Array>,
        now: f64,
        replace: bool,
        force: bool,
    ) -> Result<Vec<u8>, JsValue> {
        let movement = read_sample(sample)?;
        let template = template.as_ref().map(read_template).transpose()?;
        let how = Enrolment { now_ms: Some(now as i64), replace, force };
        Ok(self.0.enrol(template.as_ref(), &movement, 1, how).map_err(refusal)?.to_bytes())
    }

    /// The verification, with the `template` to store again.
    pub fn verify(
        &self,
        sample: &Uint8Array,
        template: &Uint8Array,
        against: Option<String>,
        false_accept: Option<f32>,
        learn: bool,
        now: f64,
    ) -> Result<JsValue, JsValue> {
        let (sample, mut template) = (read_sample(sample)?, read_template(template)?);
        let policy = Policy::new(against.as_deref(), false_accept).map_err(js_error)?;
        let answer =
            self.0.verify_and_update(&sample, &mut template, policy, learn, Some(now as i64));
        Ok(with(to_js(&answer)?, "template", Uint8Array::from(&template.to_bytes()[..]).into()))
    }

    /// One sample from several, given when each arrived.
    pub fn join(&self, samples: Vec<Uint8Array>, received: &[f64]) -> Result<Vec<u8>, JsValue> {
        let arrivals =
            samples.iter().zip(received).map(|(bytes, &ms)| Ok((read_sample(bytes)?, ms as i64)));
        Ok(self.0.join(arrivals.collect::<Result<_, JsValue>>()?).map_err(js_error)?.to_bytes())
    }

    /// What a template holds.
    pub fn inspect(&self, template: &Uint8Array) -> Result<JsValue, JsValue> {
        to_js(&self.0.inspect(&read_template(template)?))
    }

    /// The model's rates on a site's templates.
    pub fn measure(
        &self,
        templates: Vec<Uint8Array>,
        false_accept: Option<f32>,
    ) -> Result<JsValue, JsValue> {
        let rate = Policy::new(None, false_accept).map_err(js_error)?.false_accept;
        to_js(&train::measure(&self.0, &read_templates(&templates)?, rate).map_err(js_error)?)
    }

    /// A site's `model`, and its `report`.
    pub fn calibrate(
        &self,
        templates: Vec<Uint8Array>,
        same_computer: bool,
    ) -> Result<JsValue, JsValue> {
        let Calibrated { model, report } =
            train::calibrate(&self.0, &read_templates(&templates)?, same_computer)
                .map_err(js_error)?;
        let result =
            with(Object::new().into(), "model", Uint8Array::from(&model.to_bytes()[..]).into());
        Ok(with(result, "report", to_js(&report)?))
    }
}
