//! Everyone's templates, and how alike two of them are.

use serde::{Deserialize, Serialize};

use super::lanes::{RUN, Vectors};
use super::projection::{COMPUTER_DIMENSIONS, HAND_DIMENSIONS};

/// A projected profile: its direction in bytes, and its length.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "[[i8; RUN]; RUNS]: Serialize + serde::de::DeserializeOwned")]
pub(in crate::model) struct Code<const RUNS: usize> {
    direction: [[i8; RUN]; RUNS],
    /// One over the length of `direction`.
    unit: f32,
    /// The root mean square of the projection, in deviations of one person's windows.
    pub length: f32,
}

impl<const RUNS: usize> Code<RUNS> {
    pub fn new<const DIMENSIONS: usize>(values: [f32; DIMENSIONS]) -> Self {
        const { assert!(DIMENSIONS == RUNS * RUN) };
        let largest = values.iter().fold(1e-12_f32, |largest, value| largest.max(value.abs()));
        let mut direction = [[0; RUN]; RUNS];
        for (byte, value) in direction.as_flattened_mut().iter_mut().zip(values) {
            *byte = (127.0 * value / largest + 0.5).floor() as i8;
        }
        let squares: f32 = values.iter().map(|value| value * value).sum();
        let unit = 1.0 / (Vectors::default().dot(&direction, &direction) as f32).max(1.0).sqrt();
        Self { direction, unit, length: (squares / DIMENSIONS as f32).sqrt() }
    }

    #[cfg(feature = "lab")]
    pub fn unit_vector(&self) -> impl Iterator<Item = f32> {
        self.direction.as_flattened().iter().map(|&byte| f32::from(byte) * self.unit)
    }

    /// 1 for equal lengths, and towards 0 as they differ.
    #[inline]
    pub fn agreement(&self, other: &Self) -> f32 {
        let (a, b) = (self.length, other.length);
        2.0 * a * b / (a * a + b * b + f32::MIN_POSITIVE)
    }

    #[inline]
    fn cosine(&self, other: &Self, dot: i32) -> f32 {
        dot as f32 * self.unit * other.unit
    }
}

/// A probe or a template.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::model) struct Signature {
    pub hand: Code<{ HAND_DIMENSIONS / RUN }>,
    pub computer: Code<{ COMPUTER_DIMENSIONS / RUN }>,
    pub seconds: f32,
    /// How far the movement is from the training data; see [`super::conditions`].
    pub novelty: [f32; 2],
    /// Whether the projections were fitted on this person, which makes them easier to tell apart.
    pub fitted: bool,
}

impl Signature {
    /// The costly part of [`Self::likeness`].
    #[inline(always)]
    pub fn dots(&self, other: &Self, vectors: Vectors) -> [i32; 2] {
        [
            vectors.dot(&self.hand.direction, &other.hand.direction),
            vectors.dot(&self.computer.direction, &other.computer.direction),
        ]
    }

    /// How alike the hands are, and the computers, each from −1 to 1.
    #[inline]
    pub fn likeness(&self, other: &Self, [hand, computer]: [i32; 2]) -> [f32; 2] {
        // An unfamiliar event rate throws a code far out in some direction. Counting lengths as
        // well makes it unlike everyone's, and so leaves the hand to decide.
        let agreement = self.computer.agreement(&other.computer);
        [
            self.hand.cosine(&other.hand, hand),
            agreement * self.computer.cosine(&other.computer, computer),
        ]
    }
}

/// The templates that a probe is set against: the model's people, then the enrolled.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::model) struct Roster {
    pub templates: Vec<Signature>,
    #[serde(skip)]
    enrolled: usize,
}

impl Roster {
    pub fn new(templates: Vec<Signature>) -> Self {
        Self { templates, enrolled: 0 }
    }

    pub fn filtered(&self, stays: impl Fn(usize) -> bool) -> Self {
        let people = self.templates.iter().enumerate().filter(|(person, _)| stays(*person));
        Self::new(people.map(|(_, template)| template.clone()).collect())
    }

    pub fn push_enrolled(&mut self, template: Signature) {
        self.templates.push(template);
        self.enrolled += 1;
    }

    /// How many are the model's people. They are the cohort that scores are judged against.
    pub fn cohort(&self) -> usize {
        self.templates.len() - self.enrolled
    }

    pub fn is_enrolled(&self, person: usize) -> bool {
        (self.cohort()..self.templates.len()).contains(&person)
    }
}
