//! Writes a wasm file's JavaScript and types, as `wasm-bindgen --target web` does. That program
//! also holds a test runner and a web server, which take minutes to compile.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

const USAGE: &str = "usage: cursorprint-bindgen WASM FOLDER NAME [--embed [UNUSED...]]";

/// A panic in a page formats a message that nothing prints, and then traps. With these functions
/// trapping at once, wasm-opt drops the rest. None of them returns to anything but a panic.
const PANICS: [&str; 7] = [
    "::panicking::panic_fmt",
    "::panicking::panic_bounds_check",
    "::panicking::panic_handler",
    "::panicking::panic_with_hook",
    "::index::slice_index_fail",
    "::result::unwrap_failed",
    "::alloc::handle_alloc_error",
];

/// With `--embed`, the package finds the wasm itself, and panics trap at once. So do functions whose
/// names contain one of `UNUSED`: those that only a panic would call.
fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let ([wasm, folder, name], flags) = arguments.split_first_chunk().ok_or(USAGE)?;
    let trapping = match flags {
        [] => Vec::new(),
        ["--embed", unused @ ..] => [&PANICS, unused].concat(),
        _ => return Err(USAGE.into()),
    };
    let mut output = Bindgen::new()
        .web(true)?
        .input_path(wasm)
        .out_name(name)
        .typescript(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .omit_default_module_path(!flags.is_empty())
        .generate_output()?;
    for function in output.wasm_mut().funcs.iter_mut() {
        if function.name.as_ref().is_some_and(|name| trapping.iter().any(|it| name.contains(it))) {
            let mut body = function.kind.unwrap_local_mut().builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
    Ok(output.emit(folder)?)
}
