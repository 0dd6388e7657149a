#![no_main]

use cursorprint::gallery::Gallery;
use cursorprint::model::Model;
use cursorprint_fuzz::{check_usable, sealed};

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    if let Ok(model) = Model::from_bytes(&sealed(body)) {
        check_usable(model, &Gallery::default());
    }
});
