//! Reading and writing data, through the library and through the command line.
#![cfg(feature = "cli")]

mod commands;
mod fetch;
mod folders;
mod formats;
mod limits;
mod parquet;
mod properties;
mod public_data;
mod quality;
mod spellings;
mod support;
