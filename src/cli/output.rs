//! Printing.

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;

/// Prints a value as one line of JSON.
pub fn json(value: &impl Serialize) -> anyhow::Result<()> {
    line(serde_json::to_string(value)?)
}

/// Prints a line. Unlike `println!`, it does not panic when the reader has gone.
pub fn line(text: impl Display) -> anyhow::Result<()> {
    Ok(writeln!(io::stdout(), "{text}")?)
}
