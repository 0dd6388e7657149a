//! The page stores its gallery in parts, each a gallery file, so that a change rewrites only one.
//! These operations run inside a storage transaction. `undefined` stands for a file with nobody.

use wasm_bindgen::prelude::*;

use super::convert::js_error;
use crate::file::crc;
use crate::gallery::Gallery;
use crate::unicode::composed;

pub(super) fn read(file: Option<Vec<u8>>) -> Result<Gallery, JsValue> {
    file.map_or_else(|| Ok(Gallery::default()), |file| Gallery::from_bytes(&file).map_err(js_error))
}

pub(super) fn write(gallery: &Gallery) -> Option<Vec<u8>> {
    gallery.people().first().map(|_| gallery.to_bytes())
}

/// The part that holds this name. Stored galleries depend on it, so it can never change.
#[wasm_bindgen(js_name = partOf)]
pub fn part_of(name: &str) -> u8 {
    crc(composed(name).as_bytes()) as u8
}

/// The people of one part, or of all the others.
pub(super) fn select(gallery: &Gallery, part: u8, inside: bool) -> Gallery {
    gallery.filtered(&|name| (crc(name.as_bytes()) as u8 == part) == inside)
}

/// Each part of a whole gallery, at its number.
#[wasm_bindgen(js_name = splitGallery, unchecked_return_type = "(Uint8Array | undefined)[]")]
pub fn split_gallery(file: Option<Vec<u8>>) -> Result<js_sys::Array, JsValue> {
    let (gallery, parts) = (read(file)?, js_sys::Array::new());
    for part in 0..=u8::MAX {
        let file = write(&select(&gallery, part, true));
        parts.push(&file.map(|it| js_sys::Uint8Array::from(&it[..])).into());
    }
    Ok(parts)
}

/// The people of both galleries. Two with one name become one, with each session once, unless the
/// second is to `replace` the first.
#[wasm_bindgen(js_name = mergeGalleries)]
pub fn merge_galleries(
    first: Option<Vec<u8>>,
    second: Option<Vec<u8>>,
    replace: Option<bool>,
) -> Result<Option<Vec<u8>>, JsValue> {
    let (mut gallery, added) = (read(first)?, read(second)?);
    if replace == Some(true) {
        gallery = gallery.filtered(&|name| added.place(name).is_err());
    }
    gallery.merge(added);
    Ok(write(&gallery))
}

/// The gallery without one person.
#[wasm_bindgen(js_name = withoutPerson)]
pub fn without_person(file: Option<Vec<u8>>, name: &str) -> Result<Option<Vec<u8>>, JsValue> {
    let mut gallery = read(file)?;
    gallery.remove(name);
    Ok(write(&gallery))
}
