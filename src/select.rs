//! Choosing a few of many.

/// The places of the `count` highest scores, highest first, and of equal ones the earlier.
pub(crate) fn best(scores: &[f32], count: usize) -> Vec<usize> {
    let mut best: Vec<usize> = Vec::new();
    let mut bar = f32::NAN;
    for (place, &score) in scores.iter().enumerate() {
        if score <= bar {
            continue;
        }
        best.insert(best.partition_point(|&earlier| scores[earlier] >= score), place);
        if best.len() >= count {
            best.truncate(count);
            bar = best.last().map_or(f32::INFINITY, |&last| scores[last]);
        }
    }
    best
}

/// At most `most` of the items, evenly spread.
#[cfg(feature = "calibrate")]
pub(crate) fn evenly<T>(items: Vec<T>, most: usize) -> Vec<T> {
    let (count, most) = (items.len() as u64, most as u64);
    let step = |place: u64| (place * most + count / 2) / count;
    (0..).zip(items).filter(|(place, _)| step(place + 1) > step(*place)).map(|it| it.1).collect()
}

/// The value that only `share` of the values' weight exceeds.
#[cfg(feature = "lab")]
pub(crate) fn exceeded_by(share: f32, weighted: impl Iterator<Item = (f32, f32)>) -> Option<f32> {
    let mut weighted: Vec<_> = weighted.collect();
    weighted.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut left = f64::from(share) * weighted.iter().map(|it| f64::from(it.1)).sum::<f64>();
    let is_past = |&&(_, weight): &&(f32, f32)| {
        left -= f64::from(weight);
        left < 0.0
    };
    weighted.iter().find(is_past).map(|it| it.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_best_come_first_and_ties_keep_their_order() {
        let scores = [0.2, 0.9, 0.2, -1.0, 0.9];
        assert_eq!(best(&scores, 3), [1, 4, 0]);
        assert_eq!(best(&scores, 99), [1, 4, 0, 2, 3]);
        assert_eq!(best(&scores, 0), [0; 0]);
    }

    #[test]
    fn an_even_choice_takes_the_middle_of_each_stretch() {
        assert_eq!(evenly((0..9).collect(), 3), [1, 4, 7]);
        assert_eq!(evenly(vec![5, 6], 3), [5, 6]);
        assert_eq!(evenly(Vec::<u8>::new(), 3), [0; 0]);
    }

    #[test]
    fn a_quantile_counts_weights() {
        let weighted = [(1.0, 7.0), (3.0, 1.0), (2.0, 2.0)];
        let values = [0.05, 0.25, 0.5].map(|share| exceeded_by(share, weighted.into_iter()));
        assert_eq!(values, [Some(3.0), Some(2.0), Some(1.0)]);
    }
}
