//! The `cursorprint` command.

// The Python module does without it: beside pyarrow's own copy, it can crash on macOS
// (https://github.com/microsoft/mimalloc/issues/1327).
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    // A damaged Parquet page gets one line of error, without the decoder's panic above it.
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !cursorprint::dataset::panic_becomes_error() {
            report(panic);
        }
    }));
    cursorprint::cli::main()
}
