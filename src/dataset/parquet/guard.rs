//! The `parquet` crate panics on some damaged pages. That is bad input, so it becomes an error.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::dataset::error::Cause;

thread_local! {
    static DECODING: Cell<bool> = const { Cell::new(false) };
}

/// Runs a call into the decoder. After an error, the decoder must not be used again.
pub(super) fn guarded<T>(decode: impl FnOnce() -> Result<T, Cause>) -> Result<T, Cause> {
    static QUIETEN: Once = Once::new();
    QUIETEN.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !DECODING.get() {
                report(panic);
            }
        }));
    });
    DECODING.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(decode));
    DECODING.set(false);
    result.unwrap_or_else(|_| Err(Cause::corrupt("Parquet", "a page is damaged")))
}
