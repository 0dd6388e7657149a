//! Every feature that the observer computes, by family.

use serde::Serialize;

use super::definition::{Channel, Definition, Dimension, Shape};
use super::sums::ROOM;
use super::{bursts, clicks, motion, pulses, sampling, script, strokes};
use crate::profile::Profile;

/// The groups of one file of accumulators.
pub struct Family {
    /// What `eval --without` calls it.
    pub name: &'static str,
    /// Its groups.
    pub groups: &'static [&'static Definition],
}

macro_rules! families {
    ($($file:ident),*) => {
        /// All families, in the order of their features.
        pub const FAMILIES: &[Family] = &[$(Family { name: stringify!($file), groups: $file::GROUPS }),*];
        const SHAPES: &[&[(Shape, &str)]] = &[$($file::SHAPES),*];
        $(const _: () = assert!($file::END <= ROOM);)*
    };
}

families!(motion, pulses, bursts, strokes, clicks, sampling, script);

/// One entry of the feature dictionary.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Feature {
    /// Its column's name.
    pub name: String,
    /// Its family's name.
    pub family: &'static str,
    /// Its side of the evidence.
    pub channel: Channel,
    /// What its values are in.
    pub unit: &'static str,
    /// What it measures.
    pub meaning: String,
}

/// All groups, in the order of their features.
pub fn definitions() -> impl Iterator<Item = &'static Definition> {
    FAMILIES.iter().flat_map(|family| family.groups.iter().copied())
}

/// The value of each of [`features`] in a profile; NaN where it is missing.
pub fn values(profile: &Profile) -> Vec<f64> {
    let mut values = Vec::new();
    for wanted in definitions() {
        let means = profile.group(wanted.name, wanted.version, wanted.features());
        let mean = |place: usize| means.map_or(f64::NAN, |group| group.means[place].into());
        values.extend((0..wanted.features()).map(mean));
    }
    values
}

/// The feature dictionary. Only builds with the `lab` feature have its units and meanings.
pub fn features() -> Vec<Feature> {
    let mut features = Vec::new();
    for (family, shapes) in FAMILIES.iter().zip(SHAPES) {
        for (group, (shape, about)) in family.groups.iter().zip(*shapes) {
            for place in 0..group.features() {
                let (row, column) = (place / group.columns, place % group.columns);
                let (words, unit, detail) = entry(shape, row, column);
                features.push(Feature {
                    name: [group.name, &words].join(" ").replace(' ', "_"),
                    family: family.name,
                    channel: group.channel,
                    unit,
                    meaning: [*about, &detail].join(": "),
                });
            }
        }
    }
    features
}

/// The words of a feature's name, its unit, and what it measures within its group.
fn entry(shape: &Shape, row: usize, column: usize) -> (String, &'static str, String) {
    const WEIGHTS: [&str; 5] =
        ["overall", "rightward", "downward", "horizontal", "falling diagonal"];
    match shape {
        Shape::Histogram(dimensions) => {
            let words = match dimensions {
                [rows, columns] => [bin(rows, row), bin(columns, column)].join(" "),
                only => bin(&only[0], column),
            };
            (words.clone(), "square root of a share", ["the share with", &words].join(" "))
        }
        Shape::Means(means) => {
            (means[column].name.into(), means[column].unit, means[column].meaning.into())
        }
        Shape::ByDirection(means) => {
            let (mean, weight) = (&means[row], WEIGHTS[column]);
            let how = if column == 0 { ", " } else { ", weighted by how far the travel is " };
            ([mean.name, weight].join(" "), mean.unit, [mean.meaning, how, weight].concat())
        }
    }
}

/// The range of values that are nearer to one bin than to any other.
fn bin(&(word, axis, bins): &Dimension, bin: usize) -> String {
    let edge = |side: f32| {
        let quantity = axis.quantity((bin as f32 + side) / (bins - 1) as f32);
        let tenths = (10.0 * quantity.abs() + 0.5) as usize;
        let sign = if quantity < 0.0 { "minus" } else { "" };
        if tenths < 95 || tenths % 10 == 5 && tenths < 250 {
            format!("{sign}{}p{}", tenths / 10, tenths % 10)
        } else {
            format!("{sign}{}", (tenths + 5) / 10)
        }
    };
    let range = match bin {
        0 => ["under", &edge(0.5)].join(" "),
        _ if bin == bins - 1 => ["over", &edge(-0.5)].join(" "),
        _ => [edge(-0.5), edge(0.5)].join(" to "),
    };
    [word, if word.is_empty() { "" } else { " " }, &range, " ", axis.unit].concat()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_feature_has_its_own_name_and_a_meaning() {
        let features = features();
        let names: BTreeSet<&str> = features.iter().map(|feature| &*feature.name).collect();
        assert_eq!(names.len(), values(&Profile::default()).len());
        assert!(names.contains("hold_84_to_101_ms"), "{names:?}");
        let is_plain = |letter: u8| matches!(letter, b'a'..=b'z' | b'0'..=b'9' | b'_');
        assert!(names.iter().all(|name| name.bytes().all(is_plain)));
        assert!(features.iter().all(|it| !it.unit.is_empty() && !it.meaning.ends_with(": ")));
    }
}
