//! Operations on gallery files, which the page runs inside a storage transaction. `undefined`
//! stands for an empty gallery.

use wasm_bindgen::prelude::*;

use super::js_error;
use crate::model::{Gallery, Profile};

/// A session's sums under a name, kept apart from any gallery until they have been saved.
#[wasm_bindgen]
pub struct Enrolment {
    pub(super) name: String,
    pub(super) profile: Profile,
}

#[wasm_bindgen]
impl Enrolment {
    /// The gallery with this session added.
    #[wasm_bindgen(js_name = addTo)]
    pub fn add_to(&self, file: Option<Vec<u8>>) -> Result<Option<Vec<u8>>, JsValue> {
        let mut gallery = read(file)?;
        gallery.enrol(&self.name, &self.profile).map_err(js_error)?;
        Ok(write(&gallery))
    }
}

pub(super) fn read(file: Option<Vec<u8>>) -> Result<Gallery, JsValue> {
    file.map_or_else(|| Ok(Gallery::default()), |file| Gallery::from_bytes(&file).map_err(js_error))
}

fn write(gallery: &Gallery) -> Option<Vec<u8>> {
    gallery.people().next().map(|_| gallery.to_bytes())
}

/// The people of both galleries. Two with one name become one, with the sessions of both.
#[wasm_bindgen(js_name = mergeGalleries)]
pub fn merge_galleries(
    first: Option<Vec<u8>>,
    second: Option<Vec<u8>>,
) -> Result<Option<Vec<u8>>, JsValue> {
    let mut gallery = read(first)?;
    gallery.merge(read(second)?);
    Ok(write(&gallery))
}

/// The gallery without one person.
#[wasm_bindgen(js_name = withoutPerson)]
pub fn without_person(file: Option<Vec<u8>>, name: &str) -> Result<Option<Vec<u8>>, JsValue> {
    let mut gallery = read(file)?;
    gallery.remove(name);
    Ok(write(&gallery))
}

/// The file of a gallery with nobody in it.
#[wasm_bindgen(js_name = emptyGallery)]
pub fn empty_gallery() -> Vec<u8> {
    Gallery::default().to_bytes()
}
