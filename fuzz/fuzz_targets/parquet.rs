#![no_main]

libfuzzer_sys::fuzz_target!(
    // The fuzzer's own hook aborts, even on a panic that the reader turns into an error.
    init: {
        let abort = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            if !cursorprint::dataset::panic_becomes_error() {
                abort(panic);
            }
        }));
    },
    |bytes: &[u8]| cursorprint_fuzz::check_reader("mouse.parquet", bytes)
);
