//! Defences against recognition, as streaming transforms of the events that a page sees.

mod choice;
mod coarse_clock;
mod kloak;
mod mousefaker;
mod outbox;
mod shield;
mod stream;
mod transform;

pub use choice::{Defence, UnknownDefence};
pub use shield::Strength;
pub use stream::Stream;
