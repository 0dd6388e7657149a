//! The one event type that pages, dataset files and the simulator all produce.

mod csv;
mod session;

use std::num::NonZeroU16;

pub use self::csv::Csv;
pub use session::{Claim, Session};

/// The largest coordinate, either way, that is still a position. Above it lie only sentinels,
/// such as Balabit's 65535.
pub const MAX_COORDINATE: f32 = 60_000.0;

/// The largest time, either way. Below it, times and their differences are exact in an `f64`.
pub const MAX_TIME_MS: i64 = 1 << 52;

/// A mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Button {
    /// The primary button.
    Left,
    /// The secondary button.
    Right,
    /// The wheel, or any further button.
    Middle,
}

/// What happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// The pointer moved, with or without a button held.
    Move,
    /// A button went down. Sources that record whole clicks give a press and no release.
    Press(Button),
    /// A button came up.
    Release(Button),
    /// The pointer came into the page.
    Enter,
    /// The pointer left the page.
    Leave,
    /// The path is broken for another reason: a cancelled pointer, a hidden tab, a zoom, or a
    /// scroll where positions are in document space.
    Interrupt,
}

impl Kind {
    /// Every kind, in the order of the codes by which events cross into JavaScript and Python.
    pub const ALL: [Self; 10] = [
        Self::Move,
        Self::Press(Button::Left),
        Self::Release(Button::Left),
        Self::Press(Button::Right),
        Self::Release(Button::Right),
        Self::Press(Button::Middle),
        Self::Release(Button::Middle),
        Self::Enter,
        Self::Leave,
        Self::Interrupt,
    ];

    /// Its place in [`Self::ALL`].
    #[inline]
    pub fn code(self) -> u8 {
        Self::ALL.iter().take_while(|&&kind| kind != self).count() as u8
    }

    /// Whether events of this kind have a position. The others end the current stroke.
    pub fn has_position(self) -> bool {
        matches!(self, Self::Move | Self::Press(_) | Self::Release(_))
    }
}

/// One mouse event.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    /// Whole milliseconds on the source's clock; see [`whole_ms`].
    pub time_ms: i64,
    /// Pixels from the left edge; 0 where the kind has no position.
    pub x: f32,
    /// Pixels from the top edge; 0 where the kind has no position.
    pub y: f32,
    /// What happened.
    pub kind: Kind,
    /// The viewport's width in pixels, where the source records it.
    pub width: Option<NonZeroU16>,
}

impl Event {
    /// An event at a position, with no recorded width.
    pub fn new(time_ms: i64, kind: Kind, x: f32, y: f32) -> Self {
        Self { time_ms, x, y, kind, width: None }
    }

    /// An event without a position: an enter, a leave or an interrupt.
    pub fn marker(time_ms: i64, kind: Kind) -> Self {
        Self::new(time_ms, kind, 0.0, 0.0)
    }

    /// Whether the time and position are in range. Feature extraction ignores any other event.
    pub fn is_valid(&self) -> bool {
        (-MAX_TIME_MS..=MAX_TIME_MS).contains(&self.time_ms)
            && self.x.abs() <= MAX_COORDINATE
            && self.y.abs() <= MAX_COORDINATE
    }
}

/// Rounds a time to the whole milliseconds that models are trained on, or gives `None` for one
/// that is not finite or is out of range. Every source rounds here.
pub fn whole_ms(time_ms: f64) -> Option<i64> {
    // On x86, `floor` would be a call for every event.
    let (raised, cut) = (time_ms + 0.5, (time_ms + 0.5) as i64);
    (time_ms.abs() <= MAX_TIME_MS as f64).then(|| cut - i64::from(cut as f64 > raised))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_round_to_the_nearest_millisecond() {
        assert_eq!(whole_ms(108.999_999), Some(109));
        assert_eq!(whole_ms(-16.4), Some(-16));
        assert_eq!([-16.6, -16.5, -0.6].map(whole_ms), [-17, -16, -1].map(Some));
        assert_eq!(whole_ms(f64::NAN), None);
        assert_eq!(whole_ms(1e300), None);
    }

    #[test]
    fn sentinels_and_nan_are_not_positions() {
        assert!(Event::new(0, Kind::Move, -20.0, 900.0).is_valid());
        assert!(!Event::new(0, Kind::Move, 65_535.0, 65_535.0).is_valid());
        assert!(!Event::new(0, Kind::Move, f32::NAN, 0.0).is_valid());
    }
}
