//! Numbers as people write them. `1,234` is 1234 or 1.234, and only the rest of the file can tell.

use super::cell::Cell;
use super::schema::MISSING;
use crate::dataset::error::{Cause, Fault};
use crate::dataset::mapping::Decimal;
use crate::event::MAX_COORDINATE;
use crate::unicode::compatible;

const NOT_A_NUMBER: &str = "is not a number";
const AMBIGUOUS: &str = "may hold a decimal mark or a thousands mark; say which mark is the \
                         decimal one with --decimal";

const MIXED: &str = "has another decimal mark than an earlier number; use one for the whole file";

/// What a number measures, which limits what it can be.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::dataset) enum Quantity {
    /// A time, or anything else of any size.
    Time,
    Length,
}

/// Reads one file's numbers, and keeps the evidence about its decimal mark.
pub(in crate::dataset) struct Numbers {
    stated: Option<Decimal>,
    /// Whether times like `1.234` may well be whole numbers. Else they are taken for seconds.
    doubt_times: bool,
    /// For each mark, the first number that shows it to be the decimal one.
    proof: [Option<Fault>; 2],
    /// For each mark and quantity, the first number that was read with the mark as decimal, but
    /// could be grouped.
    doubt: [[Option<Fault>; 2]; 2],
}

impl Numbers {
    /// Files separated by `semicolons` come from places where a point may group thousands.
    pub fn new(stated: Option<Decimal>, semicolons: bool, fine_times: bool) -> Self {
        let doubt_times = semicolons || fine_times;
        Self { stated, doubt_times, proof: Default::default(), doubt: Default::default() }
    }

    /// The cell's number, or `None` where it is missing.
    #[inline(always)]
    pub fn read(
        &mut self,
        cell: Cell,
        quantity: Quantity,
        column: &str,
        line: u64,
    ) -> Result<Option<f64>, Cause> {
        let number = match cell {
            Cell::Empty => None,
            Cell::Number(number) => Some(number).filter(|number| !number.is_nan()),
            #[cfg(feature = "parquet")]
            Cell::Integer(integer) => Some(integer as f64),
            Cell::Date(_) => return Err(cell.rejected(column, NOT_A_NUMBER)),
            Cell::Text(text) => match self.read_plain(text, quantity) {
                Some(number) => Some(number),
                None => self.read_written(cell, quantity, column, line)?,
            },
        };
        match number {
            Some(number) if !number.is_finite() => Err(cell.rejected(column, NOT_A_NUMBER)),
            _ => Ok(number),
        }
    }

    /// Refuses a file whose numbers could be read in two ways, or were read in two.
    pub fn finish(self) -> Result<(), Fault> {
        let [[point_time, point_length], [comma_time, comma_length]] = self.doubt;
        let comma = comma_time.or(comma_length);
        let any_point = point_time.is_some() || point_length.is_some();
        Err(match self.proof {
            [Some(a), Some(b)] => std::cmp::max_by_key(a, b, |fault| fault.line),
            [Some(_), None] if comma.is_some() => Cause::OtherMark(Decimal::Point).into(),
            [None, Some(_)] if any_point => Cause::OtherMark(Decimal::Comma).into(),
            [None, None] => {
                let open = comma.or(point_length).or(point_time.filter(|_| self.doubt_times));
                return open.map_or(Ok(()), Err);
            }
            _ => return Ok(()),
        })
    }

    /// The fast way through, for numbers as programs write them.
    #[inline]
    fn read_plain(&mut self, text: &[u8], quantity: Quantity) -> Option<f64> {
        if (1..=15).contains(&text.len()) && text.iter().all(u8::is_ascii_digit) {
            // `996` may be followed by `1.012`.
            self.doubt_times |= quantity == Quantity::Time && text.len() == 3;
            return Some(text.iter().fold(0, |n, digit| n * 10 + i64::from(digit - b'0')) as f64);
        }
        let is_settled = match self.stated {
            Some(mark) => mark == Decimal::Point,
            None => self.proof[Decimal::Point as usize].is_some(),
        };
        if !is_settled && text.contains(&b'.') {
            return None;
        }
        str::from_utf8(text).ok()?.parse().ok().filter(|number: &f64| !number.is_nan())
    }

    #[inline(never)]
    fn read_written(
        &mut self,
        cell: Cell,
        quantity: Quantity,
        column: &str,
        line: u64,
    ) -> Result<Option<f64>, Cause> {
        let text = compatible(cell.text().trim()).to_lowercase().replace('−', "-");
        if MISSING.contains(&text.as_str()) {
            return Ok(None);
        }
        let readings = [parse(&text, '.', ','), parse(&text, ',', '.')];
        let fault = |problem| cell.rejected(column, problem).on_line(line);
        let mark = if text.contains('.') { Decimal::Point } else { Decimal::Comma } as usize;
        let number = match (readings, self.stated) {
            (_, Some(mark)) => readings[mark as usize],
            ([Some(point), Some(comma)], None) if point != comma => {
                let is_too_long = point.abs().max(comma.abs()) > f64::from(MAX_COORDINATE);
                // 65.535 may be the grouped mark for a missing position.
                let is_sentinel = point.max(comma) == f64::from(u16::MAX);
                if quantity == Quantity::Length && is_too_long && !is_sentinel {
                    self.proof[mark].get_or_insert_with(|| fault(MIXED));
                } else {
                    self.doubt[mark][quantity as usize].get_or_insert_with(|| fault(AMBIGUOUS));
                }
                readings[mark]
            }
            ([Some(number), None], None) => {
                self.proof[Decimal::Point as usize].get_or_insert_with(|| fault(MIXED));
                Some(number)
            }
            ([None, Some(number)], None) => {
                self.proof[Decimal::Comma as usize].get_or_insert_with(|| fault(MIXED));
                Some(number)
            }
            ([number, _], None) => number,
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
