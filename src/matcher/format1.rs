//! Models of format 1. Their projections and people carry over, so they rank. Their way of
//! deciding accepted impostors away from the training task, and is dropped.

use std::f32::consts::LN_2;

use serde::Deserialize;

use super::codes::{Code, Codes, Point};
use super::contents::Contents;
use super::evidence::Evidence;
use super::fitted::Fitted;
use super::layout::{Layout, Slot};
use super::norms::Norms;
use super::projection::{Projection, RUN};
use super::space::{Gains, Space, mean_square};
use crate::forest::Forest;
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
    _evidence: ([[f32; 8]; 5], Forest, [f32; 2]),
    _thresholds: (f32, Option<f32>, [f32; 2]),
    norms: Norms,
}

fn point(steps: &[i8], root_mean_square: f32, bias: &[f32]) -> Point {
    let values = Point { steps: steps.into(), step: 1.0 }.values();
    let step = root_mean_square / mean_square(&values).sqrt().max(1e-6);
    Point::new(
        &values.iter().zip(bias).map(|(value, bias)| step * value - bias).collect::<Vec<_>>(),
    )
}

impl Stored {
    pub fn migrate(self) -> Option<Contents> {
        let Self { credit, names, centre, projections: [hand, computer], people, norms, .. } = self;
        // Format 1 ranked by direction. With everybody at one length, distances give that order.
        let usual = |length: fn(&Person) -> f32| {
            people.iter().map(length).sum::<f32>() / people.len() as f32
        };
        let lengths = [usual(|it| it.0.2), usual(|it| it.1.2)];
        let person = |((own, ..), (other, ..), ..): &Person| {
            let hand = point(own.as_flattened(), lengths[0], &hand.0);
            let computer = point(other.as_flattened(), lengths[1], &computer.0);
            Fitted::Projected(Code([Point::default(), Point::default(), hand, computer]))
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
            Gains { views: [0.0, 0.0, f32::from(is_hand), f32::from(!is_hand)], ..Gains::default() }
        };
        let view = |first, (bias, scales, weights): Linear| {
            Projection::new(first, bias.len(), scales, weights)
        };
        let space = Space {
            layout: Layout(GROUPS.iter().map(slot).collect()),
            centre,
            views: [
                Projection::default(),
                Projection::default(),
                view(0, hand),
                view(HAND_FEATURES, computer),
            ],
            gains: (0..GROUPS.len()).map(gains).collect(),
        };
        let evidence = Evidence {
            hand_views: [0.0, 0.0, 1.0, 0.0],
            computer_share: 0.6,
            // At right angles, its computers were simply other.
            other_computer: libm::logf(2.0 * lengths[1] * lengths[1]),
            channels: Default::default(),
            sharpness: 12.0,
        };
        let (is_reference, people_scale, judge) = (false, 1.0, None);
        let contents = Contents {
            credit,
            names,
            is_reference,
            people,
            people_scale,
            space,
            evidence,
            judge,
            norms,
        };
        Some(contents).filter(Contents::is_well_formed).map(with_rough_ratios)
    }
}

/// Nothing is left to fit the ratios on, so even odds are put at half the people's usual distance.
fn with_rough_ratios(mut contents: Contents) -> Contents {
    const SLOPE: f32 = 5.0;
    let (mut codes, mut sums) = (Codes::default(), [0.0; 2]);
    for person in &contents.people {
        let code = person.code(&contents.space);
        if let Some(last) = codes.len().checked_sub(1) {
            let [hand, computer] = contents.evidence.channel_distances(codes.ruler(&code)(last));
            sums = [sums[0] + hand, sums[1] + computer];
        }
        codes.push(&code, 1.0);
    }
    let usual = sums.map(|sum| sum / (codes.len().max(2) - 1) as f32);
    contents.evidence.channels = usual.map(|it| [SLOPE * (it - LN_2), SLOPE, SLOPE, SLOPE]);
    contents
}
