#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| cursorprint_fuzz::check_reader("session.json", bytes));
