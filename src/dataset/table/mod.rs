//! Tables of events, whether they come as CSV text or as decoded columns.

mod cell;
mod clock;
mod columnar;
mod delimited;
mod layout;
mod mapping;
mod mousetrap;
mod number;
mod rows;
mod schema;
mod sorter;
mod words;

#[cfg(feature = "parquet")]
pub(super) use cell::Cell;
pub(super) use clock::EPOCH_SECONDS;
pub(super) use columnar::read_columns;
pub use columnar::{Column, needed_columns};
pub(super) use delimited::{Records, read_csv};
#[cfg(feature = "parquet")]
pub(super) use layout::Layout;
pub use mapping::{Decimal, Mapping, Meaning, TimeUnit};
#[cfg(feature = "parquet")]
pub(super) use rows::Rows;
pub use schema::Format;
pub(super) use schema::plain;
