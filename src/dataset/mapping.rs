//! What the user can say about how to read data.

use std::collections::BTreeMap;
use std::num::NonZeroU16;

use derive_more::Display;
use serde::{Deserialize, Serialize};

use super::layout::Layout;
use super::reading::Role;

/// What to read, and how.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct ReadOptions {
    /// Keep only the sessions whose name matches this glob.
    pub sessions: Option<String>,
    /// How to read what is not recognised by itself.
    #[serde(flatten)]
    pub mapping: Mapping,
}

/// How to read data that is not recognised by itself. What is left out is recognised as usual.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Mapping {
    /// The names of the columns, for a table that has no header row.
    pub header: Vec<String>,
    /// The column for each role. An empty name means that there is no such column.
    #[serde(flatten)]
    pub columns: BTreeMap<Role, String>,
    /// The unit of times that are plain numbers.
    pub unit: Option<TimeUnit>,
    /// The decimal mark. The other mark then groups thousands.
    pub decimal: Option<Decimal>,
    /// What words in the event column mean, beyond those that are known.
    pub words: BTreeMap<String, Meaning>,
    /// What words in the button column mean, beyond those that are known.
    pub buttons: BTreeMap<String, ButtonWord>,
    /// Columns that get no role, and raise no question.
    pub ignored: Vec<String>,
    /// Other names for columns, such as those by which a tool's format is known.
    pub renamed: BTreeMap<String, String>,
    /// Columns that divide a person's rows into sessions and become labels, beside `day` and `task`.
    pub labels: Vec<String>,
    /// What the positions are measured in.
    pub units: Option<Units>,
    /// The screen's size, where the data does not record it.
    pub screen: Option<Screen>,
    /// What the folders' and files' names stand for.
    pub layout: Option<Layout>,
}

impl Mapping {
    pub(super) fn column(&self, role: Role) -> Option<&str> {
        self.columns.get(&role).map(String::as_str)
    }

    /// Whether it says that no column has this role.
    pub(super) fn lacks(&self, role: Role) -> bool {
        self.column(role) == Some("")
    }
}

/// What positions are measured in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Units {
    /// Pixels
    Pixels,
    /// Screen heights from the centre, y upwards, as in PsychoPy
    Height,
    /// From 0 to 1 across and down the screen
    Share,
    /// From -1 to 1 across and up the screen, as in PsychoPy
    Norm,
}

/// A screen's size in pixels, written as `1920x1080`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Display)]
#[serde(try_from = "String")]
#[display("{width}x{height}")]
pub struct Screen {
    /// Across.
    pub width: NonZeroU16,
    /// Down.
    pub height: NonZeroU16,
}

impl TryFrom<String> for Screen {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let size = text.split_once(['x', 'X', '×']).and_then(|(width, height)| {
            Some(Self { width: width.trim().parse().ok()?, height: height.trim().parse().ok()? })
        });
        size.ok_or("write the screen's size in pixels as WxH, such as 1920x1080")
    }
}

/// The unit of a column of times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[display(rename_all = "lowercase")]
pub enum TimeUnit {
    /// Seconds
    S,
    /// Milliseconds
    Ms,
    /// Microseconds
    Us,
    /// .NET's ticks and Windows's file times
    #[serde(rename = "100ns")]
    #[cfg_attr(feature = "cli", value(name = "100ns"))]
    #[display("100ns")]
    Ticks,
    /// Nanoseconds
    Ns,
}

impl TimeUnit {
    pub(super) fn in_ms(self) -> f64 {
        match self {
            Self::S => 1e3,
            Self::Ms => 1.0,
            Self::Us => 1e-3,
            Self::Ticks => 1e-4,
            Self::Ns => 1e-6,
        }
    }
}

/// The mark between a number's whole part and its fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Decimal {
    /// 1,234.5
    Point,
    /// 1.234,5
    Comma,
}

/// What a word in the button column means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[display(rename_all = "lowercase")]
pub enum ButtonWord {
    /// The primary button.
    Left,
    /// The secondary button.
    Right,
    /// The wheel's button, or any further one.
    Middle,
    /// No button.
    None,
    /// The row is about the wheel's turning.
    Wheel,
}

/// What a word in the event column means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[display(rename_all = "lowercase")]
pub enum Meaning {
    /// The pointer moved.
    Move,
    /// A button went down.
    Press,
    /// A button came up.
    Release,
    /// A whole click: a press, unless the session records presses too.
    Click,
    /// The pointer came into the page.
    Enter,
    /// The pointer left the page.
    Leave,
    /// The path is broken.
    Interrupt,
    /// The page scrolled. Positions may jump, so the path is broken.
    Scroll,
    /// The wheel turned, which leaves positions as they are.
    Wheel,
    /// The context menu opened, so the press before it was the right button's.
    Menu,
    /// A touch. The mouse events that a browser makes up after it are dropped too.
    Touch,
    /// A pen went down or came up. The moves around it are its own, and are dropped too.
    Pen,
    /// Nothing about the mouse.
    Ignore,
}
