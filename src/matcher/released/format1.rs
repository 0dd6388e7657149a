//! Models of format 1. Their projections and people carry over, so they rank. Their way of
//! deciding accepted impostors away from the training task, and is dropped.

use std::f32::consts::LN_2;

use serde::Deserialize;

use super::format2;
use crate::forest::Forest;
use crate::matcher::layout::{Layout, Slot};
use crate::matcher::norms::Norms;
use crate::matcher::projection::{Projection, RUN};
use crate::matcher::rowwise::{Evidence, Fitted, Four, Gains, Rowwise, mean_square};
use crate::profile::format1::GROUPS;

/// The groups and the features before the computer's.
const HAND_GROUPS: usize = 46;
const HAND_FEATURES: usize = 565;

/// Bias, scales and weights.
type Linear = (Vec<f32>, Vec<f32>, Vec<i8>);

/// A direction in runs of bytes, one over its length, and the root mean square that it stands for.
type Direction<Runs> = (Runs, f32, f32);

/// Hand, computer, and what only the old decisions needed.
type Person = (Direction<[[i8; RUN]; 5]>, Direction<[[i8; RUN]; 3]>, [f32; 3], bool);

#[derive(Deserialize)]
pub(super) struct Stored {
    credit: String,
    names: Vec<String>,
    _method: u8,
    centre: Vec<f32>,
    projections: [Linear; 2],
    _novelty: (Vec<f32>, Vec<[f32; 2]>),
    people: Vec<Person>,
    _evidence: ([[Four; 2]; 5], Forest, [f32; 2]),
    _thresholds: (f32, Option<f32>, [f32; 2]),
    norms: Norms,
}

fn point(steps: &[i8], root_mean_square: f32, bias: &[f32]) -> (Vec<i8>, f32) {
    let step = root_mean_square / mean_square(steps.iter().map(|&it| it.into())).sqrt().max(1e-6);
    let values = || steps.iter().zip(bias).map(|(&value, bias)| step * f32::from(value) - bias);
    let step = values().fold(1e-12_f32, |largest, value| largest.max(value.abs())) / 127.0;
    (values().map(|value| (value / step + 0.5).floor() as i8).collect(), step)
}

impl Stored {
    pub fn migrate(self) -> Option<format2::Stored> {
        let Self { credit, names, centre, projections: [hand, computer], people, norms, .. } = self;
        // Format 1 ranked by direction. With everybody at one length, distances give that order.
        let usual = |length: fn(&Person) -> f32| {
            people.iter().map(length).sum::<f32>() / people.len() as f32
        };
        let lengths = [usual(|it| it.0.2), usual(|it| it.1.2)];
        let person = |((own, ..), (other, ..), ..): &Person| {
            let hand = point(own.as_flattened(), lengths[0], &hand.0);
            let computer = point(other.as_flattened(), lengths[1], &computer.0);
            Fitted::Projected([Default::default(), Default::default(), hand, computer])
        };
        let people = people.iter().map(person).collect();
        let slot = |&(name, features): &(&str, usize)| Slot {
            name: name.into(),
            version: 1,
            features: features as u16,
            family: 0,
        };
        let gains = |group| {
            let is_hand = group < HAND_GROUPS;
            Gains {
                projected: [0.0, 0.0, f32::from(is_hand), f32::from(!is_hand)],
                ..Gains::default()
            }
        };
        let projection = |first, (bias, scales, weights): Linear| {
            Projection::new(first, bias.len(), scales, weights)
        };
        let evidence = Evidence {
            hand_weights: [0.0, 0.0, 1.0, 0.0],
            computer_share: 0.6,
            // At right angles, its computers were simply other.
            other_computer: libm::logf(2.0 * lengths[1] * lengths[1]),
            channels: Default::default(),
            sharpness: 12.0,
        };
        let scorer = Rowwise {
            people,
            people_scale: 1.0,
            layout: Layout(GROUPS.iter().map(slot).collect()),
            centre,
            projections: [
                Projection::default(),
                Projection::default(),
                projection(0, hand),
                projection(HAND_FEATURES, computer),
            ],
            gains: (0..GROUPS.len()).map(gains).collect(),
            evidence,
            judge: None,
        };
        let scorer =
            Some(scorer).filter(|it| it.is_well_formed(names.len())).map(with_rough_ratios)?;
        Some(format2::Stored { credit, names, is_reference: false, scorer, norms })
    }
}

/// Nothing is left to fit the ratios on, so even odds are put at half the people's usual distance.
fn with_rough_ratios(mut scorer: Rowwise) -> Rowwise {
    const SLOPE: f32 = 5.0;
    let (mut sums, pairs) = ([0.0; 2], scorer.people.len().saturating_sub(1));
    for place in 0..pairs {
        if let [Some(a), Some(b)] = [place, place + 1].map(|it| scorer.person(it).unreduced) {
            let [hand, computer] = scorer.distances(&a, &b);
            sums = [sums[0] + hand, sums[1] + computer];
        }
    }
    let usual = sums.map(|sum| sum / pairs.max(1) as f32);
    scorer.evidence.channels = usual.map(|it| [SLOPE * (it - LN_2), SLOPE, SLOPE, SLOPE]);
    scorer
}
