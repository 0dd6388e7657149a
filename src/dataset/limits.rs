//! The most that is read. Each is far above the public datasets, and is checked as early as the
//! format allows.

/// Bytes in one file, packed or not.
pub const FILE_BYTES: u64 = 1 << 30;

/// Bytes in a whole folder, archive or Parquet file, once unpacked.
pub const UNPACKED_BYTES: u64 = 2 << 30;

/// Zip archives inside one another, the outermost included.
pub const ZIP_DEPTH: usize = 3;

/// Bytes in a zip archive that lies inside another, and is therefore held in memory.
pub const INNER_ZIP_BYTES: u64 = 256 << 20;

/// Bytes in one line of a CSV file.
pub const LINE_BYTES: usize = 1 << 20;

/// Bytes in the name of a person or a session.
pub const NAME_BYTES: usize = 1000;

/// Rows in one Parquet file, where a few bytes can stand for any number of them.
pub const PARQUET_ROWS: u64 = 50_000_000;

/// People in a dataset.
pub const PEOPLE: usize = 100_000;

/// Sessions in a dataset, and files in a folder or archive.
pub const SESSIONS: usize = 500_000;

/// Probes times people, in a table of scores.
pub const SCORES: u64 = 50_000_000;

/// Rows that are decoded at a time, which stay in the processor's cache.
pub(super) const BATCH_ROWS: usize = 1024;
