//! Parquet, a batch at a time, decoding only the columns that are needed.

mod batch;
mod dictionary;
mod guard;
mod pages;

use parquet::errors::ParquetError;
use parquet::file::metadata::RowGroupMetaData;
use parquet::file::reader::{ChunkReader, FileReader, RowGroupReader, SerializedFileReader};

use self::batch::Batch;
use self::guard::guarded;
use self::pages::CheckedPages;
use super::draft::Contents;
use super::error::{Cause, Fault};
use super::limits;
use super::path::DataPath;
use super::table::{Cell, Layout, Mapping, Rows};

/// Small enough for a batch to stay in the processor's cache.
const BATCH_ROWS: usize = 1024;

impl From<ParquetError> for Cause {
    fn from(error: ParquetError) -> Self {
        Self::corrupt("Parquet", error.to_string().trim_start_matches("Parquet error: "))
    }
}

pub(super) fn read_parquet(
    file: impl ChunkReader + 'static,
    path: &DataPath,
    mapping: &Mapping,
) -> Result<Contents, Fault> {
    let reader = guarded(|| Ok(SerializedFileReader::new(file)?))?;
    let metadata = reader.metadata();
    let schema = metadata.file_metadata().schema_descr();
    let header: Vec<_> = schema.columns().iter().map(|column| column.path().string()).collect();
    let layout = Layout::recognise(&header, mapping)?;
    let needed: Vec<_> = layout.needed().collect();
    check_size(metadata.row_groups(), &needed)?;

    let mut rows = Rows::new(layout, path, mapping, false);
    let mut line = 0;
    for (index, group) in metadata.row_groups().iter().enumerate() {
        let mut columns = guarded(|| open_columns(&*reader.get_row_group(index)?, &needed))?;
        let length = group.num_rows() as usize;
        for start in (0..length).step_by(BATCH_ROWS) {
            let count = BATCH_ROWS.min(length - start);
            let mut cells = vec![Vec::new(); header.len()];
            for (column, &place) in columns.iter_mut().zip(&needed) {
                cells[place] = guarded(move || Batch::next(column, count))?;
            }
            for row in 0..count {
                line += 1;
                rows.push(line, |column| cells[column].get(row).copied().unwrap_or(Cell::Empty))?;
            }
        }
    }
    rows.finish()
}

fn check_size(groups: &[RowGroupMetaData], needed: &[usize]) -> Result<(), Cause> {
    // A negative size becomes a huge one, and is refused with them.
    let add = |total: u64, size: i64| total.saturating_add(size as u64);
    let chunks = groups.iter().flat_map(|group| needed.iter().map(|&place| group.column(place)));
    limits::check_table(
        groups.iter().map(RowGroupMetaData::num_rows).fold(0, add),
        chunks.map(|chunk| chunk.uncompressed_size()).fold(0, add),
    )
}

fn open_columns(group: &dyn RowGroupReader, needed: &[usize]) -> Result<Vec<Batch>, Cause> {
    let open = |&place: &usize| {
        let (chunk, rows) = (group.metadata().column(place), group.metadata().num_rows() as u64);
        let nullable = chunk.column_descr().max_def_level() > 0;
        Batch::new(CheckedPages::new(group.get_column_page_reader(place)?, rows, nullable), chunk)
    };
    needed.iter().map(open).collect()
}
