//! Outputs. Each is claimed before the work starts, and appears whole or not at all.

mod file;
mod folder;
mod kind;
mod lock;
mod scratch;

pub use file::Output;
pub use folder::{Folder, write_sessions};
pub use kind::Kind;
pub use lock::lock;
