//! Turns the models that earlier releases stored into today's types.

mod format1;
mod format2;
mod format3;

use super::contents::Contents;
use crate::file::{FileError, Opened};

pub(super) fn read(file: &Opened) -> Result<Contents, FileError> {
    let stored = match file.format {
        1 => file.read::<format1::Stored>()?.migrate().ok_or(file.malformed())?.migrate(),
        2 => file.read::<format2::Stored>()?.migrate(),
        _ => file.read()?,
    };
    Ok(format3::Stored::migrate(stored))
}
