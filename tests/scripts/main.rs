//! People are not taken for scripts. `generators.test.ts` has the other half.
#![cfg(feature = "cli")]

#[allow(dead_code)]
#[path = "../datasets/support.rs"]
mod support;

mod people;
mod signs;
