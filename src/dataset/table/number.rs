//! Numbers as people write them. `1,234` is 1234 or 1.234, and only the rest of the file can tell.

use unicode_normalization::UnicodeNormalization;

use super::cell::Cell;
use super::mapping::Decimal;
use super::schema::MISSING;
use crate::dataset::error::{Cause, Fault};

const NOT_A_NUMBER: &str = "is not a number";
const AMBIGUOUS: &str = "may hold a decimal mark or a thousands mark; say which mark is the \
                         decimal one with --decimal";

/// Reads one file's numbers, and keeps the evidence about its decimal mark.
pub(super) struct Numbers {
    stated: Option<Decimal>,
    /// Files separated by semicolons come from places where a point may group thousands.
    doubt_points: bool,
    /// For each mark, whether some number shows it to be the decimal one.
    proven: [bool; 2],
    /// For each mark, the first number that was read with it as decimal, but could be grouped.
    doubt: [Option<Fault>; 2],
}

impl Numbers {
    pub fn new(stated: Option<Decimal>, doubt_points: bool) -> Self {
        Self { stated, doubt_points, proven: [false; 2], doubt: [None, None] }
    }

    /// The cell's number, or `None` where it is missing.
    #[inline(always)]
    pub fn read(&mut self, cell: Cell, column: &str, line: u64) -> Result<Option<f64>, Cause> {
        let number = match cell {
            Cell::Empty => None,
            Cell::Number(number) => Some(number).filter(|number| !number.is_nan()),
            #[cfg(feature = "parquet")]
            Cell::Integer(integer) => Some(integer as f64),
            Cell::Date(_) => return Err(cell.rejected(column, NOT_A_NUMBER)),
            Cell::Text(text) => match self.read_plain(text) {
                Some(number) => Some(number),
                None => self.read_written(cell, column, line)?,
            },
        };
        match number {
            Some(number) if !number.is_finite() => Err(cell.rejected(column, NOT_A_NUMBER)),
            _ => Ok(number),
        }
    }

    /// Refuses a file whose numbers could be read in two ways.
    pub fn finish(self) -> Result<(), Fault> {
        let [point, comma] = self.proven;
        let settled = [point && !comma, comma && !point];
        let open = self.doubt.into_iter().zip(settled).find_map(|(d, sure)| d.filter(|_| !sure));
        open.map_or(Ok(()), Err)
    }

    /// The fast way through, for numbers as programs write them.
    #[inline]
    fn read_plain(&self, text: &[u8]) -> Option<f64> {
        if (1..=15).contains(&text.len()) && text.iter().all(u8::is_ascii_digit) {
            return Some(text.iter().fold(0, |n, digit| n * 10 + i64::from(digit - b'0')) as f64);
        }
        if self.doubt_points || self.stated == Some(Decimal::Comma) {
            return None;
        }
        str::from_utf8(text).ok()?.parse().ok().filter(|number: &f64| !number.is_nan())
    }

    #[inline(never)]
    fn read_written(&mut self, cell: Cell, column: &str, line: u64) -> Result<Option<f64>, Cause> {
        let text = cell.text().trim().nfkc().collect::<String>().to_lowercase().replace('−', "-");
        if MISSING.contains(&text.as_str()) {
            return Ok(None);
        }
        let number = match (parse(&text, '.', ','), parse(&text, ',', '.'), self.stated) {
            (number, _, Some(Decimal::Point)) | (_, number, Some(Decimal::Comma)) => number,
            (Some(point), Some(comma), None) if point != comma => {
                let mark = if text.contains('.') { Decimal::Point } else { Decimal::Comma };
                let fault = || cell.rejected(column, AMBIGUOUS).on_line(line);
                self.doubt[mark as usize].get_or_insert_with(fault);
                Some(if mark == Decimal::Point { point } else { comma })
            }
            (point, comma, None) => {
                self.proven[Decimal::Point as usize] |= point.is_some() && comma.is_none();
                self.proven[Decimal::Comma as usize] |= comma.is_some() && point.is_none();
                point.or(comma)
            }
        };
        number.map(Some).ok_or_else(|| cell.rejected(column, NOT_A_NUMBER))
    }
}

/// The number, if it is well formed with these marks. Spaces and apostrophes group too.
fn parse(text: &str, decimal: char, grouping: char) -> Option<f64> {
    let (whole, fraction) = text.split_once(decimal).map_or((text, None), |(w, f)| (w, Some(f)));
    let is_mark = |c: char| c == grouping || c.is_whitespace() || c == '\'' || c == '’';
    let mut groups = whole.trim_start_matches(['-', '+']).split(is_mark);
    let first = groups.next()?;
    let can_lead = (1..=3).contains(&first.len()) && !first.starts_with('0');
    if !groups.all(|group| can_lead && group.len() == 3) {
        return None;
    }
    let mut digits = whole.replace(is_mark, "");
    if let Some(fraction) = fraction {
        digits.extend([".", fraction]);
    }
    digits.parse().ok()
}
