//! From likeness to evidence: log-likelihood ratios that a probe and a template are one person.

use serde::{Deserialize, Serialize};

use super::best;
use super::lanes::{self, Vectors};
use super::roster::{Roster, Signature};
use crate::forest::Forest;

pub(in crate::model) const TERMS: usize = 8;

/// The terms from this one on rise with the likeness, and their weights are never negative, so a
/// closer match never scores lower.
#[cfg(feature = "lab")]
pub(in crate::model) const FIRST_RISING_TERM: usize = 4;

pub(in crate::model) const FOREST_INPUTS: usize = 12;

/// How many of the likeliest people the forest looks at again.
pub(in crate::model) const SHORTLIST: usize = 6;

/// A likeness is judged against those of this many nearest others in the cohort.
const RIVALS: usize = 5;

/// The chance, before any movement, that a probe is from nobody known.
const STRANGER_PRIOR: f32 = 0.05;

/// Evidence for one person, in nats.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::model) struct Parts {
    pub hand: f32,
    pub computer: f32,
}

impl Parts {
    pub fn total(self) -> f32 {
        self.hand + self.computer
    }

    /// The usual impostor sits at the owner's computer, so that can only count against a claim.
    pub fn score(self) -> f32 {
        self.hand + self.computer.min(0.0)
    }
}

/// A probe's likeness to everyone in a roster.
pub(in crate::model) struct Comparison<'a> {
    probe: &'a Signature,
    roster: &'a Roster,
    /// The likeness to each of the cohort. That to the enrolled, who may be many, is not kept.
    likeness: Vec<[f32; 2]>,
    nearest: [Nearest; 2],
}

/// The likenesses of the cohort's nearest people, in one channel.
#[derive(Clone, Copy)]
struct Nearest {
    sum: f32,
    furthest: f32,
    /// How many they are, but for the one who is left out.
    rivals: f32,
}

impl Nearest {
    #[inline]
    fn mean_without(self, left_out: f32) -> f32 {
        (self.sum - left_out) / self.rivals
    }
}

/// One probe and one template, as the evidence sees them.
pub(in crate::model) struct Pair<'a> {
    probe: &'a Signature,
    template: &'a Signature,
    likeness: [f32; 2],
    /// The mean likeness of the nearest other people.
    rivals: [f32; 2],
}

impl<'a> Comparison<'a> {
    pub fn new(probe: &'a Signature, roster: &'a Roster) -> Self {
        let cohort = roster.templates[..roster.cohort()].iter();
        let likeness: Vec<_> =
            cohort.map(|one| probe.likeness(one, probe.dots(one, Vectors::default()))).collect();
        let nearest = [0, 1].map(|channel| {
            let cohort: Vec<f32> = likeness.iter().map(|both| both[channel]).collect();
            let nearest = best(&cohort, RIVALS + 1);
            Nearest {
                sum: nearest.iter().map(|&person| cohort[person]).sum(),
                furthest: nearest.last().map_or(0.0, |&person| cohort[person]),
                rivals: (nearest.len().max(2) - 1) as f32,
            }
        });
        Self { probe, roster, likeness, nearest }
    }

    pub fn people(&self) -> usize {
        self.roster.templates.len()
    }

    #[inline]
    pub fn pair(&self, person: usize) -> Pair<'a> {
        let (probe, template) = (self.probe, &self.roster.templates[person]);
        let Some(&likeness) = self.likeness.get(person) else {
            return self.enrolled_pair(template, probe.dots(template, Vectors::default()));
        };
        // Leave out the person if they are among the nearest, and else the furthest of those.
        let rivals = [0, 1].map(|channel| {
            let nearest = self.nearest[channel];
            nearest.mean_without(nearest.furthest.max(likeness[channel]))
        });
        Pair { probe, template, likeness, rivals }
    }

    #[inline(always)]
    fn enrolled_pair(&self, template: &'a Signature, dots: [i32; 2]) -> Pair<'a> {
        let [hand, computer] = self.nearest;
        let rivals = [hand.mean_without(hand.furthest), computer.mean_without(computer.furthest)];
        Pair { probe: self.probe, template, likeness: self.probe.likeness(template, dots), rivals }
    }
}

impl Pair<'_> {
    /// Which weights apply: 1 if the projections were fitted on the template's person, else 0.
    #[inline]
    pub fn kind(&self) -> usize {
        usize::from(self.template.fitted)
    }

    /// How much chance there is in the likeness: towards 0 with long recordings on both sides.
    #[inline]
    fn noise(&self) -> f32 {
        10.0 / (10.0 + self.probe.seconds) + 10.0 / (10.0 + self.template.seconds)
    }

    /// What the hand's evidence is a weighted sum of.
    #[inline]
    pub fn hand_terms(&self) -> [f32; TERMS] {
        let (likeness, noise) = (self.likeness[0], self.noise());
        // Among few people, a stranger often points the same way as one of them, but not as far.
        let near = likeness.max(0.0) * self.probe.hand.agreement(&self.template.hand);
        let (rivals, far) = (self.rivals[0], 1.0 - likeness);
        let (noisy, clear) = (likeness * noise / 2.0, likeness * (1.0 - noise / 2.0));
        [1.0, noise, rivals, rivals * noise, noisy, clear, near * near, -far * far]
    }

    /// What the computer's evidence is a weighted sum of. Below a likeness of 0 it is simply
    /// another computer, which anyone may use, so the evidence against stops growing.
    #[inline]
    pub fn computer_terms(&self) -> [f32; TERMS] {
        let (likeness, noise) = (self.likeness[1].max(0.0), self.noise());
        let (close, rivals) = (likeness * likeness, self.rivals[1].max(0.0));
        let (levelling, rare) = (close * (2.0 - close), close * (1.0 - rivals));
        [1.0, noise, rivals, rivals * noise, close, levelling, close * noise, rare]
    }

    pub fn forest_inputs(&self, parts: Parts) -> [f32; FOREST_INPUTS] {
        let (probe, template) = (self.probe, self.template);
        [
            parts.total(),
            parts.hand,
            parts.computer,
            self.likeness[0],
            self.likeness[1],
            self.likeness[0] - self.rivals[0],
            self.likeness[1] - self.rivals[1],
            probe.hand.length / template.hand.length,
            probe.computer.length / template.computer.length,
            template.hand.length,
            template.computer.length,
            self.noise(),
        ]
    }
}

/// Fitted on probes that the projections had not seen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::model) struct Evidence {
    /// The weights of the terms: for templates of enrolled people, and of fitted ones.
    pub hand: [[f32; TERMS]; 2],
    pub computer: [[f32; TERMS]; 2],
    /// The weights for the computer's evidence without the hand's, about fitted people.
    pub computer_alone: [f32; TERMS],
    /// Tells one person's pairs (class 1) from two people's, among the shortlisted.
    pub forest: Forest,
    /// Turns the forest's log odds into a log-likelihood ratio.
    pub forest_offset: f32,
    /// The forest's share of the total evidence.
    pub forest_share: f32,
}

#[inline]
pub(in crate::model) fn weighted_sum(weights: &[f32; TERMS], terms: &[f32; TERMS]) -> f32 {
    let product = |term: usize| weights[term] * terms[term] + weights[term + 4] * terms[term + 4];
    (product(0) + product(2)) + (product(1) + product(3))
}

impl Evidence {
    #[inline]
    pub fn parts(&self, pair: &Pair) -> Parts {
        self.parts_as(pair.kind(), pair)
    }

    #[inline(always)]
    fn parts_as(&self, kind: usize, pair: &Pair) -> Parts {
        Parts {
            hand: weighted_sum(&self.hand[kind], &pair.hand_terms()),
            computer: weighted_sum(&self.computer[kind], &pair.computer_terms()),
        }
    }

    /// The total evidence for each person, with the forest's say on the shortlist.
    pub fn totals(&self, comparison: &Comparison) -> Vec<f32> {
        let total = |person| self.parts(&comparison.pair(person)).total();
        let mut totals = Vec::with_capacity(comparison.people());
        totals.extend((0..comparison.roster.cohort()).map(total));
        self.add_enrolled(comparison, &mut totals);
        totals.extend((totals.len()..comparison.people()).map(total));
        let shortlist = best(&totals, SHORTLIST + 1);
        let (shortlist, next) = shortlist.split_at(shortlist.len().min(SHORTLIST));
        let highest = |totals: &[f32], people: &[usize]| {
            people.iter().fold(f32::NEG_INFINITY, |highest, &person| highest.max(totals[person]))
        };
        let before = highest(&totals, shortlist);
        for &person in shortlist {
            let pair = comparison.pair(person);
            let mut votes = [0.002; 2];
            self.forest.add_prediction(&pair.forest_inputs(self.parts(&pair)), &mut votes);
            let opinion = libm::logf(votes[1] / votes[0]) + self.forest_offset;
            totals[person] += self.forest_share * (opinion - totals[person]);
        }
        // Among many strong matches, the forest's caution would hand the lead to one it never saw.
        let after = highest(&totals, shortlist);
        if after < highest(&totals, next) {
            shortlist.iter().for_each(|&person| totals[person] += before - after);
        }
        totals
    }

    /// Adds the totals of all whole batches of enrolled people. A batch is read from memory once,
    /// and each of the two loops over it uses vectors in its own way.
    fn add_enrolled(&self, comparison: &Comparison, totals: &mut Vec<f32>) {
        const BATCH: usize = 8;
        let (batches, _) = comparison.roster.templates[totals.len()..].as_chunks::<BATCH>();
        lanes::widely(
            #[inline(always)]
            |vectors| {
                for templates in batches {
                    let (mut dots, mut batch) = ([[0; 2]; BATCH], [0.0; BATCH]);
                    for one in 0..BATCH {
                        dots[one] = comparison.probe.dots(&templates[one], vectors);
                    }
                    for one in 0..BATCH {
                        let pair = comparison.enrolled_pair(&templates[one], dots[one]);
                        batch[one] = self.parts_as(0, &pair).total();
                    }
                    totals.extend(batch);
                }
            },
        );
    }
}

/// Turns each person's total evidence into their probability, leaving a share for a stranger.
pub(in crate::model) fn into_probabilities(totals: &mut [f32]) {
    let stranger = libm::logf(totals.len() as f32 * STRANGER_PRIOR / (1.0 - STRANGER_PRIOR));
    lanes::widely(
        #[inline(always)]
        |_| {
            let highest = lanes::fold(totals, stranger, |a, b| if b > a { b } else { a });
            for total in &mut *totals {
                *total = lanes::exp(*total - highest);
            }
            let sum = lanes::exp(stranger - highest) + lanes::fold(totals, 0.0, |a, b| a + b);
            for odds in totals {
                *odds /= sum;
            }
        },
    );
}
