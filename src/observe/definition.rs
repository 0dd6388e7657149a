//! How a file of accumulators defines its groups of features.

use super::axis::Axis;

/// Which side of the evidence a feature is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Channel {
    /// Motion, clicks and strokes on the resampled path: much the same at any event rate.
    Hand,
    /// Sampling, pointer acceleration and the reach of strokes, which follows the window's size.
    Computer,
    /// Raw steps, in which the two are mixed.
    Both,
}

/// One dimension of a histogram: a word for its features' names, its scale and its bins.
pub(super) type Dimension = (&'static str, Axis, usize);

/// A feature that is a mean.
#[derive(Debug)]
#[cfg_attr(not(feature = "lab"), expect(dead_code))]
pub(super) struct Mean {
    pub name: &'static str,
    pub unit: Prose,
    pub meaning: Prose,
}

/// The unit of a measurement on an [`Axis`] with a logarithmic curve.
pub(super) const LOG_SCALE: &str = "log scale, 0 to 1";

/// The unit of sums, products and ratios of such measurements.
pub(super) const INDEX: &str = "index";

/// Text for the dictionary, which the builds that pages load leave out.
#[derive(Debug)]
pub(super) struct Prose(#[cfg(feature = "lab")] pub &'static str);

pub(super) const fn prose(_text: &'static str) -> Prose {
    Prose(
        #[cfg(feature = "lab")]
        _text,
    )
}

pub(super) const fn mean(name: &'static str, unit: &'static str, meaning: &'static str) -> Mean {
    Mean { name, unit: prose(unit), meaning: prose(meaning) }
}

/// How a group's sums become features.
#[derive(Debug)]
pub(super) enum Shape {
    /// The square root of each bin's share, which evens out the bins' variances. With two
    /// dimensions, the second runs fastest.
    Histogram(&'static [Dimension]),
    /// Each sum over the count.
    Means(&'static [Mean]),
    /// Each mean five times, as [`super::sums::Sums::average_by_direction`] counts it.
    ByDirection(&'static [Mean]),
}

impl Shape {
    pub const fn rows_and_columns(&self) -> (usize, usize) {
        match self {
            Self::Histogram([rows, columns]) => (rows.2, columns.2),
            Self::Histogram(only) => (1, only[0].2),
            Self::Means(means) => (1, means.len()),
            Self::ByDirection(means) => (means.len(), 5),
        }
    }
}

/// A group of features that the observer computes.
#[derive(Debug)]
pub struct Definition {
    /// Its name in a profile, and the start of its features' names.
    pub name: &'static str,
    /// Its version in a profile.
    pub version: u16,
    /// Its side of the evidence.
    pub channel: Channel,
    pub(super) is_histogram: bool,
    /// Where its count lies among the sums. Its features follow.
    pub(super) start: usize,
    pub(super) rows: usize,
    pub(super) columns: usize,
}

impl Definition {
    /// How many features it has.
    pub const fn features(&self) -> usize {
        self.rows * self.columns
    }

    pub(super) const fn end(&self) -> usize {
        self.start + 1 + self.features()
    }
}

/// Defines a constant for each group, `GROUPS`, their `SHAPES` with their meanings, and the `END`
/// of their sums, which the next file starts `after`.
macro_rules! groups {
    (after $start:expr; $($constant:ident: $name:literal v $version:literal, $channel:ident,
        $meaning:literal, $shape:ident $parts:tt;)*) => {
        $crate::observe::definition::groups!(@each $start; $($constant $name $version $channel $shape $parts)*);
        pub(super) const GROUPS: &[&$crate::observe::definition::Definition] = &[$($constant),*];
        pub(super) const SHAPES: &[($crate::observe::definition::Shape, $crate::observe::definition::Prose)] = &[$((
            $crate::observe::definition::Shape::$shape(&$parts),
            $crate::observe::definition::prose($meaning),
        )),*];
    };
    (@each $start:expr;) => {
        pub(super) const END: usize = $start;
    };
    (@each $start:expr; $constant:ident $name:literal $version:literal $channel:ident $shape:ident $parts:tt $($rest:tt)*) => {
        pub(super) const $constant: &$crate::observe::definition::Definition = &{
            use $crate::observe::definition::{Channel, Definition, Shape};
            const SHAPE: Shape = Shape::$shape(&$parts);
            let ((rows, columns), is_histogram) =
                (SHAPE.rows_and_columns(), matches!(SHAPE, Shape::Histogram(_)));
            let (name, version, channel) = ($name, $version, Channel::$channel);
            Definition { name, version, channel, is_histogram, start: $start, rows, columns }
        };
        $crate::observe::definition::groups!(@each $constant.end(); $($rest)*);
    };
}
pub(super) use groups;
