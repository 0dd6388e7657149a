/// Running mean, deviation and extremes. The sums are of offsets from the first value, so a large
/// mean can't upset them.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Moments {
    count: f64,
    first: f64,
    offsets: f64,
    squared_offsets: f64,
    max: f64,
    min: f64,
}

impl Moments {
    #[inline(always)]
    pub fn add(&mut self, value: f64) {
        if self.count == 0.0 {
            (self.first, self.max, self.min) = (value, value, value);
        }
        self.max = if value > self.max { value } else { self.max };
        self.min = if value < self.min { value } else { self.min };
        self.count += 1.0;
        let offset = value - self.first;
        self.offsets += offset;
        self.squared_offsets += offset * offset;
    }

    /// Mean, sample standard deviation, maximum and minimum; 0 where there are too few values.
    pub fn summary(&self) -> [f64; 4] {
        let offset = self.offsets / self.count.max(1.0);
        let squares = (self.squared_offsets - offset * self.offsets).max(0.0);
        [self.first + offset, (squares / (self.count - 1.0).max(1.0)).sqrt(), self.max, self.min]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_offset_leaves_the_deviation_intact() {
        let mut moments = Moments::default();
        [4.0, 7.0, 13.0, 16.0].iter().for_each(|value| moments.add(1e9 + value));
        let [mean, deviation, max, min] = moments.summary();
        assert_eq!([mean, max, min], [1e9 + 10.0, 1e9 + 16.0, 1e9 + 4.0]);
        assert!((deviation - 30_f64.sqrt()).abs() < 1e-6);
    }
}
