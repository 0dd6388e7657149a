//! Times: dates, and the unit of plain numbers.

use std::ops::Range;

use jiff::civil::{DateTime, Time};
use jiff::tz::Offset;
use jiff::{Span, SpanTotal, Timestamp, Unit};

use super::cell::Cell;
use super::roles::Roles;
use crate::dataset::draft::{Draft, Entry};
use crate::dataset::error::Cause;
use crate::dataset::mapping::TimeUnit::{self, Ms, Ns, S, Ticks, Us};
use crate::dataset::median::median;
use crate::dataset::names::shorten;
use crate::dataset::question::{Question, Setting};
use crate::dataset::reading::Role;

/// Spellings other than ISO 8601 in which the day cannot be taken for the month.
const DATE_FORMATS: [&str; 5] = [
    "%Y/%m/%d %H:%M:%S%.f",
    "%d.%m.%Y %H:%M:%S%.f",
    "%d %b %Y %H:%M:%S%.f",
    "%d-%b-%Y %H:%M:%S%.f",
    "%b %d, %Y %H:%M:%S%.f",
];

const TIME_FORMATS: [&str; 2] = ["%H:%M:%S%.f", "%I:%M:%S%.f %p"];
const DAY_MS: f64 = 86_400_000.0;

/// The seconds from the start of .NET's ticks, and of Windows's file times, to 1970.
const TICK_ORIGINS: [f64; 2] = [62_135_596_800.0, 11_644_473_600.0];

/// The years 2001 to 2096, as seconds since 1970.
pub(in crate::dataset) const EPOCH_SECONDS: Range<f64> = 1e9..4e9;

/// Three years. Larger times that are no dates count from another origin, or in ticks.
const LONGEST_UPTIME_MS: f64 = 1e11;
const ENOUGH_STEPS: usize = 6;
const PATH_PX: f64 = 50.0;

/// The milliseconds in a date or a time of day.
#[inline(always)]
pub(super) fn date(cell: Cell) -> Option<f64> {
    match cell {
        Cell::Date(ms) => Some(ms),
        Cell::Text(text) if text.contains(&b':') => parse_date(str::from_utf8(text).ok()?.trim()),
        Cell::Text(text @ [b'P', ..]) => parse_period(text),
        _ => None,
    }
}

/// A duration in ISO 8601, as pandas writes one in JSON.
fn parse_period(text: &[u8]) -> Option<f64> {
    let span: Span = str::from_utf8(text).ok()?.parse().ok()?;
    span.total(SpanTotal::from(Unit::Millisecond).days_are_24_hours()).ok()
}

/// A time of day counts from midnight, and a date from 1970, as UTC where it has no offset.
fn parse_date(text: &str) -> Option<f64> {
    // A duration, as pandas and Python print it.
    if let Some((days, time)) = text.split_once(" day") {
        let time = parse_time(time.trim_start_matches(['s', ',', ' ', '+']))?;
        return Some(f64::from(days.parse::<i32>().ok()?) * DAY_MS + time);
    }
    if text.find(':')? <= 2 {
        return parse_time(text);
    }
    let civil = || {
        let spelt = || DATE_FORMATS.iter().find_map(|format| DateTime::strptime(format, text).ok());
        Offset::UTC.to_timestamp(text.parse().ok().or_else(spelt)?).ok()
    };
    let instant: Timestamp = text.parse().ok().or_else(civil)?;
    Some(instant.as_second() as f64 * 1e3 + f64::from(instant.subsec_nanosecond()) / 1e6)
}

fn parse_time(text: &str) -> Option<f64> {
    let text = text.replace(',', ".");
    let time = TIME_FORMATS.iter().find_map(|format| Time::strptime(format, &text).ok())?;
    Some(time.duration_since(Time::midnight()).as_nanos() as f64 / 1e6)
}

/// Times of day start again at midnight, which a step of most of a day has passed.
pub(super) fn pass_midnight(entries: &mut [Entry]) {
    if entries.iter().all(|entry| (0.0..DAY_MS).contains(&entry.time)) {
        for at in 1..entries.len() {
            let days = (entries[at - 1].time - entries[at].time) / DAY_MS;
            entries[at].time += (days + days.signum() / 3.0).trunc() * DAY_MS;
        }
    }
}

/// Settles the unit of a file's times. A type, a name or the mapping may state it. Else the
/// times' size and their usual step must agree: a mouse reports every 1 to 200 ms.
pub(super) fn unit(roles: &Roles, dated: bool, drafts: &[Draft]) -> Result<TimeUnit, Cause> {
    if let (Some(unit), false) = (roles.stated_unit, dated) {
        return Ok(unit);
    }
    let longest = drafts.iter().max_by_key(|draft| draft.entries.len());
    let steps = Steps::of(longest.map_or(&[], |draft| &draft.entries));
    let places = roles.tracks.first().map_or(roles.places, |track| track.places);
    let column = places[Role::Time as usize].map_or("", |at| &roles.header[at]);
    let times = format!("column `{}`", shorten(column, 60));
    let unit = if dated { Some(Ms) } else { steps.unit(roles.usual_unit) };
    Err(Cause::BadTimes(match unit {
        _ if steps.mostly_zero && steps.count == 0 && steps.rows > ENOUGH_STEPS => {
            format!("every row has the same value in {times}; a spreadsheet may have rounded it")
        }
        Some(unit) if steps.mostly_zero && steps.median * unit.in_ms() >= 1000.0 => format!(
            "whole seconds, as in {times}, are too coarse for mouse movement; save the times with \
             their milliseconds"
        ),
        Some(unit) => return Ok(unit),
        None => {
            let (step, others) = (steps.median as f32, steps.in_each_unit());
            let problem = format!("the unit of {times} is unclear: the usual step is {step} a row");
            let values = longest.iter().flat_map(|it| &it.entries).map(|it| it.time.to_string());
            let question = Question::new(problem + &others).about(column, values);
            return Err(question.ask_for("Give it with", &[Setting::TimeUnit]).into());
        }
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
    /// `entries` are in time order.
    fn of(entries: &[Entry]) -> Self {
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
        let is_date = |unit: &TimeUnit| {
            let origins = if *unit == Ticks { &TICK_ORIGINS[..] } else { &[0.0] };
            let seconds = self.latest * unit.in_ms() / 1e3;
            origins.iter().any(|origin| EPOCH_SECONDS.contains(&(seconds - origin)))
        };
        let by_step = self.suggest(usual).filter(|unit| fits_uptime(unit) || is_date(unit));
        // A date in seconds has the size of some weeks' uptime in milliseconds, so it says little.
        match [Ms, Us, Ticks, Ns].into_iter().find(is_date) {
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

    /// What the usual step comes to in the units that could suit a mouse, the likeliest first.
    fn in_each_unit(&self) -> String {
        let mut steps = [S, Ms, Us, Ticks, Ns].map(|unit| (self.median * unit.in_ms(), unit));
        steps.sort_by_key(|(ms, _)| ms.max(16.0 * 16.0 / ms) as u64);
        let likely = steps.iter().filter(|(ms, _)| (0.1..=2000.0).contains(ms));
        likely.map(|(ms, unit)| format!(", or {} ms if the unit is `{unit}`", *ms as f32)).collect()
    }

    fn suggest(&self, usual: Option<TimeUnit>) -> Option<TimeUnit> {
        let may_be_date = EPOCH_SECONDS.contains(&self.latest);
        // A mouse that reports 8,000 times a second takes 125 µs, and creeps from pixel to pixel.
        let creeps = self.is_path() && self.stride < 2.0 && self.median % 125.0 == 0.0;
        match self.median {
            0.0 if may_be_date && !self.whole => Some(S),
            0.0 => usual.or(Some(Ms)),
            ..0.000_1 => None,
            0.1..0.5 if self.is_path() && self.stride < 2.0 => usual,
            ..0.5 => Some(S),
            ..4.0 if self.whole && self.mostly_zero => may_be_date.then_some(S),
            ..4.0 => usual.or((self.whole && !may_be_date).then_some(Ms)),
            ..1000.0 if creeps => usual,
            ..1000.0 => Some(Ms),
            4e3..5e4 if self.is_path() => usual.is_none().then_some(Us),
            2e6..2e8 if self.is_path() => usual.is_none().then_some(Ns),
            _ if self.is_path() && (self.median >= 4e3 || self.stride < PATH_PX / 4.0) => None,
            _ => usual.filter(|&unit| unit == Ms),
        }
    }

    /// Whether the rows follow a movement closely, as rows that are seconds apart would not.
    fn is_path(&self) -> bool {
        self.count >= ENOUGH_STEPS && self.stride > 0.0 && self.stride < PATH_PX
    }
}
