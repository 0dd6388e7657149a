//! What every format gives: a header, and rows of cells.

use std::borrow::Cow;
use std::ops::Range;

use super::cell::{Cell, Column};
use super::schema::plain;
use crate::dataset::error::{Cause, Result};

/// How much a column is wanted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::dataset) enum Need {
    Unused,
    /// It is worth decoding, where it can be.
    Watched,
    Read,
    /// It is read as a time or a position, so that its last digits do not count, as a name's do.
    Measured,
}

type Visit<'v> = dyn for<'a> FnMut(u64, &dyn Fn(usize) -> Cell<'a>) -> Result<bool, Cause> + 'v;

pub(in crate::dataset) trait Table {
    fn header(&self) -> &[String];

    /// Hands the rows to `sink` from the first on, until it is full.
    fn scan(&self, sink: &mut impl Sink) -> Result<()>;

    /// Whether it comes from a place where a point may group thousands.
    fn has_semicolons(&self) -> bool {
        false
    }

    /// Whether its columns have names, and are not merely numbered here.
    fn has_header(&self) -> bool {
        true
    }

    /// Visits each row's line and cells, for as long as `visit` asks for more.
    fn visit(&self, needs: Vec<Need>, visit: &mut Visit) -> Result<()> {
        self.scan(&mut (needs, visit))
    }

    /// Visits each row's line, and its cells in the columns of these names.
    fn for_each<const N: usize>(
        &self,
        names: [&str; N],
        mut visit: impl FnMut(u64, [Cell; N]) -> Result<(), Cause>,
    ) -> Result<()> {
        let places = find_columns(self.header(), names)?;
        let mut needs = vec![Need::Unused; self.header().len()];
        places.iter().for_each(|&at| needs[at] = Need::Read);
        self.visit(needs, &mut |line, cell| visit(line, places.map(cell)).map(|()| true))
    }
}

/// Gives one row's cell in a column. Rare paths ask for a cell again, since keeping it for them
/// would make every row copy it through memory.
pub(in crate::dataset) trait Row<'a>: Fn(usize) -> Cell<'a> + Copy {
    /// The cell as a name or word.
    #[inline(always)]
    fn bytes(self, at: usize) -> Cow<'a, [u8]> {
        if let Cell::Text(text) = self(at) {
            text.into()
        } else {
            self(at).text().into_bytes().into()
        }
    }
}

impl<'a, F: Fn(usize) -> Cell<'a> + Copy> Row<'a> for F {}

/// Some rows of decoded columns.
pub(in crate::dataset) struct Batch<'a> {
    pub columns: &'a [Option<&'a Column>],
    pub rows: Range<usize>,
    /// How many lines come before the columns' first row.
    pub lines_before: usize,
}

impl Batch<'_> {
    pub fn push_row(&self, row: usize, sink: &mut (impl Sink + ?Sized)) -> Result<bool> {
        let (columns, line) = (self.columns, (self.lines_before + row + 1) as u64);
        let has_room = sink.push(
            line,
            #[inline(always)]
            move |at| if let Some(column) = columns[at] { column.cell(row) } else { Cell::Empty },
        );
        has_room.map_err(|cause| cause.on_line(line))
    }
}

pub(in crate::dataset) trait Sink {
    /// For each column.
    fn needs(&self) -> &[Need];

    /// Takes one row, and says whether it has room for more.
    fn push<'a>(&mut self, line: u64, cell: impl Row<'a>) -> Result<bool, Cause>;

    /// The same for several rows.
    fn push_batch(&mut self, batch: &Batch) -> Result<bool> {
        let push = |has_room, row| Ok(has_room && batch.push_row(row, self)?);
        batch.rows.clone().try_fold(true, push)
    }

    /// Notes that another file's rows follow this line.
    fn join(&mut self, _line: u64) {}
}

impl Sink for (Vec<Need>, &mut Visit<'_>) {
    fn needs(&self) -> &[Need] {
        &self.0
    }

    fn push<'a>(&mut self, line: u64, cell: impl Row<'a>) -> Result<bool, Cause> {
        self.1(line, &cell)
    }
}

pub(in crate::dataset) fn find_columns<const N: usize>(
    header: &[String],
    names: [&str; N],
) -> Result<[usize; N], Cause> {
    let mut places = [0; N];
    for (place, name) in places.iter_mut().zip(names) {
        *place = find_column(header, name)?;
    }
    Ok(places)
}

/// The column of exactly this name, or else of this name however it is spelt.
pub(super) fn find_column(header: &[String], name: &str) -> Result<usize, Cause> {
    let (is_exact, wanted) = (header.iter().any(|other| other == name), plain(name));
    let is_alike = |other: &str| !wanted.is_empty() && plain(other) == wanted;
    let fits = |other: &str| if is_exact { other == name } else { is_alike(other) };
    match (0..header.len()).filter(|&at| fits(&header[at])).collect::<Vec<_>>()[..] {
        [] => Err(Cause::NoSuchColumn { name: name.to_owned(), columns: header.to_vec() }),
        [at] => Ok(at),
        _ => Err(Cause::RepeatedColumn(name.to_owned())),
    }
}
