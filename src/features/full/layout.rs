//! Every feature of the full set, in groups that are observed together.

use std::ops::Range;

/// Which side of the evidence a feature is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// Motion, clicks and strokes on the resampled path: much the same at any event rate.
    Hand,
    /// Sampling, pointer acceleration and the reach of strokes, which follows the window's size.
    Computer,
}

impl Channel {
    /// The channel's features' places among all features.
    pub const fn range(self) -> Range<usize> {
        match self {
            Self::Hand => 0..REACH.start,
            Self::Computer => REACH.start..COUNT,
        }
    }
}

/// How a group's sums become features.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    /// The square root of each bin's share, which evens out the bins' variances.
    Histogram,
    /// Each sum over the count.
    Means,
}

/// Features that are observed together, and so are missing together.
#[derive(Debug)]
pub struct Group {
    /// The start of its features' names.
    pub name: &'static str,
    /// Its place in [`GROUPS`].
    pub index: usize,
    pub(super) shape: Shape,
    pub(super) start: usize,
    pub(super) rows: usize,
    pub(super) columns: usize,
}

impl Group {
    /// Its features' places among all features.
    pub const fn range(&self) -> Range<usize> {
        self.start..self.start + self.rows * self.columns
    }
}

macro_rules! groups {
    ($($constant:ident: $shape:ident $rows:literal x $columns:literal,)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Index { $($constant),* }
        const SIZES: &[usize] = &[$($rows * $columns),*];
        $(pub(crate) const $constant: &Group = &Group {
            name: stringify!($constant),
            index: Index::$constant as usize,
            shape: Shape::$shape,
            start: start_of(Index::$constant as usize),
            rows: $rows,
            columns: $columns,
        };)*
        /// All groups, in the order of their features.
        pub const GROUPS: &[&Group] = &[$($constant),*];
    };
}

const fn start_of(index: usize) -> usize {
    if index == 0 { 0 } else { start_of(index - 1) + SIZES[index - 1] }
}

/// How many features there are.
pub const COUNT: usize = start_of(SIZES.len());

groups! {
    // Hand: motion
    SPEED: Histogram 1 x 12,
    SPEED_CHANGE: Histogram 5 x 7,
    SPEED_TURN: Histogram 5 x 5,
    SPEED_HEADING: Histogram 3 x 17,
    CHANGE_PAIR: Histogram 5 x 5,
    TURN_PAIR: Histogram 5 x 5,
    CHANGE_TURN: Histogram 5 x 4,
    ARC: Means 1 x 15,
    PULSE_BOW: Means 1 x 5,
    SLOW_ARC: Means 1 x 15,
    FINE_SPEED_CHANGE: Histogram 5 x 7,
    FINE_SPEED_TURN: Histogram 5 x 5,
    FINE_CHANGE_PAIR: Histogram 5 x 5,
    FINE_TURN_PAIR: Histogram 5 x 5,
    MANNER: Means 1 x 10,
    FINE_MANNER: Means 1 x 10,
    REST: Histogram 1 x 8,
    TIME_SPENT: Histogram 1 x 5,
    BURST: Means 1 x 4,
    BURST_SHAPE: Means 1 x 3,
    SPELL: Means 1 x 4,
    SPELL_SHAPE: Means 1 x 3,
    PULSE_RISE: Histogram 3 x 5,
    PULSE_FALL: Histogram 3 x 5,
    PULSE_DIP: Histogram 3 x 4,
    PULSE_SHAPE: Means 1 x 12,
    // Hand: clicks
    HOLD: Histogram 1 x 16,
    HOLD_MEAN: Means 1 x 2,
    HOLD_CHANGE: Means 1 x 1,
    RIGHT_HOLD: Histogram 1 x 8,
    RIGHT_HOLD_MEAN: Means 1 x 1,
    DOUBLE_CLICK: Means 1 x 5,
    DOUBLE_GAP: Histogram 1 x 8,
    SECOND_HOLD: Means 1 x 2,
    PAUSE_BEFORE: Histogram 1 x 8,
    PAUSE_AFTER: Histogram 1 x 8,
    SLIP: Histogram 1 x 4,
    SLIP_MEAN: Means 1 x 4,
    RIGHT_PAUSE: Means 1 x 2,
    DRAG: Means 1 x 5,
    DRAG_SPEED: Histogram 1 x 6,
    // Hand: strokes
    APPROACH: Means 1 x 8,
    DEPARTURE: Means 1 x 6,
    PHASES: Means 1 x 10,
    AIM: Means 1 x 12,
    BOW: Means 1 x 10,
    // Computer
    REACH: Means 1 x 4,
    REACH_X: Histogram 1 x 8,
    REACH_Y: Histogram 1 x 8,
    INTERVAL: Histogram 1 x 25,
    INTERVAL_JITTER: Histogram 1 x 9,
    STEP: Histogram 1 x 16,
    SMALL_STEP: Histogram 4 x 4,
    STEP_CHANGE: Histogram 5 x 9,
    STEP_TURN: Histogram 5 x 5,
    STEP_JERK: Histogram 3 x 7,
    FIRST_STEP: Histogram 4 x 4,
    SECOND_INTERVAL: Histogram 1 x 10,
    MOVE_TO_BUTTON: Histogram 1 x 10,
    BUTTON_TO_MOVE: Histogram 1 x 10,
    POLLING: Means 1 x 6,
}
