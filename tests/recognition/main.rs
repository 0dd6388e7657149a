//! Features, models, verdicts and defences, through the library and through the command line.
#![cfg(feature = "cli")]

mod accounts;
mod accuracy;
mod calibrating;
mod commands;
mod defences;
mod files;
mod forgery;
mod life;
#[path = "../guard/memory.rs"]
mod memory;
mod movement;
mod observer;
mod old_accounts;
mod people;
mod real;
mod shield;
mod signs;
mod stored;
#[allow(dead_code)]
#[path = "../datasets/support.rs"]
mod support;
mod takeover;
mod unscripted;
mod verdicts;
mod visits;
