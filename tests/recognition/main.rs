//! Features, models, verdicts and defences, through the library and through the command line.
#![cfg(feature = "cli")]

mod accuracy;
mod cohort;
mod commands;
mod defences;
mod extractor;
mod files;
mod movement;
mod shield;
mod stored;
#[allow(dead_code)]
#[path = "../datasets/support.rs"]
mod support;
mod verdicts;
