//! Protocols that measure recognition without letting a test session reach training.

mod balabit;
mod bootstrap;
mod charts;
mod claims;
mod continuous;
mod cross_session;
mod defended;
mod detection;
mod error;
mod options;
mod paper;
mod probes;
mod ranking;
mod run;
mod split;
mod summary;
mod unseen;

pub use charts::{Charts, Confusion, Evaluation};
pub use defended::{Attack, Cost, Defended, Identified, evaluate_defence};
pub use error::EvalError;
pub use options::{Options, Protocol};
pub use ranking::CalibrationBin;
pub use run::evaluate;
pub use split::Selection;
pub use summary::*;
