//! Events as a file gives them, before their units are settled and they are cleaned.

mod devices;
mod entry;
mod positions;
mod presses;
mod repeats;
mod session;

pub(super) use entry::{Entry, Row};
pub(super) use session::{Contents, Draft};
