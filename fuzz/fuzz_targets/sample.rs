#![no_main]

use cursorprint_fuzz::{check_decision, sealed};

libfuzzer_sys::fuzz_target!(|body: &[u8]| check_decision(&sealed(body)));
