//! Reading and writing data, through the library and through the command line.
#![cfg(feature = "cli")]

mod commands;
mod degenerate;
mod fetch;
mod folders;
mod formats;
mod limits;
mod loaders;
mod outputs;
mod parquet;
mod properties;
mod public_data;
mod quality;
mod report;
mod spellings;
mod support;
