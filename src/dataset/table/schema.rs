//! The one table of column names, units and words, in their [`plain`] spelling.

use crate::dataset::format::Format;
use crate::dataset::mapping::{Mapping, Meaning, TimeUnit};
use crate::event::Button;
use crate::unicode::compatible;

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
    Height,
    Device,
}

impl Field {
    /// The column that the mapping chooses for it.
    pub fn chosen(self, mapping: &Mapping) -> Option<&str> {
        match self {
            Self::Time => &mapping.time,
            Self::X => &mapping.x,
            Self::Y => &mapping.y,
            Self::Event => &mapping.event,
            Self::Button => &mapping.button,
            Self::User => &mapping.user,
            Self::Session => &mapping.session,
            Self::Width => &mapping.width,
            Self::Height | Self::Device => &None,
        }
        .as_deref()
    }
}

/// Each field's names, the preferred one first.
#[rustfmt::skip]
pub(super) const COLUMNS: [(Field, &[&str]); 10] = [
    (Field::Time, &["clienttimestamp", "timestamp", "timestamps", "t", "time", "ts", "datetime"]),
    (Field::X, &["x", "clientx", "xpos", "posx", "mousex", "cursorx", "pagex", "screenx"]),
    (Field::Y, &["y", "clienty", "ypos", "posy", "mousey", "cursory", "pagey", "screeny"]),
    (Field::Event, &["state", "event", "eventtype", "type", "action"]),
    (Field::Button, &["button", "mousebutton", "btn"]),
    (Field::User, &["user", "userid", "participant", "participantid", "subject", "subjectid",
        "subjectnr", "person", "personid"]),
    (Field::Session, &["mtid", "session", "sessionid", "trial", "trialid", "counttrial"]),
    (Field::Width, &["viewportwidth", "innerwidth", "windowwidth", "screenwidth"]),
    (Field::Height, &[]),
    (Field::Device, &["pointertype", "pointer", "inputtype", "devicetype", "device"]),
];

/// Columns that say which buttons are down, in a table that has no event column.
pub(super) const HELD_COLUMNS: [&str; 7] =
    ["buttons", "leftbutton", "mouseleftbutton", "pressed", "ispressed", "mousedown", "isdown"];

/// Columns that may name a person, also with `id`, but are too often something else to be read.
#[rustfmt::skip]
pub(super) const PERSON_HINTS: [&str; 10] = ["player", "worker", "visitor", "respondent", "student",
    "customer", "distinct", "username", "subj", "prolificp"];

/// What a spreadsheet's last row has in place of a name.
pub(super) const TOTALS: [&str; 4] = ["total", "totals", "grandtotal", "sum"];

/// Columns that divide a person's rows, and become labels.
pub(in crate::dataset) const LABEL_COLUMNS: [&str; 2] = ["day", "task"];

/// The public datasets' columns that follow from the others, and so explain nothing.
#[rustfmt::skip]
pub(super) const DERIVED_COLUMNS: [&str; 11] = ["recordtimestamp", "screenheight", "timedelta",
    "xprev", "yprev", "dx", "dy", "distance", "speed", "datetime", "mtseq"];

/// The columns that give a format away, and its usual unit of time. The first match counts.
pub(super) const FORMATS: [(Format, &[&str], TimeUnit); 7] = [
    (Format::Evtrack, &["cursor", "timestamp", "xpos", "ypos", "event", "xpath"], TimeUnit::Ms),
    (Format::Mousetrap, &["mtid", "timestamps", "xpos", "ypos"], TimeUnit::Ms),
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
pub(super) const EVENTS: [(Meaning, &[&str]); 12] = [
    (Meaning::Move, &["move", "moved", "drag", "dragged"]),
    (Meaning::Press, &["pressed", "press", "down"]),
    (Meaning::Release, &["released", "release", "up"]),
    (Meaning::Click, &["click", "clicked"]),
    (Meaning::Enter, &["enter"]),
    (Meaning::Leave, &["leave"]),
    (Meaning::Interrupt, &["interrupt", "cancel"]),
    (Meaning::Scroll, &["scroll"]),
    (Meaning::Wheel, &["wheel"]),
    (Meaning::Menu, &["contextmenu"]),
    (Meaning::Touch, &["touchstart", "touchmove", "touchend", "touchcancel"]),
    (Meaning::Ignore, &["over", "out", "dblclick", "auxclick", "keydown", "keyup", "keypress",
        "load", "unload", "beforeunload", "focus", "blur", "resize", "select", "cut", "copy",
        "paste", "change", "input", "submit", "reset", "deviceorientation", "error", "abort",
        "online", "offline", "storage", "popstate", "hashchange", "pagehide", "pageshow",
        "message", "beforeprint", "afterprint"]),
];

/// The button column's words. The numbers are the DOM's.
pub(super) const BUTTONS: [(Button, &[&str]); 3] = [
    (Button::Left, &["left", "primary", "0", "nobutton", "none"]),
    (Button::Right, &["right", "secondary", "2"]),
    (Button::Middle, &["middle", "other", "xbutton", "3", "4"]),
];

/// What a column of held buttons says. The numbers are the DOM's `buttons`.
pub(super) const HELD: [(Option<Button>, &[&str]); 4] = [
    (None, &["0", "false", "no", "up", "nobutton", "none", "na", "nan", ""]),
    (Some(Button::Left), &["1", "3", "5", "7", "true", "yes", "down", "left", "primary"]),
    (Some(Button::Right), &["2", "6", "right", "secondary"]),
    (Some(Button::Middle), &["4", "8", "16", "middle", "other"]),
];

/// What the device column holds in a row that is not the mouse's.
pub(super) const OTHER_DEVICES: [&str; 5] = ["touch", "touchscreen", "finger", "pen", "stylus"];

/// What the button column holds in a row about the wheel, whose event is then `Up` or `Down`.
pub(super) const WHEEL: [&str; 2] = ["scroll", "wheel"];

/// What spreadsheets and data frames write for a missing number.
pub(super) const MISSING: [&str; 7] = ["", "na", "n/a", "#n/a", "nan", "null", "none"];

/// A name or word without its case, spaces and punctuation.
pub(in crate::dataset) fn plain(text: &str) -> String {
    compatible(text).chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub(super) fn look_up<T: Copy>(table: &[(T, &[&str])], word: &str) -> Option<T> {
    table.iter().find(|(_, words)| words.contains(&word)).map(|&(value, _)| value)
}
