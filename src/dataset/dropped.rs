//! The count of rows that did not become events.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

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
    /// The row is a copy of another.
    Repeated,
    /// The row comes from a touch or a pen.
    OtherDevice,
    /// The row is part of a drag and drop, which the browser reports in its own way.
    NativeDrag,
    /// The row is about something else: a key, a change to the page.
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
            Self::Repeated => "repeating another row",
            Self::OtherDevice => "from a touch or a pen",
            Self::NativeDrag => "from a drag and drop",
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
