//! Tables, whether they come as CSV, JSON, Parquet or decoded columns. A format only has to find
//! its [`Table`]. The columns then get their roles, lists in cells are expanded, and the rows
//! become sessions, in the same way for all.

mod buttons;
mod cell;
mod clock;
mod columnar;
mod delimited;
mod lists;
mod number;
mod parts;
mod preview;
mod roles;
mod rough;
mod rows;
mod sample;
mod schema;
mod sorter;
mod source;
mod spare;
mod streams;
mod tracks;
mod unknown;
mod words;

pub(super) use cell::Cell;
pub use cell::Column;
pub(super) use clock::EPOCH_SECONDS;
pub(super) use columnar::Decoded;
pub use columnar::{needed_columns, spare_columns};
pub(super) use delimited::{Delimited, open_csv};
pub(super) use lists::{Object, Value};
pub(super) use number::{Numbers, Quantity, with_one_mark};
pub(super) use parts::Parts;
pub use preview::{Heading, Preview};
pub(super) use rows::{Found, read_table};
pub(super) use schema::{LABEL_COLUMNS, plain};
pub(super) use sorter::read_name;
#[cfg(feature = "parquet")]
pub(super) use source::Batch;
pub(super) use source::{Need, Sink, Table, find_columns};
