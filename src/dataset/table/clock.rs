//! Times: dates, and the unit of plain numbers.

use std::ops::Range;

use jiff::civil::DateTime;
use jiff::tz::Offset;
use jiff::{SignedDuration, Timestamp};

use super::layout::Layout;
use super::mapping::TimeUnit;
use super::schema::Field;
use crate::dataset::draft::Draft;
use crate::dataset::error::Cause;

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

/// Settles the unit of a file's times. A mouse reports every 1 to 200 ms, so the usual step
/// between rows shows it, unless the column's name or the mapping has said.
pub(super) fn unit(layout: &Layout, dated: bool, drafts: &[Draft]) -> Result<TimeUnit, Cause> {
    if let (Some(unit), false) = (layout.stated_unit, dated) {
        return Ok(unit);
    }
    let longest = drafts.iter().max_by_key(|draft| draft.times().len());
    let steps = Steps::of(longest.map(|draft| draft.times().collect()).unwrap_or_default());
    let column = layout.name(Field::Time);
    let unit = match steps.latest {
        _ if dated => Some(TimeUnit::Ms),
        1e17.. => Some(TimeUnit::Ns),
        1e14.. => Some(TimeUnit::Us),
        1e11.. => Some(TimeUnit::Ms),
        _ => steps.suggest(layout.usual_unit),
    };
    match unit {
        Some(unit) if steps.mostly_zero && steps.median * unit.in_ms() >= 1000.0 => {
            Err(Cause::UnclearTimes(format!(
                "column `{column}` holds whole seconds, which are too coarse for mouse movement; \
                 save the times with their milliseconds"
            )))
        }
        Some(unit) => Ok(unit),
        None => Err(Cause::UnclearTimes(format!(
            "the unit of column `{column}` is unclear: it usually rises by {} a row. Give it with \
             --time-unit",
            steps.median as f32
        ))),
    }
}

struct Steps {
    latest: f64,
    /// Of the steps above zero; zero if there are none.
    median: f64,
    mostly_zero: bool,
    whole: bool,
}

impl Steps {
    fn of(mut times: Vec<f64>) -> Self {
        times.sort_by(f64::total_cmp);
        let mut steps: Vec<_> = times.windows(2).map(|pair| pair[1] - pair[0]).collect();
        steps.retain(|&step| step > 0.0);
        let (count, middle) = (steps.len(), steps.len().saturating_sub(1) / 2);
        Self {
            latest: times.last().copied().unwrap_or(0.0),
            median: match count {
                0 => 0.0,
                _ => *steps.select_nth_unstable_by(middle, f64::total_cmp).1,
            },
            mostly_zero: count * 4 < times.len().saturating_sub(1),
            whole: times.iter().all(|time| time.fract() == 0.0),
        }
    }

    fn suggest(&self, usual: Option<TimeUnit>) -> Option<TimeUnit> {
        // The milliseconds of a few weeks' uptime lie in this range too.
        let may_be_epoch = EPOCH_SECONDS.contains(&self.latest);
        match self.median {
            0.0 => usual.or(Some(TimeUnit::Ms)),
            ..0.000_1 => None,
            ..0.5 => Some(TimeUnit::S),
            ..4.0 if self.whole && self.mostly_zero => may_be_epoch.then_some(TimeUnit::S),
            ..4.0 => usual.or((self.whole && !may_be_epoch).then_some(TimeUnit::Ms)),
            ..1000.0 => Some(TimeUnit::Ms),
            _ => usual.filter(|&unit| unit == TimeUnit::Ms),
        }
    }
}
