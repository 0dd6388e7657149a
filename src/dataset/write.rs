//! Writing sessions as CSV that the readers take back unchanged.

use std::io::{self, Write};

use super::names;
use crate::event::{Button, Claim, Event, Kind, Session};

/// The file, at a dataset's root, that says which test sessions are impostors.
pub const LABELS_FILE: &str = "public_labels.csv";

const HEADER: &str = "client timestamp,button,state,x,y";

/// Writes events in SapiMouse's five columns.
pub fn write_csv(events: &[Event], mut out: impl Write) -> io::Result<()> {
    writeln!(out, "{HEADER}")?;
    write_rows(events, out, |out, _| writeln!(out))
}

/// Writes events as a recording: SapiMouse's five columns and the viewport's `width`.
pub fn write_recording(events: &[Event], mut out: impl Write) -> io::Result<()> {
    writeln!(out, "{HEADER},width")?;
    write_rows(events, out, |out, event| match event.width {
        Some(width) => writeln!(out, ",{width}"),
        None => writeln!(out, ","),
    })
}

/// Writes the sessions' claims in the form of Balabit's [`LABELS_FILE`].
pub fn write_labels(sessions: &[Session], out: impl Write) -> io::Result<()> {
    let mut out = csv::Writer::from_writer(out);
    out.write_record(["filename", "is_illegal"])?;
    for session in sessions {
        let label = match session.claim {
            None => continue,
            Some(Claim::Genuine) => "0",
            Some(Claim::Impostor) => "1",
            Some(Claim::Unlabelled) => "",
        };
        out.write_record([&names::to_cell(&session.name), label])?;
    }
    out.flush()
}

fn write_rows<W: Write>(
    events: &[Event],
    mut out: W,
    end_row: impl Fn(&mut W, &Event) -> io::Result<()>,
) -> io::Result<()> {
    // Where a source records no releases, a press is a whole click and starts no drag.
    let has_releases = events.iter().any(|event| matches!(event.kind, Kind::Release(_)));
    let mut held = None;
    for event in events {
        held = match event.kind {
            Kind::Move => held,
            Kind::Press(button) if has_releases => Some(button),
            _ => None,
        };
        let (button, state) = match event.kind {
            Kind::Move => (held, if held.is_some() { "Drag" } else { "Move" }),
            Kind::Press(button) => (Some(button), "Pressed"),
            Kind::Release(button) => (Some(button), "Released"),
            Kind::Enter => (None, "Enter"),
            Kind::Leave => (None, "Leave"),
            Kind::Interrupt => (None, "Interrupt"),
        };
        let button = match button {
            None => "NoButton",
            Some(Button::Left) => "Left",
            Some(Button::Right) => "Right",
            Some(Button::Middle) => "Other",
        };
        write!(out, "{},{button},{state},", event.time_ms)?;
        if event.kind.has_position() {
            write!(out, "{},{}", event.x, event.y)?;
        } else {
            write!(out, ",")?;
        }
        end_row(&mut out, event)?;
    }
    out.flush()
}
