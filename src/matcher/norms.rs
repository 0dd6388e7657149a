//! Where somebody stands among the model's people.

use serde::{Deserialize, Serialize};

use crate::observe::traits;
use crate::profile::Profile;
use crate::select::best;
use crate::verdict::{Rarity, Trait};

/// For each trait, evenly spaced quantiles of the model's people; none where they can't show it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Norms(pub Vec<Vec<f32>>);

impl Norms {
    pub fn traits(&self, profile: &Profile) -> Vec<Trait> {
        let traits: Vec<Trait> = (traits::NAMES.iter().zip(traits::measure(profile)).zip(&self.0))
            .filter(|((_, value), quantiles)| value.is_finite() && !quantiles.is_empty())
            .map(|((name, value), quantiles)| {
                let lower = quantiles.iter().filter(|quantile| **quantile < value).count();
                Trait { name, value, percentile: lower as f32 / quantiles.len() as f32 }
            })
            .collect();
        let oddness: Vec<f32> = traits.iter().map(|found| (found.percentile - 0.5).abs()).collect();
        best(&oddness, traits.len()).into_iter().map(|place| traits[place].clone()).collect()
    }
}

/// Wilson's 95% interval for a share of so many independent tries.
pub(crate) fn wilson(share: f32, tries: f32) -> [f32; 2] {
    const Z_SQUARED: f32 = 1.96 * 1.96;
    let centre = (share * tries + Z_SQUARED / 2.0) / (tries + Z_SQUARED);
    let spread = Z_SQUARED * (tries * share * (1.0 - share) + Z_SQUARED / 4.0);
    let half_width = spread.sqrt() / (tries + Z_SQUARED);
    [(centre - half_width).max(0.0), (centre + half_width).min(1.0)]
}

/// "One in N", from `alike` of `people`, with its interval.
pub(super) fn rarity(alike: usize, people: usize) -> Rarity {
    let (alike, people) = (alike as f32, people.max(1) as f32);
    let [rarest, commonest] = wilson(alike / people, people);
    let one_in = |share: f32| 1.0 / share.max(1.0 / people).min(1.0);
    Rarity {
        estimate: one_in(alike / people),
        low: one_in(commonest),
        high: one_in(rarest),
        capped: rarest < 1.0 / people,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rarity_follows_wilson_and_stops_at_the_people_measured() {
        // Wilson's interval for 10 of 100 is 5.52% to 17.44%.
        let common = rarity(10, 100);
        assert!((common.estimate - 10.0).abs() < 1e-4 && !common.capped);
        assert!((1.0 / common.high - 0.0552).abs() < 1e-4);
        assert!((1.0 / common.low - 0.1744).abs() < 1e-4);
        let unique = rarity(0, 96);
        assert_eq!((unique.estimate.round(), unique.high.round(), unique.capped), (96., 96., true));
        assert_eq!(unique.low.round(), 26.0);
    }
}
