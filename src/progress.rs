//! Progress of long jobs.

/// Told the current stage and the share of it that is done, from 0 to 1, possibly from several
/// threads.
pub type Progress<'a> = &'a (dyn Fn(&'static str, f32) + Sync);

/// Ignores all progress.
pub const SILENT: Progress<'static> = &|_, _| {};
