use crate::dataset::error::{Cause, shorten};

/// One value of a table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::dataset) enum Cell<'a> {
    Empty,
    Text(&'a [u8]),
    Number(f64),
    /// Kept apart from `Number` because identifiers can be too long for an `f64`.
    #[cfg(feature = "parquet")]
    Integer(i128),
    /// Milliseconds, from a column that is typed as dates, times of day or durations.
    Date(f64),
}

/// Whether two names or words are equal. With AVX-512, `memcmp` takes a hundred nanoseconds over
/// an empty slice, whose pointer leads nowhere.
#[inline]
pub(super) fn same(a: &[u8], b: &[u8]) -> bool {
    a.len() == b.len() && (a.is_empty() || a == b)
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

    /// The value as a name or word. `buffer` holds the digits of a number.
    #[inline(always)]
    pub(super) fn as_bytes<'a>(&'a self, buffer: &'a mut String) -> &'a [u8] {
        match self {
            Self::Text(text) => text,
            Self::Empty => &[],
            _ => {
                *buffer = self.text();
                buffer.as_bytes()
            }
        }
    }

    pub(super) fn text(&self) -> String {
        match self {
            Self::Empty => String::new(),
            Self::Text(text) => String::from_utf8_lossy(text).into_owned(),
            Self::Number(number) | Self::Date(number) => number.to_string(),
            #[cfg(feature = "parquet")]
            Self::Integer(integer) => integer.to_string(),
        }
    }

    #[cold]
    pub fn rejected(&self, column: &str, problem: &'static str) -> Cause {
        let value = shorten(self.text().trim(), 60);
        Cause::BadCell { column: shorten(column, 60), value, problem }
    }
}
