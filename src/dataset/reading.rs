//! The account that a reader gives of how it understood a file.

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
