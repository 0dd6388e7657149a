use super::definition::Definition;

/// Room for every group's count and features.
pub(super) const ROOM: usize = 896;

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
        add(&mut self.0, &other.0);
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
        add(&mut self.0[group.start + 1..], values);
    }

    #[inline(always)]
    fn share(&mut self, start: usize, (bin, upper_share): (usize, f32), weight: f32) {
        self.0[start + bin] += weight * (1.0 - upper_share);
        self.0[start + bin + 1] += weight * upper_share;
    }
}

/// Adds four at a time, which becomes one instruction even in a build for size.
fn add(sums: &mut [f32], values: &[f32]) {
    let (sum_runs, other_sums) = sums[..values.len()].as_chunks_mut::<4>();
    let (runs, others) = values.as_chunks::<4>();
    for (sums, run) in sum_runs.iter_mut().zip(runs) {
        *sums = [sums[0] + run[0], sums[1] + run[1], sums[2] + run[2], sums[3] + run[3]];
    }
    other_sums.iter_mut().zip(others).for_each(|(sum, value)| *sum += value);
}

/// The lower of a value's two nearest bins, and the upper one's share.
#[inline(always)]
fn locate(value: f32, bins: usize) -> (usize, f32) {
    let position = value * (bins - 1) as f32;
    let bin = (position as i32).max(0).min(bins as i32 - 2);
    (bin as usize, position - bin as f32)
}
