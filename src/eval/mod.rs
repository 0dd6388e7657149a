//! Protocols that measure recognition without letting a test session reach training.

mod balabit;
mod bootstrap;
mod charts;
mod claims;
mod continuous;
mod copies;
mod cross_session;
mod defended;
mod detection;
mod dictionary;
mod error;
mod evaluation;
mod matrix;
mod options;
mod order;
mod paper;
mod probes;
mod ranking;
mod run;
mod scored;
mod split;
mod stretch;
mod summary;
mod unseen;

pub use charts::{Charts, Confusion};
pub use defended::{Attack, Cost, Defended, Identified, evaluate_defence};
pub use dictionary::{DICTIONARY_COLUMNS, dictionary};
pub use error::EvalError;
pub use evaluation::{Evaluation, SPLIT_COLUMNS};
pub use options::{Options, Protocol};
pub use ranking::CalibrationBin;
pub use run::evaluate;
pub use scored::{Scored, compare, score};
pub use split::Selection;
pub use stretch::{Role, Stretch};
pub use summary::*;
