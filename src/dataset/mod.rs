//! Reading, checking, writing and simulating mouse data.
//!
//! Every format ends in the same [`Session`](crate::event::Session)s, and every row that does not
//! become an event is counted for [`Dataset::inspect`].

mod builder;
mod columns;
#[cfg(feature = "native")]
mod disk;
mod draft;
mod dropped;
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
mod quality;
mod reading;
mod scores;
mod set;
mod sheet;
mod simulate;
mod table;
mod unpack;

pub use builder::Builder;
pub use columns::columns_of;
#[cfg(feature = "native")]
pub use disk::read_path;
pub use dropped::{DropReason, Dropped};
pub use error::{Cause, ReadError};
pub use inspection::{EventCounts, Inspection, SessionSummary};
pub use labels::{LABELS_FILE, write_labels};
pub use layout::Layout;
pub use mapping::{Decimal, Mapping, Meaning, ReadOptions, Screen, TimeUnit, Units};
#[cfg(feature = "parquet")]
pub use parquet::panic_becomes_error;
pub use quality::{Flag, Flaw};
pub use reading::{Format, Reading, Role};
pub use scores::{SCORE_COLUMNS, Score, ScoreTable};
pub use set::{Dataset, SkippedFile};
pub use sheet::{Sheet, Value, io_error};
pub use simulate::{Population, simulate};
pub use table::{Column, needed_columns, spare_columns};
