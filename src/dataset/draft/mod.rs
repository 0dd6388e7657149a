//! Events as a file gives them, before their units are settled and they are cleaned.

mod contents;
mod positions;
mod presses;
mod repeats;
mod session;

pub(super) use contents::Contents;
pub(super) use positions::check_units;
pub(super) use repeats::{drop_repeats, signature};
pub(super) use session::{Draft, Entry};
