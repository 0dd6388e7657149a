//! Thresholds from impostors' scores.

use crate::matcher::policy::{RATES, Thresholds};
use crate::select::exceeded_by;

/// A rate is measured only where so many claims are expected above its threshold.
const FEWEST_ABOVE: f32 = 10.0;

/// The least rise in a threshold from one of the [`RATES`] to the next.
const LEAST_RISE: f32 = 0.3;

/// The scores that `margin` times each of the [`RATES`] of weighted impostors exceed, lifted until
/// that for 1% is `lowest` or more. Past what their number can show, they go on rising, and
/// are never below what was measured.
pub(super) fn thresholds(impostors: &[(f32, f32)], margin: f32, lowest: f32) -> Option<Thresholds> {
    let (mut thresholds, mut rise) = ([0.0; RATES.len()], 1.0_f32);
    for (place, rate) in RATES.map(|rate| rate * margin).into_iter().enumerate() {
        let measured = exceeded_by(rate, impostors.iter().copied())?.next_up();
        let Some(&last) = thresholds[..place].last() else {
            thresholds[0] = measured;
            continue;
        };
        let is_measurable = rate * impostors.len() as f32 >= FEWEST_ABOVE;
        let continued = if is_measurable { 0.0 } else { 0.7 * rise };
        rise = (measured - last).max(continued).max(LEAST_RISE);
        thresholds[place] = last + rise;
    }
    let lift = (lowest - thresholds[2]).max(0.0);
    Some(Thresholds(thresholds.map(|it| it + lift)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thresholds_are_quantiles_where_there_are_claims_enough_and_rise_past_them() {
        let impostors: Vec<_> = (0..2000).map(|it| (it as f32, 1.0)).collect();
        let Thresholds(found) = thresholds(&impostors, 1.0, 0.0).unwrap();
        let expected = [1499.0, 1899.0, 1979.0, 1979.0 + 0.7 * 80.0];
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= 2.0), "{found:?}");
        assert!(found.is_sorted_by(|a, b| a < b));
        assert_eq!(thresholds(&impostors, 1.0, 3000.0).unwrap().0[2].round(), 3000.0);
    }
}
