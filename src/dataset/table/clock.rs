//! Times: dates, and the unit of plain numbers.

use std::ops::Range;

use jiff::civil::DateTime;
use jiff::tz::Offset;
use jiff::{SignedDuration, Timestamp};

use super::fields::Fields;
use super::schema::Field;
use crate::dataset::draft::{Draft, Entry};
use crate::dataset::error::{Cause, shorten};
use crate::dataset::mapping::TimeUnit;
use crate::dataset::median::median;

/// Spellings other than ISO 8601 in which the day cannot be taken for the month.
const DATE_FORMATS: [&str; 5] = [
    "%Y/%m/%d %H:%M:%S%.f",
    "%d.%m.%Y %H:%M:%S%.f",
    "%d %b %Y %H:%M:%S%.f",
    "%d-%b-%Y %H:%M:%S%.f",
    "%b %d, %Y %H:%M:%S%.f",
];

/// The years 2001 to 2096, as seconds since 1970.
pub(in crate::dataset) const EPOCH_SECONDS: Range<f64> = 1e9..4e9;

/// Three years. Larger times that are no dates count from another origin, or in ticks.
const LONGEST_UPTIME_MS: f64 = 1e11;
const ENOUGH_STEPS: usize = 6;
const PATH_PX: f64 = 50.0;

pub(super) const NOT_A_TIME: &str = "is neither a number nor a date like 2025-02-28T14:00:02.725";

/// Milliseconds since 1970. A date without an offset is taken as UTC.
pub(super) fn parse_date(text: &[u8]) -> Option<f64> {
    let text = str::from_utf8(text).ok()?.trim();
    let civil = || {
        let spelt = || DATE_FORMATS.iter().find_map(|format| DateTime::strptime(format, text).ok());
        Offset::UTC.to_timestamp(text.parse().ok().or_else(spelt)?).ok()
    };
    let instant: Timestamp = text.parse().ok().or_else(civil)?;
    let since: SignedDuration = instant.as_duration();
    Some(since.as_secs() as f64 * 1e3 + f64::from(since.subsec_nanos()) / 1e6)
}

/// Times of day start again at midnight.
pub(super) fn pass_midnight(draft: &mut Draft) {
    const HOUR: f64 = 3_600_000.0;
    let times = || draft.entries.iter().map(|entry| entry.time / HOUR);
    let is_night = times().all(|hour| (0.0..4.0).contains(&hour) || (20.0..24.0).contains(&hour));
    if is_night && times().any(|hour| hour >= 20.0) {
        let early = draft.entries.iter_mut().filter(|entry| entry.time < 4.0 * HOUR);
        early.for_each(|entry| entry.time += 24.0 * HOUR);
    }
}

/// Settles the unit of a file's times. A type, a name or the mapping may state it. Else the
/// times' size and their usual step must agree: a mouse reports every 1 to 200 ms.
pub(super) fn unit(fields: &Fields, dated: bool, drafts: &[Draft]) -> Result<TimeUnit, Cause> {
    if let (Some(unit), false) = (fields.stated_unit, dated) {
        return Ok(unit);
    }
    let longest = drafts.iter().max_by_key(|draft| draft.entries.len());
    let steps = Steps::of(longest.map(|draft| draft.entries.clone()).unwrap_or_default());
    let times = match fields.name(Field::Time) {
        "" => "the times".to_owned(),
        column => format!("column `{}`", shorten(column, 60)),
    };
    let unit = if dated { Some(TimeUnit::Ms) } else { steps.unit(fields.usual_unit) };
    Err(Cause::UnclearTimes(match unit {
        _ if steps.mostly_zero && steps.count == 0 && steps.rows > ENOUGH_STEPS => {
            format!("every row has the same value in {times}; a spreadsheet may have rounded it")
        }
        Some(unit) if steps.mostly_zero && steps.median * unit.in_ms() >= 1000.0 => format!(
            "whole seconds, as in {times}, are too coarse for mouse movement; save the times with \
             their milliseconds"
        ),
        Some(unit) => return Ok(unit),
        None => format!(
            "the unit of {times} is unclear: the usual step is {} a row. Give it with --time-unit",
            steps.median as f32
        ),
    }))
}

struct Steps {
    latest: f64,
    rows: usize,
    /// Of the steps above zero.
    count: usize,
    /// Of the steps above zero; zero if there are none.
    median: f64,
    /// How far the pointer usually goes in a step in which it moves.
    stride: f64,
    mostly_zero: bool,
    whole: bool,
}

impl Steps {
    fn of(mut entries: Vec<Entry>) -> Self {
        entries.sort_by(|a, b| a.time.total_cmp(&b.time));
        let above_zero = |measure: fn(&Entry, &Entry) -> f64| -> Vec<_> {
            let values = entries.windows(2).map(|pair| measure(&pair[1], &pair[0]));
            values.filter(|&value| value > 0.0).collect()
        };
        let steps = above_zero(|later, earlier| later.time - earlier.time);
        Self {
            latest: entries.last().map_or(0.0, |entry| entry.time.abs()),
            rows: entries.len(),
            count: steps.len(),
            mostly_zero: steps.len() * 4 < entries.len().saturating_sub(1),
            median: median(steps).unwrap_or(0.0),
            stride: median(above_zero(Entry::distance)).unwrap_or(0.0),
            whole: entries.iter().all(|entry| entry.time.fract() == 0.0),
        }
    }

    /// `usual` is the unit that the format is published in.
    fn unit(&self, usual: Option<TimeUnit>) -> Option<TimeUnit> {
        let ms = |unit: TimeUnit| self.median * unit.in_ms();
        let fits_uptime = |unit: &TimeUnit| self.latest * unit.in_ms() < LONGEST_UPTIME_MS;
        let is_date = |unit: &TimeUnit| EPOCH_SECONDS.contains(&(self.latest * unit.in_ms() / 1e3));
        let by_step = self.suggest(usual).filter(|unit| fits_uptime(unit) || is_date(unit));
        // A date in seconds has the size of some weeks' uptime in milliseconds, so it says little.
        match [TimeUnit::Ms, TimeUnit::Us, TimeUnit::Ns].into_iter().find(is_date) {
            None => by_step,
            Some(unit) if self.count == 0 || (0.05..500.0).contains(&ms(unit)) => Some(unit),
            // Coarse or sparse rows, too far apart to be a path in any finer unit.
            Some(unit) if self.mostly_zero && ms(unit) == 1000.0 => Some(unit),
            Some(unit) if !self.is_path() && (usual == Some(unit) || ms(unit) < 4000.0) => {
                Some(unit)
            }
            // No recording has its rows half an hour apart, so this is no date.
            Some(unit) if ms(unit) > 1.8e6 => by_step,
            Some(_) => None,
        }
    }

    fn suggest(&self, usual: Option<TimeUnit>) -> Option<TimeUnit> {
        let may_be_date = EPOCH_SECONDS.contains(&self.latest);
        // A mouse that reports 8,000 times a second takes 125 µs, and creeps from pixel to pixel.
        let creeps = self.is_path() && self.stride < 2.0 && self.median % 125.0 == 0.0;
        match self.median {
            0.0 if may_be_date && !self.whole => Some(TimeUnit::S),
            0.0 => usual.or(Some(TimeUnit::Ms)),
            ..0.000_1 => None,
            0.1..0.5 if self.is_path() && self.stride < 2.0 => usual,
            ..0.5 => Some(TimeUnit::S),
            ..4.0 if self.whole && self.mostly_zero => may_be_date.then_some(TimeUnit::S),
            ..4.0 => usual.or((self.whole && !may_be_date).then_some(TimeUnit::Ms)),
            ..1000.0 if creeps => usual,
            ..1000.0 => Some(TimeUnit::Ms),
            4e3..5e4 if self.is_path() => usual.is_none().then_some(TimeUnit::Us),
            2e6..2e8 if self.is_path() => usual.is_none().then_some(TimeUnit::Ns),
            _ if self.is_path() && (self.median >= 4e3 || self.stride < PATH_PX / 4.0) => None,
            _ => usual.filter(|&unit| unit == TimeUnit::Ms),
        }
    }

    /// Whether the rows follow a movement closely, as rows that are seconds apart would not.
    fn is_path(&self) -> bool {
        self.count >= ENOUGH_STEPS && self.stride > 0.0 && self.stride < PATH_PX
    }
}
