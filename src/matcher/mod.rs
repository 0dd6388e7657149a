//! Samples in, scores and decisions out. Nothing here sees an event or touches storage.
//!
//! A [`Matcher`] decides a claim against one template. A [`Directory`] adds names, and ranks.

mod account;
pub(crate) mod contents;
mod continuity;
pub(crate) mod decide;
mod directory;
pub(crate) mod embed;
pub(crate) mod evidence;
mod growing;
mod join;
pub(crate) mod layout;
pub(crate) mod limits;
mod model;
pub(crate) mod norms;
pub(crate) mod policy;
mod probe;
pub(crate) mod projection;
mod ranking;
mod released;
pub(crate) mod rowwise;
pub(crate) mod score;
mod search;
mod setups;
#[cfg(feature = "guard")]
mod several;
pub(crate) mod site;
mod watch;

pub use account::{Enrolment, Inspection, LEAST_VISIT_SECONDS};
pub use decide::{LEAST_ENROLMENT_SECONDS, LEAST_PROBE_SECONDS};
pub use directory::{Among, Directory};
pub use join::{JoinError, MOST_JOINED};
pub use model::Matcher;
pub use policy::{Against, BadPolicy, FalseAccept, Policy};
#[cfg(feature = "lab")]
pub(crate) use probe::Detail;
pub use watch::Watch;
