//! Reading and writing data, through the library and through the command line.
#![cfg(feature = "cli")]

mod advice;
mod buttons;
mod clocks;
mod commands;
mod degenerate;
mod fetch;
mod folders;
mod formats;
mod json;
mod layouts;
mod limits;
mod lists;
mod loaders;
mod loggers;
mod outputs;
mod packed;
mod parquet;
mod parquet_types;
mod partitions;
mod preview;
mod properties;
mod public_data;
mod quality;
mod renaming;
mod report;
mod research;
mod roles;
mod spellings;
mod streams;
mod support;
mod tools;
mod trials;
mod unknown;
