//! What every format gives: a header, and rows of cells.

use std::borrow::Cow;
use std::ops::Range;

use super::cell::Cell;
use super::schema::plain;
use crate::dataset::error::{Cause, Result};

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

    /// Visits each row's line, and its cells in the columns of these names.
    fn for_each<const N: usize>(
        &self,
        names: [&str; N],
        visit: impl FnMut(u64, [Cell; N]) -> Result<(), Cause>,
    ) -> Result<()> {
        self.scan(&mut (find_columns(self.header(), names)?, visit))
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

pub(in crate::dataset) trait Sink {
    /// The columns that must be decoded, and those that are still worth it where they can be.
    fn columns(&self) -> (Vec<usize>, Vec<usize>);

    /// Takes one row, and says whether it has room for more.
    fn push<'a>(&mut self, line: u64, cell: impl Row<'a>) -> Result<bool, Cause>;

    /// The same for some rows, counted from 0, given each column's cells in them.
    fn push_batch(&mut self, rows: Range<usize>, cells: &[&[Cell]]) -> Result<bool> {
        for (row, line) in (0..rows.len()).zip(rows.start as u64 + 1..) {
            let has_room = self.push(
                line,
                #[inline(always)]
                move |at| *cells[at].get(row).unwrap_or(&Cell::Empty),
            );
            if !has_room.map_err(|cause| cause.on_line(line))? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Notes that another file's rows follow this line.
    fn join(&mut self, _line: u64) {}
}

impl<const N: usize, F: FnMut(u64, [Cell; N]) -> Result<(), Cause>> Sink for ([usize; N], F) {
    fn columns(&self) -> (Vec<usize>, Vec<usize>) {
        (self.0.into(), Vec::new())
    }

    fn push<'a>(&mut self, line: u64, cell: impl Row<'a>) -> Result<bool, Cause> {
        self.1(line, self.0.map(cell)).map(|()| true)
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
