use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::schema::Field;

/// How to read a table that is not recognised by itself. What is left out is recognised as usual,
/// and an empty column name means that there is no such column.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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
}

impl Mapping {
    pub(super) fn column(&self, field: Field) -> Option<&str> {
        match field {
            Field::Time => &self.time,
            Field::X => &self.x,
            Field::Y => &self.y,
            Field::Event => &self.event,
            Field::Button => &self.button,
            Field::User => &self.user,
            Field::Session => &self.session,
            Field::Width => &self.width,
        }
        .as_deref()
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
    pub(in crate::dataset) fn in_ms(self) -> f64 {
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
    /// Nothing about the mouse.
    Ignore,
}
