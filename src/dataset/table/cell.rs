use super::schema::MISSING;
use crate::dataset::error::Cause;
use crate::dataset::names::shorten;

/// What stands between the values of a list that has no brackets.
pub(super) const BARE_LIST_MARKS: [char; 2] = ['|', ';'];

/// One value of a table.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(not(feature = "parquet"), expect(dead_code, reason = "some are only Parquet's"))]
pub(in crate::dataset) enum Cell<'a> {
    Empty,
    Text(&'a [u8]),
    Number(f64),
    /// Kept apart from `Number` because identifiers can be too long for an `f64`.
    Integer(i64),
    /// The high and the low half of a longer one. An `i128` would make every cell larger.
    Long(i64, u64),
    Uuid(&'a [u8]),
    /// Milliseconds, from a column that is typed as dates, times of day or durations.
    Date(f64),
    List(&'a [Self]),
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
            Self::List(_) | Self::Text([b'[' | b'{' | b'(', ..] | [b'c', b'(', ..]) => true,
            Self::Text(text) => text.iter().any(|&byte| BARE_LIST_MARKS.contains(&byte.into())),
            _ => false,
        }
    }

    pub fn text(self) -> String {
        match self {
            Self::Empty => String::new(),
            Self::Text(text) => String::from_utf8_lossy(text).into_owned(),
            Self::Number(number) | Self::Date(number) => number.to_string(),
            Self::Integer(integer) => integer.to_string(),
            Self::Long(high, low) => (i128::from(high) << 64 | i128::from(low)).to_string(),
            Self::Uuid(bytes) => {
                let dash = |at| if matches!(at, 4 | 6 | 8 | 10) { "-" } else { "" };
                (0..).zip(bytes).map(|(at, byte)| format!("{}{byte:02x}", dash(at))).collect()
            }
            Self::List(cells) => format!("[{} values]", cells.len()),
        }
    }

    #[cold]
    pub fn rejected(self, column: &str, problem: &'static str) -> Cause {
        let value = shorten(self.text().trim(), 60);
        Cause::BadCell { column: shorten(column, 60), value, problem }
    }
}
