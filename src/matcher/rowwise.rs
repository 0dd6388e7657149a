//! The scorer of models that were trained in formats 1 and 2. It decides by comparing whole rows,
//! and ranks by its distances.

use serde::{Deserialize, Serialize};

use super::embed::{Embedding, Unreduced, unit};
use super::layout::{Layout, Row};
use super::policy::RATES;
use super::projection::Projection;
use super::score::Question;
use crate::forest::Boosted;
use crate::profile::Profile;

const FAMILIES: usize = 7;

/// Something about moving, clicking, the whole hand and the computer; NaN where that is unknown.
pub(super) type Four = [f32; 4];

/// Added before a logarithm, so that two equal things are not infinitely near.
const NEAREST: f32 = 1e-3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rowwise {
    pub(crate) people: Vec<Fitted>,
    /// The space was fitted to their noise too, so in a ranking they are drawn in by this factor.
    pub(super) people_scale: f32,
    pub(super) layout: Layout,
    pub(super) centre: Vec<f32>,
    pub(super) projections: [Projection; 4],
    pub(super) gains: Vec<Gains>,
    pub(super) evidence: Evidence,
    pub(super) judge: Option<Judge>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Fitted {
    /// Steps from the centre, and each slot's presence and spread.
    Whole { seconds: f32, offsets: Vec<i32>, slots: Vec<[u8; 2]> },
    /// Steps along each direction, and their size, which is all that format 1 kept.
    Projected([(Vec<i8>, f32); 4]),
}

/// The squared distance that a unit of a slot's spread gives, in each projection and in its family.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Gains {
    pub projected: Four,
    pub family: f32,
    pub usual_spread: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Evidence {
    pub hand_weights: Four,
    pub computer_share: f32,
    /// Past this distance it is simply another computer.
    pub other_computer: f32,
    /// The weights that give the hand's and the computer's log-likelihood ratios.
    pub channels: [Four; 2],
    pub sharpness: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Judge {
    /// A forest, its thresholds, and the score that rejects.
    pub alone: (Boosted, [f32; RATES.len()], f32),
    pub with_cohort: Option<(Boosted, [f32; RATES.len()], f32)>,
    noise_gains: Four,
    least_shown: [f32; FAMILIES],
}

fn embedding(seconds: f32, unreduced: Unreduced) -> Embedding {
    let mut embedding = Embedding { seconds, ..Default::default() };
    for (vectors, code) in embedding.vectors.iter_mut().zip(&unreduced.code[1..]) {
        vectors.directions[0] = unit(code.clone());
    }
    Embedding { unreduced: Some(unreduced.into()), ..embedding }
}

pub(super) fn mean_square(values: impl ExactSizeIterator<Item = f32>) -> f32 {
    let count = values.len() as f32;
    values.map(|value| value * value).sum::<f32>() / count
}

/// The weighted mean of the values that are known.
fn blend(values: Four, weights: Four) -> f32 {
    let known = values.into_iter().zip(weights).filter(|(value, _)| !value.is_nan());
    let (sum, total) =
        known.fold((0.0, 0.0), |sums, (value, weight)| (sums.0 + weight * value, sums.1 + weight));
    sum / total
}

fn or_zero(value: f32) -> f32 {
    if value.is_finite() { value } else { 0.0 }
}

impl Rowwise {
    pub fn is_well_formed(&self, people: usize) -> bool {
        let fits = |person: &Fitted| match person {
            Fitted::Whole { offsets, slots, .. } => {
                (offsets.len(), slots.len()) == (self.centre.len(), self.gains.len())
            }
            Fitted::Projected(code) => {
                code.iter().zip(&self.projections).all(|(a, b)| a.0.len() == b.dimensions())
            }
        };
        (self.centre.len(), self.gains.len()) == (self.layout.features(), self.layout.0.len())
            && self.layout.0.iter().all(|slot| usize::from(slot.family) < FAMILIES)
            && self.projections.iter().all(|it| it.is_well_formed(self.centre.len()))
            && self.people.len() == people
            && self.people.iter().all(fits)
    }

    pub fn embed(&self, profile: &Profile) -> Embedding {
        self.embed_row(self.layout.row(profile), 1.0)
    }

    fn embed_row(&self, row: Row, scale: f32) -> Embedding {
        let offsets = self.layout.offsets(&row, &self.centre, |slot| scale * row.presence[slot]);
        let shown = self.by_family(&|slot| row.presence[slot]);
        let lacks = |judge: &Judge| {
            shown.iter().zip(judge.least_shown).any(|(shown, least)| *shown < least)
        };
        let (seconds, is_complete) = (row.seconds, !self.judge.as_ref().is_some_and(lacks));
        let code = self.projections.each_ref().map(|it| it.apply(&offsets));
        embedding(seconds, Unreduced { row: Some(row), code, is_complete })
    }

    pub fn person(&self, place: usize) -> Embedding {
        let (seconds, offsets, slots) = match &self.people[place] {
            Fitted::Whole { seconds, offsets, slots } => (*seconds, offsets, slots),
            Fitted::Projected(code) => {
                let code = code
                    .each_ref()
                    .map(|(steps, step)| steps.iter().map(|&it| step * f32::from(it)).collect());
                return embedding(0.0, Unreduced { row: None, code, is_complete: true });
            }
        };
        let mut means = self.centre.clone();
        for (slot, range) in self.layout.ranges() {
            let step = (self.gains[slot].usual_spread / range.len() as f32).sqrt().max(1e-3) / 10.0;
            range.for_each(|feature| means[feature] += step * offsets[feature] as f32);
        }
        let presence = slots.iter().map(|it| f32::from(it[0]) / 255.0).collect();
        let spread = slots.iter().map(|it| libm::exp2f(f32::from(it[1]) / 8.0 - 20.0)).collect();
        self.embed_row(Row { seconds, means, presence, spread }, self.people_scale)
    }

    /// The hand's log distance and the computer's.
    pub(super) fn distances(&self, a: &Unreduced, b: &Unreduced) -> [f32; 2] {
        let distances: Four = std::array::from_fn(|place| {
            let differences = a.code[place].iter().zip(&b.code[place]).map(|(a, b)| a - b);
            libm::logf(mean_square(differences) + NEAREST)
        });
        let Evidence { hand_weights, other_computer, .. } = self.evidence;
        [
            blend(distances, hand_weights),
            if distances[3] > other_computer { other_computer } else { distances[3] },
        ]
    }

    pub fn score(&self, probe: &Embedding, template: &Embedding, question: Question) -> f32 {
        let (Some(a), Some(b)) = (&probe.unreduced, &template.unreduced) else { return 0.0 };
        if let Question::Claim(_) | Question::Steadiness = question {
            let (Some(judge), Some(a), Some(b)) = (&self.judge, &a.row, &b.row) else { return 0.0 };
            return judge.alone.0.score(&self.inputs(a, b, judge.noise_gains));
        }
        let (distances, evidence) = (self.distances(a, b), &self.evidence);
        let noise = |seconds: f32| 10.0 / (10.0 + seconds);
        if question == Question::Rank {
            // Where the two ratios are even, a stranger is as likely.
            let even = evidence.channels.map(|it| or_zero(it[0] / it[3]));
            let [hand, computer] =
                [0, 1].map(|channel| or_zero(even[channel] - distances[channel]));
            let nearness =
                (1.0 - noise(4.0 * probe.seconds)) * (hand + evidence.computer_share * computer);
            return or_zero(evidence.sharpness / 2.0 * nearness);
        }
        let noise = noise(probe.seconds);
        let channel = usize::from(question == Question::Computer);
        let [base, short, near, far] = evidence.channels[channel];
        let slope = near * noise + far * (1.0 - noise);
        or_zero(base + short * noise - distances[channel] * slope).clamp(-10.0, 10.0)
    }

    /// The mean of a value over each family's slots; NaN for a family with none.
    fn by_family(&self, value: &dyn Fn(usize) -> f32) -> [f32; FAMILIES] {
        let mut sums = [(0.0, 0.0); FAMILIES];
        for (place, slot) in self.layout.0.iter().enumerate() {
            let (sum, count) = &mut sums[usize::from(slot.family)];
            (*sum, *count) = (*sum + value(place), *count + 1.0);
        }
        sums.map(|(sum, count)| sum / count)
    }

    /// What the forest was trained to see: how two sides differ, and each from itself.
    fn inputs(&self, probe: &Row, template: &Row, noise_gains: Four) -> Vec<f32> {
        let (mut projected, mut families) = ([[NEAREST; 2]; 4], [[NEAREST; 3]; FAMILIES]);
        let shown = |slot: usize| probe.presence[slot].min(template.presence[slot]);
        let mut is_shown = [false; 4];
        for ((slot, range), gains) in self.layout.ranges().zip(&self.gains) {
            let known = |spread: f32| if spread > 0.0 { spread } else { gains.usual_spread };
            let weight = shown(slot) * shown(slot);
            let spreads = [probe, template].map(|side| weight * known(side.spread[slot]));
            for (place, gain) in gains.projected.into_iter().enumerate() {
                projected[place] = [0, 1].map(|side| projected[place][side] + gain * spreads[side]);
                is_shown[place] |= gain * weight > 0.0;
            }
            let square = weight
                * range.map(|it| (probe.means[it] - template.means[it]).powi(2)).sum::<f32>();
            let sums = &mut families[usize::from(self.layout.0[slot].family)];
            for (sum, part) in sums.iter_mut().zip([spreads[0], spreads[1], square]) {
                *sum += gains.family * part;
            }
        }
        let both = |probe: f32, template: f32| libm::logf(template + probe.min(2.0 * template));
        let noise = projected.map(|[a, b]| both(a, b));
        // The forest saw no longer recordings than these, so their noise is put back.
        let seconds = [probe.seconds.min(60.0), template.seconds.min(120.0)];
        let averaged = |[a, b]: [f32; 2]| 10.0 / a.max(10.0) + 10.0 / b.max(10.0);
        let lost = averaged(seconds) - averaged([probe.seconds, template.seconds]);
        let difference = self.layout.difference(probe, template);
        let distances: Four = std::array::from_fn(|place| {
            let square =
                mean_square(self.projections[place].apply(&difference).into_iter()) + NEAREST;
            let restored = lost * noise_gains[place] * libm::expf(noise[place]);
            if is_shown[place] { libm::logf(square + restored) } else { f32::NAN }
        });
        let excused =
            |share: f32| std::array::from_fn(|place| distances[place] - share * noise[place]);
        let mut inputs = Vec::from(excused(1.0));
        for share in [1.0, 0.5, 0.25] {
            inputs.extend(
                [[0.0, 0.0, 1.0, 0.6], [0.8, 0.5, 1.0, 1.0]].map(|it| blend(excused(share), it)),
            );
        }
        let shown = self.by_family(&shown);
        let far =
            families.map(|[probe, template, square]| libm::logf(square) - both(probe, template));
        let unlike =
            self.by_family(&|slot| (probe.presence[slot] - template.presence[slot]).powi(2));
        for (value, shown) in [far, unlike].as_flattened().iter().zip(shown.iter().cycle()) {
            inputs.push(if *shown > 0.0 { *value } else { f32::NAN });
        }
        inputs.extend(seconds);
        inputs.extend(shown);
        inputs
    }
}
