//! What a stretch of movement was like, with no path, position or order.
//!
//! A profile describes itself: it holds named groups, each with a version. A reader uses the
//! groups that it knows and keeps the others, so features can come and go between releases.

pub mod format1;
mod group;
mod packed;
mod sample;
mod summary;

pub use group::Group;
pub(crate) use packed::{rounded, steps};
pub use sample::{ABSENCE_MS, NEWEST_SECONDS, Sample};
pub use summary::{MOST_FINGERPRINTS, Profile, is_mostly_among};
