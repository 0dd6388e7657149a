//! Parquet, a batch at a time, decoding only the columns that are looked at.

mod batch;
mod guard;
mod pages;
mod types;

use bytes::Bytes;
use parquet::errors::ParquetError;
use parquet::file::metadata::RowGroupMetaData;
use parquet::file::reader::{ChunkReader, FileReader, RowGroupReader, SerializedFileReader};

use self::batch::Batch;
use self::guard::guarded;
pub use self::guard::panic_becomes_error;
use self::pages::CheckedPages;
use self::types::Stored;
use super::checks;
use super::draft::Contents;
use super::error::{Cause, Fault};
use super::mapping::Mapping;
use super::path::DataPath;
use super::table::{Cell, Fields, Rows};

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
    let table = Table::open(file)?;
    let fields = Fields::recognise(&table.header, mapping)?;
    let (needed, spare): (Vec<_>, _) = (fields.needed().collect(), fields.spare());
    let mut rows = Rows::new(fields, path, mapping, false);
    table.read(&needed, &spare, &mut rows, Rows::watches, |rows, line, cells, row| {
        rows.push(line, |column| cells[column].get(row).copied().unwrap_or(Cell::Empty))
    })?;
    rows.finish()
}

/// Visits each row's cells in the columns that `find` chooses from the header.
pub(super) fn read_cells<const N: usize>(
    file: Bytes,
    find: impl Fn(&[String]) -> Result<[usize; N], Cause>,
    mut visit: impl FnMut(u64, [Cell; N]) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let table = Table::open(file)?;
    let places = find(&table.header)?;
    table.read(
        &places,
        &[],
        &mut (),
        |(), _| false,
        |(), line, cells, row| visit(line, places.map(|column| cells[column][row])),
    )
}

struct Table<R: ChunkReader> {
    reader: SerializedFileReader<R>,
    header: Vec<String>,
}

impl<R: ChunkReader + 'static> Table<R> {
    fn open(file: R) -> Result<Self, Cause> {
        let reader = guarded(|| Ok(SerializedFileReader::new(file)?))?;
        let schema = reader.metadata().file_metadata().schema_descr();
        let header = schema.columns().iter().map(|column| column.path().string()).collect();
        Ok(Self { reader, header })
    }

    /// `visit` gets a row's number, a batch of cells by column, and the row's place among those.
    /// A `spare` column is decoded for as long as the `sink` `watches` it.
    fn read<S>(
        &self,
        needed: &[usize],
        spare: &[usize],
        sink: &mut S,
        watches: impl Fn(&S, usize) -> bool,
        mut visit: impl FnMut(&mut S, u64, &[Vec<Cell>], usize) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let Self { reader, header } = self;
        let groups = reader.metadata().row_groups();
        check_size(groups, needed)?;
        let stored = guarded(|| Ok(Stored::of_columns(reader.metadata().file_metadata())))?;
        if let Some(&place) = needed.iter().find(|&&place| stored[place].is_none()) {
            return Err(Cause::UnreadableColumn(header[place].clone()).into());
        }
        let mut used = [needed, spare].concat();
        if check_size(groups, &used).is_err() {
            used.truncate(needed.len());
        }
        let mut line = 0;
        for (index, group) in groups.iter().enumerate() {
            let mut columns =
                guarded(|| open_columns(&*reader.get_row_group(index)?, &used, &stored))?;
            let length = group.num_rows() as usize;
            for start in (0..length).step_by(BATCH_ROWS) {
                let count = BATCH_ROWS.min(length - start);
                let mut cells = vec![Vec::new(); header.len()];
                columns.retain(|(place, _)| needed.contains(place) || watches(sink, *place));
                for (place, column) in &mut columns {
                    cells[*place] = guarded(move || Batch::next(column, count))?;
                }
                for row in 0..count {
                    line += 1;
                    visit(sink, line, &cells, row)?;
                }
            }
        }
        Ok(())
    }
}

fn check_size(groups: &[RowGroupMetaData], needed: &[usize]) -> Result<(), Cause> {
    // A negative size becomes a huge one, and is refused with them.
    let add = |total: u64, size: i64| total.saturating_add(size as u64);
    let chunks = groups.iter().flat_map(|group| needed.iter().map(|&place| group.column(place)));
    checks::table(
        groups.iter().map(RowGroupMetaData::num_rows).fold(0, add),
        chunks.map(|chunk| chunk.uncompressed_size()).fold(0, add),
    )
}

/// Those of the columns that can be read, each with its place.
fn open_columns(
    group: &dyn RowGroupReader,
    places: &[usize],
    stored: &[Option<Stored>],
) -> Result<Vec<(usize, Batch)>, Cause> {
    let open = |(place, stored)| {
        let column = group.metadata().column(place).column_descr_ptr();
        let (rows, nullable) = (group.metadata().num_rows() as u64, column.max_def_level() > 0);
        let pages = CheckedPages::new(group.get_column_page_reader(place)?, rows, nullable);
        Ok((place, Batch::new(pages, column, stored)))
    };
    places.iter().filter_map(|&place| Some((place, stored[place]?))).map(open).collect()
}
