//! Reading, checking, writing and simulating mouse data.
//!
//! Every format ends in the same [`Session`](crate::event::Session)s, and every row that does not
//! become an event is counted for [`Dataset::inspect`].

mod arrow;
mod builder;
#[cfg(feature = "native")]
mod disk;
mod draft;
mod error;
mod file;
mod filing;
mod inspection;
mod json;
mod labels;
mod layout;
pub mod limits;
mod mapping;
mod median;
pub mod names;
#[cfg(feature = "parquet")]
mod parquet;
mod path;
mod preview;
mod quality;
mod question;
mod reading;
mod scores;
mod set;
mod sheet;
mod simulate;
mod table;
mod unlisted;
mod unpack;

pub use arrow::durations;
pub use builder::Builder;
#[cfg(feature = "native")]
pub use disk::read_path;
pub use error::{Cause, ReadError};
pub use inspection::{EventCounts, Inspection, SessionSummary};
pub use labels::write_labels;
pub use layout::Layout;
pub use mapping::{ButtonWord, Decimal, Mapping, Meaning, ReadOptions, Screen, TimeUnit, Units};
#[cfg(feature = "parquet")]
pub use parquet::panic_becomes_error;
pub use path::LABELS_FILE;
pub use preview::{preview_columns, preview_file};
pub use quality::{Flag, Flaw};
pub use question::{Answer, Question, Sampled, Setting};
pub use reading::{DropReason, Dropped, Format, Reading, Role};
pub use scores::{RANK_COLUMNS, SCORE_COLUMNS, Score, ScoreTable};
pub use set::{Dataset, SkippedFile};
pub use sheet::{Sheet, Value};
pub use simulate::{Population, simulate};
pub use table::{Column, Heading, Preview, needed_columns, spare_columns};
