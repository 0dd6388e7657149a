use std::borrow::Cow;

use serde::{Deserialize, Serialize};

/// Features that are observed together, and so are missing together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group<Mean = f32> {
    /// What it measures.
    pub name: Cow<'static, str>,
    /// Rises whenever its features' definition changes. Two versions are two groups.
    pub version: u16,
    /// How many windows' worth of observations stand behind it.
    pub weight: f32,
    /// The variance of its features between the windows, summed over them; 0 where unknown.
    pub spread: f32,
    /// Each feature's mean over the windows.
    pub means: Vec<Mean>,
}

impl<Mean> Group<Mean> {
    pub(super) fn map<Other>(self, convert: impl Fn(Mean) -> Other) -> Group<Other> {
        let Self { name, version, weight, spread, means } = self;
        Group { name, version, weight, spread, means: means.into_iter().map(convert).collect() }
    }
}

impl Group {
    /// Whether it is the group of this name, version and length.
    pub fn is(&self, name: &str, version: u16, features: usize) -> bool {
        self.version == version && self.means.len() == features && self.name == name
    }

    /// The sum of the squared differences between the two's means.
    pub fn distance(&self, other: &Self) -> f32 {
        self.means.iter().zip(&other.means).map(|(own, other)| (own - other) * (own - other)).sum()
    }

    pub(super) fn merge(&mut self, other: &Self) {
        let share = other.weight / (self.weight + other.weight);
        self.spread = match (self.spread, other.spread) {
            (0.0, known) | (known, 0.0) => known,
            (own, others) => {
                own + share * (others - own) + share * (1.0 - share) * self.distance(other)
            }
        };
        for (own, other) in self.means.iter_mut().zip(&other.means) {
            *own += share * (other - *own);
        }
        self.weight += other.weight;
    }
}
