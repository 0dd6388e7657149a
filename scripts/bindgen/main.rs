//! Writes a wasm file's JavaScript and types, as `wasm-bindgen --target web` does. That program
//! also holds a test runner and a web server, which take minutes to compile.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

const USAGE: &str = "usage: cursorprint-bindgen WASM FOLDER NAME [--omit-default-module-path]";

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let ([wasm, folder, name], flags) = arguments.split_first_chunk().ok_or(USAGE)?;
    let omit_default_module_path = match flags {
        [] => false,
        [flag] if flag == "--omit-default-module-path" => true,
        _ => return Err(USAGE.into()),
    };
    Bindgen::new()
        .web(true)?
        .input_path(wasm)
        .out_name(name)
        .typescript(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .omit_default_module_path(omit_default_module_path)
        .generate(folder)?;
    Ok(())
}
