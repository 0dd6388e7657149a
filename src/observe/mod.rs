//! Events to a [`Profile`](crate::profile::Profile). No model is involved.
//!
//! Every feature is a sum, and none is an absolute position. Each family of features has a file,
//! in which its groups are defined beside their accumulators.

mod axis;
mod bursts;
pub mod catalogue;
mod clicks;
mod definition;
mod fingerprints;
mod history;
mod lanes;
mod math;
mod motion;
mod observer;
mod path;
mod possible;
mod pulses;
mod sampling;
mod script;
mod sketch;
mod strokes;
mod sums;
mod suspend;
mod totals;
pub mod traits;
pub mod window;

pub use definition::{Channel, Definition};
pub use history::EXPIRY_MS;
pub use motion::shows_movement;
pub use observer::{Observer, Span, profile, sample};
pub use possible::{is_possible, keep_known_groups};
pub use script::is_scripted;
pub use sketch::Sketch;
