//! Events as a file gives them, before their unit of time is settled.

use std::collections::BTreeMap;
use std::fmt;
use std::num::NonZeroU16;

use serde::Serialize;

use super::error::Cause;
use super::table::{Format, Meaning};
use crate::event::{Button, Event, Kind, MAX_COORDINATE, Session, whole_ms};

/// Why a row did not become an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum DropReason {
    /// Every cell is empty.
    Empty,
    /// The time is missing.
    NoTime,
    /// A coordinate is missing, or is a sentinel such as 65535.
    NoPosition,
    /// The row holds a scroll offset or a turn of the wheel.
    Scroll,
    /// The row is a click whose press is recorded too.
    RepeatsPress,
    /// The row is about something else: a key, a touch, a change to the page.
    NotMouse,
}

impl fmt::Display for DropReason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Empty => "empty",
            Self::NoTime => "without a time",
            Self::NoPosition => "without a position",
            Self::Scroll => "scrolling",
            Self::RepeatsPress => "repeating a press",
            Self::NotMouse => "not about the mouse",
        })
    }
}

/// How many rows were dropped, by reason.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Dropped(BTreeMap<DropReason, u64>);

impl Dropped {
    /// The rows dropped for one reason.
    pub fn count(&self, reason: DropReason) -> u64 {
        self.0.get(&reason).copied().unwrap_or(0)
    }

    /// The rows dropped for any reason.
    pub fn total(&self) -> u64 {
        self.0.values().sum()
    }

    /// The number of rows for each reason that occurred.
    pub fn iter(&self) -> impl Iterator<Item = (u64, DropReason)> {
        self.0.iter().map(|(&reason, &rows)| (rows, reason))
    }

    pub(super) fn add(&mut self, reason: DropReason, rows: u64) {
        if rows > 0 {
            *self.0.entry(reason).or_default() += rows;
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|(&reason, &rows)| self.add(reason, rows));
    }
}

impl fmt::Display for Dropped {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts: Vec<_> = self.0.iter().map(|(why, rows)| format!("{rows} {why}")).collect();
        formatter.write_str(&parts.join(", "))
    }
}

/// One row's values, any of which may be missing.
#[derive(Clone, Copy)]
pub(super) struct Row {
    pub time: Option<f64>,
    pub meaning: Meaning,
    pub button: Button,
    pub x: Option<f64>,
    pub y: Option<f64>,
    pub width: Option<f64>,
}

/// The size of an [`Event`], so that one list turns into the other in place.
struct DraftEvent {
    time: f64,
    x: f32,
    y: f32,
    kind: Kind,
    width: Option<NonZeroU16>,
    is_click: bool,
}

/// A session being read.
pub(super) struct Draft {
    pub user: Option<String>,
    pub name: String,
    pub dropped: Dropped,
    events: Vec<DraftEvent>,
}

/// What one file holds.
pub(super) struct Contents {
    pub format: Format,
    pub sessions: Vec<(Session, Dropped)>,
    pub stray: Dropped,
}

impl Draft {
    pub fn new(user: Option<String>, name: String) -> Self {
        Self { user, name, dropped: Dropped::default(), events: Vec::new() }
    }

    /// Keeps the row or counts it as dropped.
    #[inline(always)]
    pub fn push(&mut self, row: Row) -> Result<(), Cause> {
        let kind = match row.meaning {
            Meaning::Move => Kind::Move,
            Meaning::Press | Meaning::Click => Kind::Press(row.button),
            Meaning::Release => Kind::Release(row.button),
            Meaning::Enter => Kind::Enter,
            Meaning::Leave => Kind::Leave,
            Meaning::Interrupt | Meaning::Scroll => Kind::Interrupt,
            Meaning::Wheel => return self.drop_row(DropReason::Scroll),
            Meaning::Ignore => return self.drop_row(DropReason::NotMouse),
        };
        let Some(time) = row.time else { return self.drop_row(DropReason::NoTime) };
        let on_screen = |value: &f64| value.abs() <= f64::from(MAX_COORDINATE);
        let (x, y) = match (row.x.filter(on_screen), row.y.filter(on_screen)) {
            _ if !kind.has_position() => (0.0, 0.0),
            (Some(x), Some(y)) => (x as f32, y as f32),
            _ => return self.drop_row(DropReason::NoPosition),
        };
        if row.meaning == Meaning::Scroll {
            self.dropped.add(DropReason::Scroll, 1);
        }
        let width = row.width.and_then(|width| NonZeroU16::new((width + 0.5) as u16));
        self.events.try_reserve(1).map_err(|_| Cause::OutOfMemory)?;
        let is_click = row.meaning == Meaning::Click;
        self.events.push(DraftEvent { time, x, y, kind, width, is_click });
        Ok(())
    }

    fn drop_row(&mut self, reason: DropReason) -> Result<(), Cause> {
        self.dropped.add(reason, 1);
        Ok(())
    }

    /// The times as the file gives them.
    pub fn times(&self) -> impl ExactSizeIterator<Item = f64> {
        self.events.iter().map(|event| event.time)
    }

    pub fn finish(mut self, ms_per_unit: f64) -> Result<(Session, Dropped), Cause> {
        let is_press = |event: &DraftEvent| matches!(event.kind, Kind::Press(_)) && !event.is_click;
        if self.events.iter().any(is_press) {
            let before = self.events.len();
            self.events.retain(|event| !event.is_click);
            self.dropped.add(DropReason::RepeatsPress, (before - self.events.len()) as u64);
        }
        // Sorted before rounding, so that events within one millisecond keep their true order.
        self.events.sort_by(|a, b| a.time.total_cmp(&b.time));
        let events =
            self.events.into_iter().map(|DraftEvent { time, x, y, kind, width, .. }| {
                let out_of_range =
                    || Cause::UnclearTimes(format!("the time {time:e} is out of range"));
                let time_ms = whole_ms(time * ms_per_unit).ok_or_else(out_of_range)?;
                Ok(Event { time_ms, x, y, kind, width })
            });
        let mut events = events.collect::<Result<Vec<_>, Cause>>()?;
        events.shrink_to_fit();
        Ok((Session::new(self.user, self.name, events), self.dropped))
    }
}
