//! From distances to a ranking, and to the evidence of the hand and of the computer.

use serde::{Deserialize, Serialize};

use super::space::{COMPUTER, Views, blend};
use crate::select::best;

pub(crate) const TERMS: usize = 4;

/// The chance, before any movement, that a probe is from nobody known.
const STRANGER_PRIOR: f32 = 0.05;

/// A stranger's nearest match stands out from the next few by chance, by about these log odds.
const CHANCE_LEAD: f32 = 0.5;
const NEXT_FEW: usize = 5;

/// A few hundred people can vouch for no stronger evidence than this.
const STRONGEST: f32 = 10.0;

/// It works on log distances, not on squares, because noise has heavy tails.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Evidence {
    /// How the views make up the hand's distance.
    pub hand_views: Views,
    /// The computer's say in a ranking, where the hand's is 1.
    pub computer_share: f32,
    /// Past this distance it is simply another computer, which anybody may use.
    pub other_computer: f32,
    /// The weights of [`terms`] that give each channel's log-likelihood ratio.
    pub channels: [[f32; TERMS]; 2],
    /// The log odds that a unit of distance is worth between long recordings.
    pub sharpness: f32,
}

/// From 1 for no movement towards 0 for a great deal.
fn noise(seconds: f32) -> f32 {
    10.0 / (10.0 + seconds)
}

/// What a channel's log-likelihood ratio is a weighted sum of.
pub(crate) fn terms(distance: f32, probe_seconds: f32) -> [f32; TERMS] {
    let noise = noise(probe_seconds);
    [1.0, noise, -distance * noise, -distance * (1.0 - noise)]
}

pub(crate) fn weighted_sum(weights: &[f32; TERMS], terms: &[f32; TERMS]) -> f32 {
    weights.iter().zip(terms).map(|(weight, term)| weight * term).sum()
}

fn or_zero(value: f32) -> f32 {
    if value.is_finite() { value } else { 0.0 }
}

impl Evidence {
    /// The hand's distance and the computer's.
    pub fn channel_distances(&self, distances: Views) -> [f32; 2] {
        [
            blend(distances, self.hand_views),
            distances[COMPUTER].clamp(f32::MIN, self.other_computer.max(f32::MIN)),
        ]
    }

    /// The log-likelihood ratios of the hand and of the computer.
    pub fn ratios(&self, distances: Views, probe_seconds: f32) -> [f32; 2] {
        let distances = self.channel_distances(distances);
        [0, 1].map(|at| {
            or_zero(weighted_sum(&self.channels[at], &terms(distances[at], probe_seconds)))
                .clamp(-STRONGEST, STRONGEST)
        })
    }

    /// Log odds between known people, up to a constant.
    pub fn nearness(&self, distances: Views, probe_seconds: f32) -> f32 {
        let [hand, computer] = self.channel_distances(distances).map(or_zero);
        or_zero(
            -self.sharpness
                * (1.0 - noise(4.0 * probe_seconds))
                * (hand + self.computer_share * computer),
        )
    }

    /// The chance that a probe is from one of some people who were recorded alike. Either one of
    /// them is near, or one stands out, as on a strange computer, where nobody is near.
    pub fn known_share(&self, people: &[Views], nearness: &[f32], probe_seconds: f32) -> f32 {
        let ratio = |it: &Views| libm::expf(self.ratios(*it, probe_seconds).iter().sum::<f32>());
        let mean_ratio = people.iter().map(ratio).sum::<f32>() / people.len() as f32;
        let mut odds = mean_ratio * (1.0 - STRANGER_PRIOR) / STRANGER_PRIOR;
        if let [first, next @ ..] = &best(nearness, 1 + NEXT_FEW)[..]
            && next.len() == NEXT_FEW
        {
            let usual = next.iter().map(|&person| nearness[person]).sum::<f32>() / NEXT_FEW as f32;
            odds = odds.max(libm::expf((nearness[*first] - usual - CHANCE_LEAD).min(50.0)));
        }
        or_zero(odds / (odds + 1.0)).max(1e-6)
    }
}

/// Each person's probability, given that it is one of them.
pub(crate) fn shares(nearness: &[f32]) -> Vec<f32> {
    let highest = nearness.iter().copied().fold(f32::MIN, f32::max);
    let odds: Vec<f32> = nearness.iter().map(|it| libm::expf(it - highest)).collect();
    let total: f32 = odds.iter().sum();
    odds.iter().map(|odds| odds / total).collect()
}
