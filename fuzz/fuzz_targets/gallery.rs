#![no_main]

use std::sync::LazyLock;

use cursorprint::model::{Gallery, Model};
use cursorprint_fuzz::{check_usable, sealed};

static MODEL: LazyLock<Model> =
    LazyLock::new(|| Model::from_bytes(include_bytes!("../../models/sapimouse.cpm")).unwrap());

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    if let Ok(gallery) = Gallery::from_bytes(&sealed(body)) {
        assert!(Gallery::from_bytes(&gallery.to_bytes()).is_ok());
        check_usable(MODEL.clone(), &gallery);
    }
});
