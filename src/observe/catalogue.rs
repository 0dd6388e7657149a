//! Every feature that the observer computes, by family.

use serde::Serialize;

use super::definition::{Channel, Definition, Dimension, Prose, Shape};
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
        const GROUPS: usize = 0 $(+ $file::GROUPS.len())*;
        const SHAPES: &[&[(Shape, Prose)]] = &[$($file::SHAPES),*];
        $(const _: () = assert!($file::END <= ROOM);)*
    };
}

families!(motion, pulses, bursts, strokes, clicks, sampling, script);

const DIRECTIONS: [&str; 5] =
    ["overall", "rightward", "downward", "horizontal", "falling diagonal"];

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
    // One list is quicker to search than the families are.
    static ALL: [&Definition; GROUPS] = {
        let (mut all, mut place, mut family) = ([FAMILIES[0].groups[0]; GROUPS], 0, 0);
        while family < FAMILIES.len() {
            let groups = FAMILIES[family].groups;
            all.split_at_mut(place).1.split_at_mut(groups.len()).0.copy_from_slice(groups);
            (place, family) = (place + groups.len(), family + 1);
        }
        all
    };
    ALL.iter().copied()
}

/// The value of each of [`names`] in a profile; NaN where it is missing.
pub fn values(profile: &Profile) -> Vec<f64> {
    let mut values = Vec::new();
    for wanted in definitions() {
        let means = profile.group(wanted.name, wanted.version, wanted.features());
        let mean = |place: usize| means.map_or(f64::NAN, |group| group.means[place].into());
        values.extend((0..wanted.features()).map(mean));
    }
    values
}

/// Calls `visit` with each feature's family, group, shape and description, and its row and column.
fn each(mut visit: impl FnMut(&Family, &Definition, &(Shape, Prose), [usize; 2])) {
    for (family, shapes) in FAMILIES.iter().zip(SHAPES) {
        for (group, shape) in family.groups.iter().zip(*shapes) {
            for place in 0..group.features() {
                visit(family, group, shape, [place / group.columns, place % group.columns]);
            }
        }
    }
}

/// The features' names.
pub fn names() -> Vec<String> {
    let mut names = Vec::new();
    each(|_, group, (shape, _), cell| {
        let words = format!("{} {}", group.name, words(shape, cell));
        names.push(words.bytes().map(|it| if it == b' ' { '_' } else { it.into() }).collect());
    });
    names
}

/// The feature dictionary.
#[cfg(feature = "lab")]
pub fn features() -> Vec<Feature> {
    let (mut features, mut names) = (Vec::new(), names().into_iter());
    each(|family, group, (shape, Prose(about)), cell @ [row, column]| {
        let (unit, detail) = match shape {
            Shape::Histogram(_) => {
                ("square root of a share", format!("the share with {}", words(shape, cell)))
            }
            Shape::Means(means) => (means[column].unit.0, means[column].meaning.0.into()),
            Shape::ByDirection(means) => {
                let how = if column == 0 { "" } else { "weighted by how far the travel is " };
                (
                    means[row].unit.0,
                    format!("{}, {how}{}", means[row].meaning.0, DIRECTIONS[column]),
                )
            }
        };
        let (name, meaning) = (names.next().unwrap_or_default(), format!("{about}: {detail}"));
        features.push(Feature { name, family: family.name, channel: group.channel, unit, meaning });
    });
    features
}

/// What tells a feature from the others of its group.
fn words(shape: &Shape, [row, column]: [usize; 2]) -> String {
    match shape {
        Shape::Histogram([rows, columns]) => format!("{} {}", bin(rows, row), bin(columns, column)),
        Shape::Histogram(only) => bin(&only[0], column),
        Shape::Means(means) => means[column].name.into(),
        Shape::ByDirection(means) => format!("{} {}", means[row].name, DIRECTIONS[column]),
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
    let (before, joint, after) = match bin {
        0 => (String::new(), "under ", edge(0.5)),
        _ if bin == bins - 1 => (String::new(), "over ", edge(-0.5)),
        _ => (edge(-0.5), " to ", edge(0.5)),
    };
    format!("{word}{}{before}{joint}{after} {}", if word.is_empty() { "" } else { " " }, axis.unit)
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
