//! Reading and writing data, through the library and through the command line.
#![cfg(feature = "cli")]

mod clocks;
mod columns;
mod commands;
mod degenerate;
mod fetch;
mod folders;
mod formats;
#[path = "../../fuzz/src/lib.rs"]
#[expect(dead_code, reason = "the fuzz targets use the rest")]
mod fuzzed;
mod inputs;
mod json;
mod limits;
mod lists;
mod loaders;
mod outputs;
mod parquet;
mod parts;
mod preview;
mod properties;
mod public_data;
mod quality;
mod questions;
mod renaming;
mod report;
mod research;
mod spellings;
mod support;
mod trials;
