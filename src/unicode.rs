//! One text can be typed in several Unicode forms. Wasm uses JavaScript's tables to tell them
//! alike, so that no page downloads its own.

#[cfg(not(target_arch = "wasm32"))]
use unicode_normalization::UnicodeNormalization;

/// The text in its composed form, NFC, in which every name is kept.
pub(crate) fn composed(text: &str) -> String {
    #[cfg(target_arch = "wasm32")]
    return normalised(text, "NFC");
    #[cfg(not(target_arch = "wasm32"))]
    text.nfc().collect()
}

/// The text in NFKC, which also replaces look-alikes such as full-width letters.
#[cfg(feature = "lab")]
pub(crate) fn compatible(text: &str) -> String {
    #[cfg(target_arch = "wasm32")]
    return normalised(text, "NFKC");
    #[cfg(not(target_arch = "wasm32"))]
    text.nfkc().collect()
}

#[cfg(target_arch = "wasm32")]
fn normalised(text: &str, form: &str) -> String {
    // ASCII has one form, and most text is spared the trip to JavaScript.
    if text.is_ascii() { text.into() } else { js_sys::JsString::from(text).normalize(form).into() }
}
