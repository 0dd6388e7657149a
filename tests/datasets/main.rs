//! Reading and writing data, through the library and through the command line.
#![cfg(feature = "cli")]

mod buttons;
mod clocks;
mod columns;
mod commands;
mod degenerate;
mod fetch;
mod folders;
mod formats;
mod json;
mod layouts;
mod limits;
mod loaders;
mod outputs;
mod parquet;
mod parquet_types;
mod properties;
mod public_data;
mod quality;
mod report;
mod research;
mod spellings;
mod streams;
mod support;
mod tools;
