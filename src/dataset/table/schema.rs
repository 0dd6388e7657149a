//! The one table of column names, units and words, in their [`plain`] spelling.

use std::fmt;

use serde::{Serialize, Serializer};
use unicode_normalization::UnicodeNormalization;

use super::mapping::{Meaning, TimeUnit};
use crate::event::Button;

/// What a column can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::dataset) enum Field {
    Time,
    X,
    Y,
    Event,
    Button,
    User,
    Session,
    Width,
}

/// The kinds of data that are recognised.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
    /// mousetrap's CSV, with a trial in each row.
    Mousetrap,
    /// Any other table.
    Table,
}

/// Each field's names, the preferred one first.
#[rustfmt::skip]
pub(super) const COLUMNS: [(Field, &[&str]); 8] = [
    (Field::Time, &["clienttimestamp", "timestamp", "timestamps", "t", "time", "ts", "datetime"]),
    (Field::X, &["x", "clientx", "xpos", "posx", "mousex", "cursorx", "pagex", "screenx"]),
    (Field::Y, &["y", "clienty", "ypos", "posy", "mousey", "cursory", "pagey", "screeny"]),
    (Field::Event, &["state", "event", "eventtype", "type", "action"]),
    (Field::Button, &["button"]),
    (Field::User, &["user", "userid", "participant", "participantid", "subject", "subjectid",
        "subjectnr", "person"]),
    (Field::Session, &["session", "sessionid", "trial", "trialid", "counttrial"]),
    (Field::Width, &["viewportwidth", "innerwidth", "windowwidth", "screenwidth"]),
];

/// The columns that give a format away, and its usual unit of time. The first match counts.
pub(super) const FORMATS: [(Format, &[&str], TimeUnit); 5] = [
    (Format::Balabit, &["recordtimestamp", "clienttimestamp"], TimeUnit::S),
    (Format::Recording, &["clienttimestamp", "width"], TimeUnit::Ms),
    (Format::SapiMouse, &["clienttimestamp"], TimeUnit::Ms),
    (Format::AdSerp, &["participant", "trial", "t", "event"], TimeUnit::Ms),
    (Format::Paper, &["sessionid", "timestamp", "type"], TimeUnit::Ms),
];

/// What may end a column's name, as in `t_ms` and `Time (s)`.
pub(super) const UNITS: [(Option<TimeUnit>, &[&str]); 5] = [
    (Some(TimeUnit::S), &["s", "sec", "secs", "seconds"]),
    (Some(TimeUnit::Ms), &["ms", "msec", "millis", "milliseconds"]),
    (Some(TimeUnit::Us), &["us", "μs", "micros", "microseconds"]),
    (Some(TimeUnit::Ns), &["ns", "nanos", "nanoseconds"]),
    (None, &["px", "pixels"]),
];

/// The event column's words. `mouse` or `pointer` may stand before each.
#[rustfmt::skip]
pub(super) const EVENTS: [(Meaning, &[&str]); 10] = [
    (Meaning::Move, &["move", "moved", "drag", "dragged"]),
    (Meaning::Press, &["pressed", "press", "down"]),
    (Meaning::Release, &["released", "release", "up"]),
    (Meaning::Click, &["click", "clicked"]),
    (Meaning::Enter, &["enter"]),
    (Meaning::Leave, &["leave"]),
    (Meaning::Interrupt, &["interrupt", "cancel"]),
    (Meaning::Scroll, &["scroll"]),
    (Meaning::Wheel, &["wheel"]),
    (Meaning::Ignore, &["over", "out", "dblclick", "auxclick", "contextmenu", "keydown", "keyup",
        "keypress", "touchstart", "touchmove", "touchend", "touchcancel", "load", "unload",
        "beforeunload", "focus", "blur", "resize", "select", "copy", "paste", "change", "input",
        "submit"]),
];

/// The button column's words. The numbers are the DOM's.
pub(super) const BUTTONS: [(Button, &[&str]); 3] = [
    (Button::Left, &["left", "primary", "0", "nobutton", "none", ""]),
    (Button::Right, &["right", "secondary", "2"]),
    (Button::Middle, &["middle", "other", "xbutton", "1", "3", "4"]),
];

/// What the button column holds in a row about the wheel, whose event is then `Up` or `Down`.
pub(super) const WHEEL: [&str; 2] = ["scroll", "wheel"];

/// What spreadsheets and data frames write for a missing number.
pub(super) const MISSING: [&str; 7] = ["", "na", "n/a", "#n/a", "nan", "null", "none"];

/// A name or word without its case, spaces and punctuation.
pub(in crate::dataset) fn plain(text: &str) -> String {
    text.nfkc().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub(super) fn look_up<T: Copy>(table: &[(T, &[&str])], word: &str) -> Option<T> {
    table.iter().find(|(_, words)| words.contains(&word)).map(|&(value, _)| value)
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::SapiMouse => "sapimouse",
            Self::Balabit => "balabit",
            Self::AdSerp => "adserp",
            Self::Paper => "paper",
            Self::Recording => "recording",
            Self::Rrweb => "rrweb",
            Self::Mousetrap => "mousetrap",
            Self::Table => "table",
        })
    }
}

impl Serialize for Format {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
