//! The count of rows that did not become events.

use std::collections::BTreeMap;

use derive_more::Display;
use serde::Serialize;

/// Why a row did not become an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Display)]
#[serde(rename_all = "kebab-case")]
pub enum DropReason {
    /// Every cell is empty.
    #[display("empty")]
    Empty,
    /// The time is missing.
    #[display("without a time")]
    NoTime,
    /// A coordinate is missing, or is a sentinel such as 65535.
    #[display("without a position")]
    NoPosition,
    /// The row holds a scroll offset or a turn of the wheel.
    #[display("scrolling")]
    Scroll,
    /// The row is a click whose press is recorded too.
    #[display("repeating a press")]
    RepeatsPress,
    /// The row is a copy of another.
    #[display("repeating another row")]
    Repeated,
    /// The row comes from a touch or a pen.
    #[display("from a touch or a pen")]
    OtherDevice,
    /// The row is part of a drag and drop, which the browser reports in its own way.
    #[display("from a drag and drop")]
    NativeDrag,
    /// The row is about something else: a key, a change to the page.
    #[display("not about the mouse")]
    NotMouse,
}

/// How many rows were dropped, by reason.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Display)]
#[display("{}", self.iter().map(|(n, why)| format!("{n} {why}")).collect::<Vec<_>>().join(", "))]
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

    #[inline]
    pub(super) fn add(&mut self, reason: DropReason, rows: u64) {
        if rows > 0 {
            *self.0.entry(reason).or_default() += rows;
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|(&reason, &rows)| self.add(reason, rows));
    }
}
