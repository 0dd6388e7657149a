//! The `parquet` crate panics on some damaged pages. That is bad input, so it becomes an error.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

use crate::dataset::error::Cause;

thread_local! {
    static DECODING: Cell<bool> = const { Cell::new(false) };
}

/// Whether a panic on this thread would now end as a [`ReadError`](crate::dataset::ReadError). A
/// program's own panic hook may then keep quiet.
pub fn panic_becomes_error() -> bool {
    DECODING.get()
}

/// Runs a call into the decoder. After an error, the decoder must not be used again.
pub(super) fn guarded<T>(decode: impl FnOnce() -> Result<T, Cause>) -> Result<T, Cause> {
    DECODING.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(decode));
    DECODING.set(false);
    result.unwrap_or_else(|_| Err(Cause::corrupt("Parquet", "a page is damaged")))
}
