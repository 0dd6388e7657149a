#![no_main]

use cursorprint::gallery::Gallery;
use cursorprint::model::Model;
use cursorprint_fuzz::{MATCHER, check_usable, sealed};

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    if let Ok(gallery) = Gallery::from_bytes(&sealed(body)) {
        assert!(Gallery::from_bytes(&gallery.to_bytes()).is_ok());
        check_usable(Model::Full(MATCHER.clone()), &gallery);
    }
});
