//! Printing.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;

use crate::dataset::names::printable;

static CARRIES_A_FILE: AtomicBool = AtomicBool::new(false);

/// Gives standard output to a file's bytes, and says whether it was still free. From then on,
/// lines go to standard error.
pub(super) fn reserve_for_a_file() -> bool {
    !CARRIES_A_FILE.swap(true, Ordering::Relaxed)
}

/// Prints a value as one line of JSON.
pub fn json(value: &impl Serialize) -> anyhow::Result<()> {
    line(serde_json::to_string(value)?)
}

/// Prints a line. Unlike `println!`, it does not panic when the reader has gone.
pub fn line(text: impl Display) -> anyhow::Result<()> {
    if CARRIES_A_FILE.load(Ordering::Relaxed) {
        aside(text);
        return Ok(());
    }
    Ok(writeln!(io::stdout(), "{text}")?)
}

/// Prints a line on standard error. Unlike `eprintln!`, it does not panic when that is full or
/// closed: there is then nowhere left to say so.
pub fn aside(text: impl Display) {
    _ = writeln!(io::stderr(), "{text}");
}

/// Prints `note: …` on standard error, with control characters spelt out.
pub fn note(text: impl Display) {
    aside(format_args!("note: {}", printable(&text.to_string())));
}
