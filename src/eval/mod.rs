//! Measuring recognition without letting a test session reach training.
//!
//! A protocol makes a plan of enrolments, probes and trials. A method scores them into a table.
//! Every figure and curve comes from that table, or from one that was read from a file.

mod baselines;
mod charts;
mod compare;
mod continuous;
mod copies;
mod count;
mod cut;
mod defended;
mod detection;
mod dictionary;
mod error;
mod evaluation;
mod grid;
mod method;
mod naming;
mod options;
mod order;
mod piece;
mod plan;
mod ranking;
mod recogniser;
mod roc;
mod run;
mod scorer;
mod split;
mod study;
mod summary;
mod table;
mod variations;
pub mod visits;

pub use compare::{Compared, Figures, compare};
pub use continuous::Continuous;
pub use count::{Count, Rate};
pub use cut::{BadWindow, Cut};
pub use defended::{Attack, Cost, Defended, Identified, evaluate_defence};
pub use detection::Detection;
pub use dictionary::{DICTIONARY_COLUMNS, dictionary};
pub use error::EvalError;
pub use evaluation::{Evaluation, SPLIT_COLUMNS};
pub use method::{Method, Recording};
pub use naming::Naming;
#[cfg(feature = "cli")]
pub(crate) use options::parse_rate;
pub use options::{Options, Protocol};
pub use ranking::{CalibrationBin, Identification, Metrics};
pub use run::{evaluate, score};
pub use split::Selection;
pub use study::{Matrix, MatrixCell};
pub use summary::{Curves, Labelled, Shares, Summary, Variation};
