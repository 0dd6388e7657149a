use std::num::NonZeroU16;

use crate::dataset::mapping::Meaning;
use crate::event::Button;

/// One row in the file's own units, with NaN for what is missing. It is the size of an event, so
/// that one list turns into the other in place.
#[derive(Clone, Copy)]
pub(in crate::dataset) struct Entry {
    pub time: f64,
    pub x: f32,
    pub y: f32,
    pub line: u32,
    pub width: Option<NonZeroU16>,
    pub meaning: Meaning,
    /// The button that is pressed or released. For a move, the one that is held, in a source
    /// that has no rows for presses.
    pub button: Option<Button>,
}

impl Entry {
    #[inline(always)]
    pub fn new(meaning: Meaning, line: u64, [time, x, y, width]: [Option<f64>; 4]) -> Self {
        let (x, y) = (x.unwrap_or(f64::NAN) as f32, y.unwrap_or(f64::NAN) as f32);
        let width = width.and_then(|width| NonZeroU16::new((width + 0.5) as u16));
        let (time, line) = (time.unwrap_or(f64::NAN), line as u32);
        Self { time, x, y, line, width, meaning, button: None }
    }

    pub fn has_position(&self) -> bool {
        matches!(self.meaning, Meaning::Move | Meaning::Release) || self.is_press()
    }

    pub fn is_press(&self) -> bool {
        matches!(self.meaning, Meaning::Press | Meaning::Click)
    }

    pub fn distance(&self, other: &Self) -> f64 {
        let (dx, dy) = (f64::from(self.x - other.x), f64::from(self.y - other.y));
        (dx * dx + dy * dy).sqrt()
    }

    /// What two copies of a row have in common.
    pub(super) fn identity(&self) -> impl Eq + std::hash::Hash + use<> {
        let place = (self.time.to_bits(), self.x.to_bits(), self.y.to_bits());
        (place, self.meaning as u8, self.button)
    }
}
