//! Operations on gallery files, which the page runs inside a storage transaction. `undefined`
//! stands for an empty gallery.

use wasm_bindgen::prelude::*;

use super::convert::js_error;
use crate::gallery::Gallery;

pub(super) fn read(file: Option<Vec<u8>>) -> Result<Gallery, JsValue> {
    file.map_or_else(|| Ok(Gallery::default()), |file| Gallery::from_bytes(&file).map_err(js_error))
}

pub(super) fn write(gallery: &Gallery) -> Option<Vec<u8>> {
    gallery.people().first().map(|_| gallery.to_bytes())
}

/// The people of both galleries. Two with one name become one, with each session once.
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

/// Throws if the file can't be read.
#[wasm_bindgen(js_name = checkGallery)]
pub fn check_gallery(file: Option<Vec<u8>>) -> Result<(), JsValue> {
    read(file).map(drop)
}

/// The file of a gallery with nobody in it.
#[wasm_bindgen(js_name = emptyGallery)]
pub fn empty_gallery() -> Vec<u8> {
    Gallery::default().to_bytes()
}
