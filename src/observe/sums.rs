use super::definition::Definition;
use super::lanes::{Four, all};
use super::math::Vector;

/// Room for every group's count and features, in runs of 16.
pub(super) const ROOM: usize = 56 * 16;

/// A group with this many observations in a window counts half.
pub(super) const HALF_WEIGHT_COUNT: f32 = 1.0;

/// The observations that every window would need to give a group this presence, up to a thousand.
pub(super) fn count_in_a_window(presence: f32) -> f32 {
    HALF_WEIGHT_COUNT * presence / (1.0 - presence).max(0.001)
}

/// What a stretch of movement adds to each feature. Stretches combine by addition.
#[derive(Clone)]
pub(super) struct Sums(pub [f32; ROOM]);

impl Sums {
    pub const ZERO: Self = Self([0.0; ROOM]);

    pub fn add(&mut self, other: &Self) {
        // Written out, since a build for size neither unrolls nor vectorises.
        let own = self.0.as_chunks_mut::<4>().0.as_chunks_mut().0;
        for ([a, b, c, d], [e, f, g, h]) in own.iter_mut().zip(other.0.as_chunks().0.as_chunks().0)
        {
            (*a, *b, *c, *d) = (plus(a, e), plus(b, f), plus(c, g), plus(d, h));
        }
    }

    /// Counts a value, from 0 to 1, in a histogram, shared between its two nearest bins.
    #[inline(always)]
    pub fn bin(&mut self, group: &Definition, value: f32) {
        self.bin_weighted(group, value, 1.0);
    }

    pub fn bin_weighted(&mut self, group: &Definition, value: f32, weight: f32) {
        self.0[group.start] += weight;
        self.share(group.start + 1, locate(value, group.columns), weight);
    }

    /// Counts a pair of values, each from 0 to 1, shared between the four nearest cells.
    pub fn bin_pair(&mut self, group: &Definition, row: f32, column: f32) {
        self.0[group.start] += 1.0;
        let (row, upper_share) = locate(row, group.rows);
        let (start, column) =
            (group.start + 1 + row * group.columns, locate(column, group.columns));
        self.share(start, column, 1.0 - upper_share);
        self.share(start + group.columns, column, upper_share);
    }

    /// Counts one value for each of a group's means.
    pub fn average(&mut self, group: &Definition, values: &[f32]) {
        debug_assert_eq!(values.len(), group.features());
        self.0[group.start] += 1.0;
        self.0[group.start + 1..].iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
    }

    /// Counts each value five times: as it is, and times the first two harmonics of a unit vector's
    /// direction. Those means describe how it depends on the direction of travel.
    pub fn average_by_direction(&mut self, group: &Definition, direction: Vector, values: &[f32]) {
        debug_assert_eq!(values.len(), group.rows);
        self.0[group.start] += 1.0;
        let Vector { x, y } = direction;
        let harmonics = Four::from_array([x, y, x * x - y * y, 2.0 * x * y]);
        let rows = self.0[group.start + 1..].as_chunks_mut::<5>().0;
        for (&value, [overall, weighted @ ..]) in values.iter().zip(rows) {
            *overall += value;
            *weighted = (Four::from_array(*weighted) + harmonics * all(value)).to_array();
        }
    }

    #[inline(always)]
    fn share(&mut self, start: usize, (bin, upper_share): (usize, f32), weight: f32) {
        self.0[start + bin] += weight * (1.0 - upper_share);
        self.0[start + bin + 1] += weight * upper_share;
    }
}

#[inline(always)]
fn plus(a: &[f32; 4], b: &[f32; 4]) -> [f32; 4] {
    (Four::from_array(*a) + Four::from_array(*b)).to_array()
}

/// The lower of a value's two nearest bins, and the upper one's share.
#[inline(always)]
fn locate(value: f32, bins: usize) -> (usize, f32) {
    let position = value * (bins - 1) as f32;
    let bin = (position as i32).max(0).min(bins as i32 - 2);
    (bin as usize, position - bin as f32)
}
