//! Tables of events or of trials, whether they come as CSV, as JSON or as decoded columns.

mod cell;
mod clock;
mod columnar;
mod delimited;
mod fields;
mod number;
mod rows;
mod schema;
mod shape;
mod sorter;
mod spare;
mod streams;
mod tracks;
mod trials;
mod unread;
mod words;

pub(super) use cell::Cell;
pub(super) use clock::EPOCH_SECONDS;
pub(super) use columnar::read_columns;
pub use columnar::{Column, needed_columns, spare_columns};
pub(super) use delimited::{Records, header, read_csv};
#[cfg(feature = "parquet")]
pub(super) use fields::Fields;
pub(super) use number::{Numbers, Quantity};
#[cfg(feature = "parquet")]
pub(super) use rows::Rows;
pub(super) use schema::{LABEL_COLUMNS, plain};
pub(super) use shape::Shape;
pub(super) use sorter::read_name;
