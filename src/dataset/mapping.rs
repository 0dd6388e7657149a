//! What the user can say about how to read data.

use std::collections::BTreeMap;
use std::fmt;
use std::num::NonZeroU16;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::layout::Layout;

/// What to read, and how.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// Keep only the sessions whose name matches this glob.
    pub sessions: Option<String>,
    /// How to read what is not recognised by itself.
    pub mapping: Mapping,
}

/// How to read data that is not recognised by itself. What is left out is recognised as usual,
/// and an empty column name means that there is no such column.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Mapping {
    /// The column of times.
    pub time: Option<String>,
    /// The column of pixels from the left.
    pub x: Option<String>,
    /// The column of pixels from the top.
    pub y: Option<String>,
    /// The column that says what happened. Without one, every row is a move.
    pub event: Option<String>,
    /// The column that says which button.
    pub button: Option<String>,
    /// The column that names the person.
    pub user: Option<String>,
    /// The column that names the session.
    pub session: Option<String>,
    /// The column of viewport widths.
    pub width: Option<String>,
    /// The unit of times that are plain numbers.
    pub unit: Option<TimeUnit>,
    /// The decimal mark. The other mark then groups thousands.
    pub decimal: Option<Decimal>,
    /// What words in the event column mean, beyond those that are known.
    pub words: BTreeMap<String, Meaning>,
    /// Columns that divide a person's rows into sessions and become labels, beside `day` and `task`.
    pub labels: Vec<String>,
    /// What the positions are measured in.
    pub units: Option<Units>,
    /// The screen's size, where the data does not record it.
    pub screen: Option<Screen>,
    /// What the folders' and files' names stand for.
    pub layout: Option<Layout>,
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Screen {
    /// Across.
    pub width: NonZeroU16,
    /// Down.
    pub height: NonZeroU16,
}

impl FromStr for Screen {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let size = text.split_once(['x', 'X', '×']).and_then(|(width, height)| {
            Some(Self { width: width.trim().parse().ok()?, height: height.trim().parse().ok()? })
        });
        size.ok_or("write the screen's size in pixels as WxH, such as 1920x1080")
    }
}

impl TryFrom<String> for Screen {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl fmt::Display for Screen {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}x{}", self.width, self.height)
    }
}

/// The unit of a column of times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum TimeUnit {
    /// Seconds
    S,
    /// Milliseconds
    Ms,
    /// Microseconds
    Us,
    /// Nanoseconds
    Ns,
}

impl TimeUnit {
    pub(super) fn in_ms(self) -> f64 {
        match self {
            Self::S => 1e3,
            Self::Ms => 1.0,
            Self::Us => 1e-3,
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

/// What a word in the event column means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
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

impl Meaning {
    pub(super) fn has_position(self) -> bool {
        matches!(self, Self::Move | Self::Press | Self::Release | Self::Click)
    }
}
