//! Parquet, a batch at a time, decoding only the columns that are looked at.

mod decoder;
mod pages;
mod types;

use std::panic::{self, AssertUnwindSafe};

use parquet::errors::ParquetError;
use parquet::file::metadata::{ColumnChunkMetaData, RowGroupMetaData};
use parquet::file::reader::{ChunkReader, FileReader, SerializedFileReader};
use parquet::schema::types::ColumnDescPtr;

use self::decoder::Decoder;
use self::types::Stored;
use super::error::{Cause, Result, check_table};
use super::limits::BATCH_ROWS;
use super::table::{Batch, Cell, Need, Sink, Table};

impl From<ParquetError> for Cause {
    fn from(error: ParquetError) -> Self {
        Self::corrupt("Parquet", error.to_string().trim_start_matches("Parquet error: "))
    }
}

pub(super) struct Parquet<R: ChunkReader> {
    reader: SerializedFileReader<R>,
    header: Vec<String>,
    stored: Vec<Option<Stored>>,
}

impl<R: ChunkReader + 'static> Parquet<R> {
    pub fn open(file: R) -> Result<Self, Cause> {
        guarded(|| {
            let reader = SerializedFileReader::new(file)?;
            let metadata = reader.metadata().file_metadata();
            let header = metadata.schema_descr().columns().iter().map(name).collect();
            Ok(Self { header, stored: Stored::of_columns(metadata), reader })
        })
    }

    /// The columns that are read, and as many of the watched ones as the limits leave room for.
    fn columns(&self, needs: &[Need]) -> Result<Vec<usize>, Cause> {
        let mut used: Vec<_> = (0..needs.len()).filter(|&at| needs[at] >= Need::Read).collect();
        self.check_size(&used)?;
        if let Some(&at) = used.iter().find(|&&at| self.stored[at].is_none()) {
            return Err(Cause::UnreadableColumn(self.header[at].clone()));
        }
        for at in (0..needs.len()).filter(|&at| needs[at] == Need::Watched) {
            used.push(at);
            used.truncate(used.len() - usize::from(self.check_size(&used).is_err()));
        }
        Ok(used)
    }

    fn check_size(&self, columns: &[usize]) -> Result<(), Cause> {
        // A negative size becomes a huge one, and is refused with them.
        let add = |total: u64, size: i64| total.saturating_add(size as u64);
        // A few bytes can stand for a list of any length, which is then held whole.
        let size = |chunk: &ColumnChunkMetaData| match chunk.column_descr().max_rep_level() {
            0 => chunk.uncompressed_size(),
            _ => chunk.num_values().saturating_mul(size_of::<Cell>() as i64),
        };
        let groups = self.reader.metadata().row_groups().iter();
        let chunks = groups.clone().flat_map(|group| columns.iter().map(|&at| group.column(at)));
        let rows = groups.map(RowGroupMetaData::num_rows).fold(0, add);
        check_table(rows, chunks.map(size).fold(0, add))
    }
}

impl<R: ChunkReader + 'static> Table for Parquet<R> {
    fn header(&self) -> &[String] {
        &self.header
    }

    fn scan(&self, sink: &mut impl Sink) -> Result<()> {
        let (used, mut lines_before) = (self.columns(sink.needs())?, 0);
        for (index, metadata) in self.reader.metadata().row_groups().iter().enumerate() {
            let group = guarded(|| Ok(self.reader.get_row_group(index)?))?;
            let mut decoders = Vec::new();
            for (at, stored) in used.iter().filter_map(|&at| Some((at, self.stored[at]?))) {
                decoders.push((at, guarded(|| Decoder::open(&*group, at, stored))?));
            }
            let length = metadata.num_rows() as usize;
            for start in (0..length).step_by(BATCH_ROWS) {
                let (rows, needs) = (BATCH_ROWS.min(length - start), sink.needs());
                let mut columns = vec![None; self.header.len()];
                decoders.retain(|(at, _)| needs[*at] > Need::Unused);
                for (at, decoder) in &mut decoders {
                    guarded(|| decoder.next(rows, needs[*at] == Need::Measured))?;
                    columns[*at] = Some(&decoder.column);
                }
                if !sink.push_batch(&Batch { columns: &columns, rows: 0..rows, lines_before })? {
                    return Ok(());
                }
                lines_before += rows;
            }
        }
        Ok(())
    }
}

/// A list's values lie in `NAME.list.element`, and the fields of its objects below that.
fn name(column: &ColumnDescPtr) -> String {
    let parts = column.path().parts();
    let outside = parts.iter().take(1).chain(parts.iter().skip(3)).cloned();
    if column.max_rep_level() > 0 { Vec::from_iter(outside).join("_") } else { parts.join(".") }
}

thread_local! {
    static DECODING: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

/// Whether a panic on this thread would now end as a [`ReadError`](crate::dataset::ReadError). A
/// program's own panic hook may then keep quiet.
pub fn panic_becomes_error() -> bool {
    DECODING.get()
}

/// Runs a call into the decoder, which panics on some damaged pages. That is bad input, so it
/// becomes an error, after which the decoder must not be used again.
fn guarded<T>(decode: impl FnOnce() -> Result<T, Cause>) -> Result<T, Cause> {
    DECODING.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(decode));
    DECODING.set(false);
    result.unwrap_or_else(|_| Err(Cause::corrupt("Parquet", "a page is damaged")))
}
