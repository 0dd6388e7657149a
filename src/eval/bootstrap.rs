use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const RESAMPLES: usize = 1000;

/// 95% percentile intervals of statistics, given how often each person was drawn. People are
/// drawn, not probes, because one person's probes succeed or fail together.
pub(super) fn intervals<const STATISTICS: usize>(
    people: usize,
    seed: u64,
    statistics: impl Fn(&[f64]) -> [f64; STATISTICS],
) -> [[f64; 2]; STATISTICS] {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let resample = |_| {
        let mut draws = vec![0.0; people];
        (0..people).for_each(|_| draws[random.random_range(0..people as u32) as usize] += 1.0);
        statistics(&draws)
    };
    let resamples: Vec<_> = (0..RESAMPLES).map(resample).collect();
    std::array::from_fn(|which| {
        let mut values: Vec<f64> = resamples.iter().map(|all| all[which]).collect();
        values.sort_unstable_by(f64::total_cmp);
        [values[RESAMPLES / 40], values[RESAMPLES - 1 - RESAMPLES / 40]]
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_share_of_one_half_among_100_is_known_to_ten_points() {
        let [[low, high]] =
            super::intervals(100, 1, |draws| [draws[..50].iter().sum::<f64>() / 100.0]);
        assert!((low - 0.402).abs() < 0.015 && (high - 0.598).abs() < 0.015, "{low} {high}");
    }
}
