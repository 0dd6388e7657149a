//! The one table of column names, units and words, in their [`plain`] spelling.

use crate::dataset::mapping::{Meaning, TimeUnit};
use crate::dataset::reading::{Format, Role};
use crate::event::Button;
use crate::unicode::compatible;

/// Each role's names, the preferred one first.
#[rustfmt::skip]
pub(super) const COLUMNS: [(Role, &[&str]); 11] = [
    (Role::Time, &["clienttimestamp", "timestamp", "timestamps", "t", "time", "ts", "datetime"]),
    (Role::X, &["x", "clientx", "xpos", "posx", "mousex", "cursorx", "pagex", "screenx"]),
    (Role::Y, &["y", "clienty", "ypos", "posy", "mousey", "cursory", "pagey", "screeny"]),
    (Role::Event, &["state", "event", "eventtype", "type", "action"]),
    (Role::Button, &["button", "mousebutton", "btn"]),
    (Role::Pressed, &["buttons", "leftbutton", "mouseleftbutton", "pressed", "ispressed",
        "mousedown", "isdown"]),
    (Role::User, &["user", "userid", "participant", "participantid", "subject", "subjectid",
        "subjectnr", "person", "personid"]),
    (Role::Session, &["mtid", "session", "sessionid", "trial", "trialid", "counttrial"]),
    (Role::Width, &["viewportwidth", "innerwidth", "windowwidth", "screenwidth"]),
    (Role::Height, &[]),
    (Role::Device, &["pointertype", "pointer", "inputtype", "devicetype", "device"]),
];

/// Names that yield to any other for their role, without a question.
pub(super) const LAST_RESORTS: [&str; 5] = ["datetime", "pagex", "pagey", "screenx", "screeny"];

/// Columns that may name a person, also with `id`, but are too often something else to be read.
/// Where people take turns without a break, nothing but the name shows it.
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

/// The button column's words, with or without `button`. The numbers are the DOM's, but for X11's side buttons.
#[rustfmt::skip]
pub(super) const BUTTONS: [(Option<Button>, &[&str]); 4] = [
    (None, &["", "na", "nan"]),
    (Some(Button::Left), &["left", "l", "lmb", "primary", "0", "none"]),
    (Some(Button::Right), &["right", "r", "rmb", "secondary", "2"]),
    (Some(Button::Middle), &["middle", "m", "mmb", "other", "unknown", "x", "xbutton1", "xbutton2",
        "x1", "x2", "back", "forward", "side", "extra", "1", "3", "4", "8", "9"]),
];

/// What a column of held buttons says. The numbers are the DOM's `buttons`.
pub(super) const HELD: [(Option<Button>, &[&str]); 4] = [
    (None, &["0", "false", "no", "up", "f", "none", "na", "nan", ""]),
    (Some(Button::Left), &["1", "3", "5", "7", "true", "yes", "down", "t", "left", "primary"]),
    (Some(Button::Right), &["2", "6", "right", "secondary"]),
    (Some(Button::Middle), &["4", "8", "16", "middle", "other", "x1", "x2", "back", "forward"]),
];

/// What the device column holds in a row that is not the mouse's.
pub(super) const OTHER_DEVICES: [&str; 5] = ["touch", "touchscreen", "finger", "pen", "stylus"];

/// What it holds in a row that is.
pub(super) const MICE: [&str; 3] = ["mouse", "trackpad", "touchpad"];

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

/// The column of each role.
pub(super) type Places = [Option<usize>; COLUMNS.len()];
