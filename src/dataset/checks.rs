//! Refusing data that is past the limits.

use super::error::Cause;
use super::limits::{FILE_BYTES, PARQUET_ROWS, PEOPLE, SESSIONS, UNPACKED_BYTES};

pub(super) fn check_file(bytes: u64) -> Result<(), Cause> {
    if bytes > FILE_BYTES { Err(Cause::FileTooLarge) } else { Ok(()) }
}

pub(super) fn check_unpacked(bytes: u64) -> Result<(), Cause> {
    if bytes > UNPACKED_BYTES { Err(Cause::UnpackedTooLarge) } else { Ok(()) }
}

pub(super) fn check_table(rows: u64, unpacked_bytes: u64) -> Result<(), Cause> {
    if rows > PARQUET_ROWS { Err(Cause::TooManyRows) } else { check_unpacked(unpacked_bytes) }
}

pub(super) fn check_counts(people: usize, sessions: usize) -> Result<(), Cause> {
    match (people > PEOPLE, sessions > SESSIONS) {
        (true, _) => Err(Cause::TooManyPeople),
        (_, true) => Err(Cause::TooManySessions),
        _ => Ok(()),
    }
}
