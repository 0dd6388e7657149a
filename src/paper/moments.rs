/// Running mean, deviation and extremes, by Welford's method, which a large offset can't upset.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Moments {
    count: f64,
    mean: f64,
    squared_deviations: f64,
    max: f64,
    min: f64,
}

impl Moments {
    #[inline(always)]
    pub fn add(&mut self, value: f64) {
        let first = self.count == 0.0;
        self.max = if first || value > self.max { value } else { self.max };
        self.min = if first || value < self.min { value } else { self.min };
        self.count += 1.0;
        let offset = value - self.mean;
        // Dividing first keeps the division out of the chain from one mean to the next.
        self.mean += offset * (1.0 / self.count);
        self.squared_deviations += offset * (value - self.mean);
    }

    /// Mean, sample standard deviation, maximum and minimum; 0 where there are too few values.
    pub fn summary(&self) -> [f64; 4] {
        let variance = self.squared_deviations / (self.count - 1.0).max(1.0);
        [self.mean, variance.sqrt(), self.max, self.min]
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
