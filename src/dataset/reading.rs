//! The account that a reader gives of a file: how it understood it, and which rows it dropped.

use std::collections::BTreeMap;

use derive_more::Display;
use serde::{Deserialize, Serialize};

/// The kinds of data that are recognised.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Display)]
#[display(rename_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// SapiMouse's five columns.
    SapiMouse,
    /// The Balabit Mouse Dynamics Challenge.
    Balabit,
    /// AdSERP's cursor table.
    AdSerp,
    /// The schema of the paper's `mouse.parquet`.
    Paper,
    /// A recording saved from the page.
    Recording,
    /// rrweb's event JSON.
    Rrweb,
    /// PostHog's export of a recording.
    PostHog,
    /// mousetrap's wide or long table.
    Mousetrap,
    /// The data of jsPsych's mouse-tracking extension.
    JsPsych,
    /// PsychoPy's CSV, with a trial in each row.
    PsychoPy,
    /// evtrack's log.
    Evtrack,
    /// Any other table.
    #[default]
    Table,
}

/// What a column is read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display)]
#[serde(rename_all = "lowercase")]
#[display(rename_all = "lowercase")]
pub enum Role {
    /// When it happened.
    Time,
    /// Pixels from the left.
    X,
    /// Pixels from the top.
    Y,
    /// What happened. Without it, every row is a move.
    Event,
    /// Which button.
    Button,
    /// Whether the button is down.
    Pressed,
    /// The person.
    User,
    /// The session's name.
    Session,
    /// The viewport's width.
    Width,
    /// The screen's height, where positions are from its centre.
    Height,
    /// Whether a row is a mouse's, a touch's or a pen's.
    Device,
    /// What divides a person's rows into sessions, such as a task.
    Label,
}

/// How a file was understood.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Reading {
    /// What kind of data it holds.
    pub format: Format,
    /// The name and the role of each column that was read. A replay has no columns.
    pub columns: Vec<(String, Role)>,
    /// The other columns.
    pub ignored: Vec<String>,
    /// The unit of its times as `--time-unit` spells it, or `clock` for dates and times of day.
    pub time_unit: String,
    /// In an inspection, every file that was understood in this way.
    pub files: Vec<String>,
}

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
