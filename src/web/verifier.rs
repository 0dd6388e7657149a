//! The wasm side of the server's `Matcher` class.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use super::convert::{js_error, refusal, to_js, with};
use crate::file::{FileError, FileKind};
use crate::gallery::Template;
use crate::matcher::{Enrolment, FalseAccept, Matcher};
use crate::profile::Profile;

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
        let movement = read(sample, FileKind::Sample, Profile::from_bytes)?;
        let template = template.as_ref().map(read_template).transpose()?;
        let how = Enrolment { now_ms: Some(now as i64), replace, force };
        Ok(self.0.enrol(template.as_ref(), &movement, 1, how).map_err(refusal)?.to_bytes())
    }

    /// The verification, with the `template` to store again.
    pub fn verify(
        &self,
        sample: &Uint8Array,
        template: &Uint8Array,
        false_accept: f32,
        cohort: Vec<Uint8Array>,
        now: f64,
    ) -> Result<JsValue, JsValue> {
        let (probe, mut template) =
            (read(sample, FileKind::Sample, Profile::from_bytes)?, read_template(template)?);
        let cohort: Vec<_> = cohort.iter().map(read_template).collect::<Result<_, _>>()?;
        let rate = FalseAccept::new(false_accept).map_err(js_error)?;
        let answer =
            self.0.verify_and_update(&probe, &mut template, &cohort, rate, Some(now as i64));
        Ok(with(to_js(&answer)?, "template", Uint8Array::from(&template.to_bytes()[..]).into()))
    }
}
