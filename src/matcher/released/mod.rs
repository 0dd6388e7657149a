//! Models that earlier releases stored, and all that only they need.

mod format1;
mod format2;

pub(crate) use format2::{Embedding, Scorer};

use super::contents::Contents;
use crate::file::{FileError, Opened};

pub(super) fn read(file: &Opened) -> Result<Contents, FileError> {
    let stored = match file.format {
        1 => file.read::<format1::Stored>()?.migrate().ok_or(file.malformed())?,
        _ => file.read()?,
    };
    Ok(format2::Stored::migrate(stored))
}
