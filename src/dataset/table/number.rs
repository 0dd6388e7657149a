//! Numbers as people write them. `1,234` is 1234 or 1.234, and only the rest of the file can tell.

use super::cell::Cell;
use super::source::Row;
use crate::dataset::error::{Cause, ReadError, Result};
use crate::dataset::mapping::Decimal;
use crate::dataset::question::{Question, Setting};
use crate::event::MAX_COORDINATE;
use crate::unicode::compatible;

const AMBIGUOUS: &str = "may hold a decimal mark or a thousands mark";
const MIXED: &str = "has another decimal mark than the others; use one for the whole file";
const NOT_A_TIME: &str =
    "is not a number, a time like 14:00:02.725 or a date like 2025-02-28T14:00:02.725";

/// What a number measures, which limits what it can be.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::dataset) enum Quantity {
    Time,
    Length,
    Score,
}

/// A file has one decimal mark. It is read with the point, and again once a number shows the comma.
pub(in crate::dataset) fn with_one_mark<T>(
    stated: Option<Decimal>,
    read: impl Fn(Option<Decimal>) -> Result<T>,
) -> Result<T> {
    match read(stated) {
        Err(ReadError { cause: Cause::OtherMark(mark), .. }) => read(Some(mark)),
        read => read,
    }
}

/// Reads one file's numbers.
pub(in crate::dataset) struct Numbers<'h> {
    header: &'h [String],
    /// The decimal mark, once it is stated or a number has shown it.
    mark: Option<Decimal>,
    /// Whether times like `1.234` may well be whole numbers. Else they are taken for seconds.
    doubt_times: bool,
    /// The first number whose mark may group thousands, and apart from it, the first such time.
    doubts: [Option<ReadError>; 2],
}

impl<'h> Numbers<'h> {
    /// Times are in doubt where they are finer than seconds, or a point may group thousands.
    pub fn new(header: &'h [String], mark: Option<Decimal>, doubt_times: bool) -> Self {
        Self { header, mark, doubt_times, doubts: [None, None] }
    }

    /// The cell's number, or `None` where it is missing.
    #[inline(always)]
    pub fn read<'a>(
        &mut self,
        cell: impl Row<'a>,
        at: usize,
        quantity: Quantity,
        line: u64,
    ) -> Result<Option<f64>, Cause> {
        let plain = match cell(at) {
            Cell::Number(number) => Some(number),
            Cell::Text(text) => self.read_plain(text, quantity),
            _ => None,
        };
        match plain {
            Some(number) if number.is_finite() => Ok(plain),
            _ => self.read_written(cell(at), quantity, &self.header[at], line),
        }
    }

    /// Refuses a file whose numbers could be read in two ways.
    pub fn finish(self) -> Result<()> {
        let [any, time] = self.doubts;
        let doubt = any.or(time.filter(|_| self.doubt_times));
        doubt.filter(|_| self.mark.is_none()).map_or(Ok(()), Err)
    }

    /// The fast way through, for numbers as programs write them.
    #[inline]
    fn read_plain(&mut self, text: &[u8], quantity: Quantity) -> Option<f64> {
        if (1..=15).contains(&text.len()) && text.iter().all(u8::is_ascii_digit) {
            // `996` may be followed by `1.012`.
            self.doubt_times |= quantity != Quantity::Length && text.len() == 3;
            return Some(text.iter().fold(0, |n, digit| n * 10 + i64::from(digit - b'0')) as f64);
        }
        let is_plain = self.mark == Some(Decimal::Point) || !text.contains(&b'.');
        str::from_utf8(text).ok().filter(|_| is_plain)?.parse().ok()
    }

    #[inline(never)]
    fn read_written(
        &mut self,
        cell: Cell,
        quantity: Quantity,
        column: &str,
        line: u64,
    ) -> Result<Option<f64>, Cause> {
        if cell.is_missing() {
            return Ok(None);
        }
        let text = compatible(cell.text().trim()).to_lowercase().replace('−', "-");
        let is_number = |number: &f64| number.is_finite() && !matches!(cell, Cell::Date(_));
        let mut point = parse(&text, '.', ',').filter(is_number);
        let mut comma = parse(&text, ',', '.').filter(is_number);
        let is_open = self.mark.is_none() && point.zip(comma).is_some_and(|(a, b)| a != b);
        // No screen is 123,456 px wide, though 65.535 may be the mark for a missing position.
        let is_far = |it: &mut f64| it.abs() > f64::from(MAX_COORDINATE) && *it != 65_535.0;
        if is_open && quantity == Quantity::Length && point.take_if(is_far).is_none() {
            comma.take_if(is_far);
        }
        match (self.mark, point, comma) {
            _ if Cell::of(text.as_bytes()).is_missing() => Ok(None),
            (_, None, None) if quantity == Quantity::Time => Err(cell.rejected(column, NOT_A_TIME)),
            (_, None, None) => Err(cell.rejected(column, "is not a number")),
            (Some(Decimal::Point), None, _) | (Some(Decimal::Comma), _, None) => {
                Err(cell.rejected(column, MIXED))
            }
            (Some(Decimal::Comma), ..) => Ok(comma),
            (None, None, _) => Err(Cause::OtherMark(Decimal::Comma)),
            (None, _, None) | (Some(Decimal::Point), ..) => {
                self.mark = Some(Decimal::Point);
                Ok(point)
            }
            (None, ..) => {
                let may_be_seconds = quantity != Quantity::Length && text.contains('.');
                let doubt = &mut self.doubts[usize::from(may_be_seconds)];
                if is_open && doubt.is_none() {
                    let question = Question::new(cell.rejected(column, AMBIGUOUS).to_string())
                        .about(column, [cell.text()])
                        .offer("If decimals follow a point, give", Setting::Decimal, "point")
                        .offer("If they follow a comma, give", Setting::Decimal, "comma");
                    *doubt = Some(Cause::from(question).on_line(line));
                }
                Ok(point)
            }
        }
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
