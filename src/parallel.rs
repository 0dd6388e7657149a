//! Maps over threads where the build has them. Results keep their order, so that nothing
//! computed from them depends on the number of threads.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::progress::Progress;

pub(crate) fn map<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> U + Sync + Send) -> Vec<U> {
    #[cfg(feature = "cli")]
    let items = rayon::prelude::IntoParallelIterator::into_par_iter(items);
    #[cfg(feature = "cli")]
    use rayon::prelude::ParallelIterator;
    #[cfg(not(feature = "cli"))]
    let items = items.iter();
    items.map(work).collect()
}

/// Changes each item, given its place.
pub(crate) fn update<T: Send>(items: &mut [T], work: impl Fn(usize, &mut T) + Sync + Send) {
    #[cfg(feature = "cli")]
    use rayon::prelude::*;
    #[cfg(feature = "cli")]
    let items = items.par_iter_mut();
    #[cfg(not(feature = "cli"))]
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
