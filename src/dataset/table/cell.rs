//! A table's values, alone and as decoded columns.

use std::ops::Range;

use super::schema::MISSING;
use crate::dataset::error::Cause;
use crate::dataset::names::shorten;

/// What stands between the values of a list that has no brackets.
pub(super) const BARE_LIST_MARKS: [char; 2] = ['|', ';'];

/// One value of a table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::dataset) enum Cell<'a> {
    Empty,
    Text(&'a [u8]),
    Number(f64),
    /// Milliseconds, from a column that is typed as dates, times of day or durations.
    Date(f64),
    /// So many of a column's values, from this place on.
    List(u32, &'a Column, usize),
}

/// One decoded column.
#[derive(Clone, Debug, PartialEq)]
pub enum Column {
    /// Numbers, with NaN for a null.
    Numbers(Vec<f64>),
    /// Milliseconds since 1970, with NaN for a null.
    Dates(Vec<f64>),
    /// Text, with each different value stored once.
    Text {
        /// The different values.
        values: Vec<String>,
        /// Each row's index in `values`. One past its end is a null.
        codes: Vec<u32>,
    },
    /// The values of all rows' lists, and which of them each row holds.
    Lists(Box<Self>, Vec<Range<usize>>),
}

impl Column {
    pub(in crate::dataset) fn len(&self) -> usize {
        match self {
            Self::Numbers(values) | Self::Dates(values) => values.len(),
            Self::Text { codes, .. } => codes.len(),
            Self::Lists(_, rows) => rows.len(),
        }
    }

    #[inline(always)]
    pub(super) fn cell(&self, row: usize) -> Cell<'_> {
        let known = |values: &[f64]| values.get(row).copied().filter(|it| !it.is_nan());
        let cell = match self {
            Self::Numbers(values) => known(values).map(Cell::Number),
            Self::Dates(values) => known(values).map(Cell::Date),
            Self::Text { values, codes } => {
                let text = codes.get(row).and_then(|&code| values.get(code as usize));
                text.map(|text| Cell::of(text.as_bytes()))
            }
            Self::Lists(values, rows) => {
                rows.get(row).map(|list| Cell::List(list.len() as u32, values, list.start))
            }
        };
        cell.unwrap_or(Cell::Empty)
    }

    /// Marks each of these rows that may hold another value than the one before it.
    pub(super) fn mark_changes(&self, rows: Range<usize>, marks: &mut [bool]) {
        fn mark<T>(values: &[T], marks: &mut [bool], differ: impl Fn(&T, &T) -> bool) {
            for ((before, value), mark) in values.iter().zip(&values[1..]).zip(&mut marks[1..]) {
                *mark |= differ(before, value);
            }
        }
        match self {
            Self::Numbers(values) | Self::Dates(values) => {
                mark(&values[rows], marks, |a, b| a.to_bits() != b.to_bits());
            }
            Self::Text { codes, .. } => mark(&codes[rows], marks, u32::ne),
            Self::Lists(..) => marks.fill(true),
        }
    }
}

/// Whether two names or words are equal. Short ones are spared a call to `memcmp`, which with
/// AVX-512 takes a hundred nanoseconds over an empty slice, whose pointer leads nowhere.
#[inline(always)]
pub(super) fn same(a: &[u8], b: &[u8]) -> bool {
    match a.len() {
        length if length != b.len() => false,
        4..=8 => a[..4] == b[..4] && a.last_chunk::<4>() == b.last_chunk(),
        16..=32 => a[..16] == b[..16] && a.last_chunk::<16>() == b.last_chunk(),
        length => length == 0 || a == b,
    }
}

impl<'t> Cell<'t> {
    /// The text without the spaces around it.
    #[inline(always)]
    pub fn of(text: &'t [u8]) -> Self {
        match text.trim_ascii() {
            [] => Self::Empty,
            text => Self::Text(text),
        }
    }

    pub(super) fn is_missing(self) -> bool {
        let is = |text: &[u8]| MISSING.iter().any(|it| text.eq_ignore_ascii_case(it.as_bytes()));
        matches!(self, Self::Empty) || matches!(self, Self::Text(text) if is(text))
    }

    pub(super) fn is_list(self) -> bool {
        match self {
            Self::List(..) | Self::Text([b'[' | b'{' | b'(', ..] | [b'c', b'(', ..]) => true,
            Self::Text(text) => text.iter().any(|&byte| BARE_LIST_MARKS.contains(&byte.into())),
            _ => false,
        }
    }

    pub fn text(self) -> String {
        match self {
            Self::Empty => String::new(),
            Self::Text(text) => String::from_utf8_lossy(text).into_owned(),
            Self::Number(number) | Self::Date(number) => number.to_string(),
            Self::List(length, ..) => format!("[{length} values]"),
        }
    }

    #[cold]
    pub fn rejected(self, column: &str, problem: &'static str) -> Cause {
        let value = shorten(self.text().trim(), 60);
        Cause::BadCell { column: shorten(column, 60), value, problem }
    }
}
