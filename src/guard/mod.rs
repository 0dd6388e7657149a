//! When to ask for a second proof: every rule that a site would otherwise have to get right.
//!
//! [`Rules::apply`] takes an account's record, a [`Request`] and the time, and gives the new record
//! and an [`Answer`]. It reads no clock and no storage. A [`Guard`] runs it on a [`Store`].

mod answer;
mod calibration;
mod driver;
mod error;
mod movement;
mod reason;
mod record;
pub mod relay;
mod report;
mod request;
mod rules;
mod setups;
mod survey;

pub use answer::{Answer, Check, Proof, Setup, Status};
pub use calibration::Adoption;
pub use driver::{Guard, Store};
pub use error::{BadCall, GuardError};
pub use reason::CheckReason;
pub use report::{GuardReport, RatesAt};
pub use request::{Action, Request};
pub use rules::{Rules, Settings};
