//! Parquet, a batch at a time, decoding only the columns that are looked at.

mod batch;
mod guard;
mod pages;
mod types;

use parquet::errors::ParquetError;
use parquet::file::metadata::{ColumnChunkMetaData, RowGroupMetaData};
use parquet::file::reader::{ChunkReader, FileReader, SerializedFileReader};
use parquet::schema::types::ColumnDescPtr;

use self::batch::{Batch, Cells};
use self::guard::guarded;
pub use self::guard::panic_becomes_error;
use self::types::Stored;
use super::checks::check_table;
use super::error::{Cause, Result};
use super::limits::BATCH_ROWS;
use super::table::{Cell, Sink, Table};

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
        let (needed, watched) = sink.columns();
        self.check_size(&needed)?;
        if let Some(&at) = needed.iter().find(|&&at| self.stored[at].is_none()) {
            return Err(Cause::UnreadableColumn(self.header[at].clone()).into());
        }
        let mut used = needed.clone();
        for at in watched.into_iter().filter(|at| !needed.contains(at)) {
            used.push(at);
            used.truncate(used.len() - usize::from(self.check_size(&used).is_err()));
        }
        let mut line = 0;
        for (index, metadata) in self.reader.metadata().row_groups().iter().enumerate() {
            let group = guarded(|| Ok(self.reader.get_row_group(index)?))?;
            let open = |(at, stored)| Ok((at, guarded(|| Batch::open(&*group, at, stored))?));
            let readable = used.iter().filter_map(|&at| Some((at, self.stored[at]?)));
            let mut columns: Vec<_> = readable.map(open).collect::<Result<_>>()?;
            let length = metadata.num_rows() as usize;
            for start in (0..length).step_by(BATCH_ROWS) {
                let (count, watched) = (BATCH_ROWS.min(length - start), sink.columns().1);
                let mut cells = vec![Cells::default(); self.header.len()];
                columns.retain(|(at, _)| needed.contains(at) || watched.contains(at));
                for (at, column) in &mut columns {
                    cells[*at] = guarded(move || Batch::next(column, count))?;
                }
                let rows: Vec<_> = cells.iter().map(Cells::rows).collect();
                let cells: Vec<_> = rows.iter().map(|it| &**it).collect();
                if !sink.push_batch(line..line + count, &cells)? {
                    return Ok(());
                }
                line += count;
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
