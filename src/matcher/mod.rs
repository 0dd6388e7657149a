//! Profiles in, scores and decisions out. Nothing here sees an event or touches storage.
//!
//! A [`Matcher`] decides a claim against one template. A [`Directory`] adds names, and ranks.

mod claim;
pub(crate) mod codes;
pub(crate) mod cohort;
pub(crate) mod contents;
mod directory;
pub(crate) mod evidence;
pub(crate) mod fitted;
mod format1;
pub(crate) mod judge;
pub(crate) mod layout;
mod model;
pub(crate) mod norms;
pub(crate) mod pair;
pub(crate) mod projection;
mod ranking;
pub(crate) mod space;

pub use directory::{Among, Directory};
pub use judge::{BadRate, FalseAccept, LEAST_ENROLMENT_SECONDS, LEAST_PROBE_SECONDS};
pub use model::{Enrolment, Matcher};
