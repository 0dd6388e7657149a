//! Maps over threads where the build has them. Results keep their order, so that nothing
//! computed from them depends on the number of threads.

use std::sync::atomic::{AtomicUsize, Ordering};

#[cfg(feature = "native")]
use rayon::prelude::*;

use crate::progress::Progress;

pub(crate) fn map<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> U + Sync + Send) -> Vec<U> {
    // Items differ in cost, so any of them may be left to another thread.
    #[cfg(feature = "native")]
    let items = items.par_iter().with_max_len(1);
    #[cfg(not(feature = "native"))]
    let items = items.iter();
    items.map(work).collect()
}

/// As [`map`], using the items up. The error is that of the first item that has one.
pub(crate) fn try_map<T: Send, U: Send, E: Send>(
    items: Vec<T>,
    work: impl Fn(T) -> Result<U, E> + Sync + Send,
) -> Result<Vec<U>, E> {
    #[cfg(feature = "native")]
    let items = items.into_par_iter();
    #[cfg(not(feature = "native"))]
    let items = items.into_iter();
    let results: Vec<_> = items.map(work).collect();
    results.into_iter().collect()
}

/// Changes each item, given its place.
pub(crate) fn update<T: Send>(items: &mut [T], work: impl Fn(usize, &mut T) + Sync + Send) {
    #[cfg(feature = "native")]
    let items = items.par_iter_mut();
    #[cfg(not(feature = "native"))]
    let items = items.iter_mut();
    items.enumerate().for_each(|(place, item)| work(place, item));
}

/// As [`map`], reporting each finished item as progress of `stage`.
pub(crate) fn map_reporting<T: Sync, U: Send>(
    items: &[T],
    stage: &'static str,
    progress: Progress,
    work: impl Fn(&T) -> U + Sync + Send,
) -> Vec<U> {
    let done = AtomicUsize::new(0);
    progress(stage, 0.0);
    map(items, |item| {
        let result = work(item);
        progress(stage, (done.fetch_add(1, Ordering::Relaxed) + 1) as f32 / items.len() as f32);
        result
    })
}
