//! The two sets of features, as tables of named values.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::event::Event;
use crate::observe::{self, catalogue};
use crate::paper;

/// Which features describe a recording.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FeatureSet {
    /// The paper's 22: speed, acceleration, angle, curvature, zones and idle time.
    Paper,
    /// Motion, sampling, clicks and strokes, without absolute position.
    #[default]
    Full,
}

impl FeatureSet {
    /// The features' names, in the order of their values.
    pub fn names(self) -> Vec<String> {
        match self {
            Self::Paper => paper::NAMES.map(String::from).into(),
            Self::Full => catalogue::names(),
        }
    }

    /// The feature dictionary.
    #[cfg(feature = "lab")]
    pub fn describe(self) -> Vec<catalogue::Feature> {
        let papers = |(place, name): (usize, &&str)| {
            let (family, unit, meaning) = paper::describe(place);
            let (name, channel) = (name.to_string(), observe::Channel::Both);
            catalogue::Feature { name, family, channel, unit, meaning }
        };
        match self {
            Self::Paper => paper::NAMES.iter().enumerate().map(papers).collect(),
            Self::Full => catalogue::features(),
        }
    }
}

/// A feature set's name was neither `paper` nor `full`.
#[derive(Debug, thiserror::Error)]
#[error("the feature set must be `paper` or `full`")]
pub struct UnknownFeatureSet;

impl FromStr for FeatureSet {
    type Err = UnknownFeatureSet;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name {
            "paper" => Ok(Self::Paper),
            "full" => Ok(Self::Full),
            _ => Err(UnknownFeatureSet),
        }
    }
}

impl fmt::Display for FeatureSet {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Paper => "paper",
            Self::Full => "full",
        })
    }
}

/// The features of a whole recording. NaN stands for one that the recording cannot show.
pub fn extract(set: FeatureSet, events: &[Event]) -> Vec<f64> {
    match set {
        FeatureSet::Paper => paper::Extractor::of(events).values().into(),
        FeatureSet::Full => catalogue::values(&observe::profile(events)),
    }
}
