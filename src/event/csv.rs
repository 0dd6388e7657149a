//! Writing events as CSV that the readers take back unchanged.

use std::convert::identity;
use std::fmt;

use super::{Button, Event, Kind};

/// Events that display as a CSV file.
#[derive(Clone, Copy, Debug)]
pub struct Csv<'a, Number = f32> {
    events: &'a [Event],
    has_width: bool,
    coordinate: fn(f32) -> Number,
}

impl<'a> Csv<'a> {
    /// SapiMouse's five columns.
    pub fn sapimouse(events: &'a [Event]) -> Self {
        Self { events, has_width: false, coordinate: identity }
    }

    /// A recording: SapiMouse's five columns and the viewport's `width`.
    pub fn recording(events: &'a [Event]) -> Self {
        Self { events, has_width: true, coordinate: identity }
    }

    /// The same file, with each coordinate written as `coordinate` gives it.
    pub fn with_coordinates<Number>(self, coordinate: fn(f32) -> Number) -> Csv<'a, Number> {
        Csv { events: self.events, has_width: self.has_width, coordinate }
    }
}

impl<Number: fmt::Display> fmt::Display for Csv<'_, Number> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("client timestamp,button,state,x,y")?;
        out.write_str(if self.has_width { ",width\n" } else { "\n" })?;
        // Where a source records no releases, a press is a whole click and starts no drag.
        let has_releases = self.events.iter().any(|event| matches!(event.kind, Kind::Release(_)));
        let mut held = None;
        for event in self.events {
            held = match event.kind {
                Kind::Move => held,
                Kind::Press(button) if has_releases => Some(button),
                _ => None,
            };
            let (button, state) = words(event.kind, held);
            write!(out, "{},{button},{state},", event.time_ms)?;
            if event.kind.has_position() {
                write!(out, "{},{}", (self.coordinate)(event.x), (self.coordinate)(event.y))?;
            } else {
                out.write_str(",")?;
            }
            match event.width {
                _ if !self.has_width => writeln!(out)?,
                Some(width) => writeln!(out, ",{width}")?,
                None => writeln!(out, ",")?,
            }
        }
        Ok(())
    }
}

/// The cells under `button` and `state`.
fn words(kind: Kind, held: Option<Button>) -> (&'static str, &'static str) {
    let (button, state) = match kind {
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
    (button, state)
}
