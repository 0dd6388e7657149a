#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = if bytes.starts_with(b"\x1f\x8b") { "session.csv.gz" } else { "data.zip" };
    cursorprint_fuzz::check_reader(file, bytes);
});
