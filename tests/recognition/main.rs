//! Features, models, verdicts and defences, through the library and through the command line.
#![cfg(feature = "cli")]

mod accounts;
mod accuracy;
mod claims;
mod commands;
mod defences;
mod files;
mod movement;
mod observer;
mod people;
mod shield;
mod stored;
#[allow(dead_code)]
#[path = "../datasets/support.rs"]
mod support;
mod verdicts;
