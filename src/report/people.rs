//! What tells people apart, and how far apart they are.

use plotters::style::text_anchor::HPos;

use super::chart::{ACCENT, Axis, Chart, Mark, Point};
use super::document::{Body, Section, capitalised, figure, percent};
use crate::dataset::names::printable;
use crate::eval::Evaluation;
use crate::features::FeatureSet;

const SIZE: (u32, u32) = (880, 760);
const MOST_BARS: usize = 15;
const MOST_LABELS: usize = 16;
const LABEL_CHARACTERS: usize = 16;
/// A generous guess at the room that a label's character takes, as a share of the map.
const CHARACTER: Point = (0.019, 0.044);

pub(super) fn section(Evaluation { summary, charts, .. }: &Evaluation) -> Option<Section> {
    let measure = match summary.set.filter(|_| !charts.map.is_empty())? {
        FeatureSet::Paper => "features, by how much they help the forest (Gini gain)",
        FeatureSet::Full => {
            "groups of features, by how much more they vary between people than within one"
        }
    };
    let bars = Body::Chart("importance", importance(&charts.importance));
    let note = "People on the two directions that separate them best. Neighbours move alike.";
    let figures = [
        figure("Feature importance", &format!("The leading {measure}."), bars),
        figure("A map of people", note, Body::Chart("map", map(&charts.map))),
    ];
    let introduction = "Both charts come from the training data alone.";
    Some(Section::new("What tells people apart", introduction, figures))
}

fn importance(shares: &[(String, f64)]) -> Chart {
    let (mut listed, mut marks) = (Vec::new(), Vec::new());
    for (row, (feature, share)) in shares.iter().take(MOST_BARS).enumerate() {
        let (name, middle) = (capitalised(&feature.replace('_', " ")), -0.5 - row as f64);
        listed.push(format!("{name} {}", percent(*share)));
        marks.push(Mark::Block([(0.0, middle - 0.28), (*share, middle + 0.28)], 1.0));
        marks.push(Mark::Label(name, (0.0, middle), (-14, 0), HPos::Right));
        marks.push(Mark::Label(percent(*share), (*share, middle), (12, 0), HPos::Left));
    }
    // The names stand to the left of zero, and the values to the right of the bars.
    let largest = shares.first().map_or(0.0, |first| first.1).max(f64::EPSILON);
    let axes = [-0.9 * largest..1.25 * largest, -(MOST_BARS as f64)..0.0].map(Axis::bare);
    Chart { description: listed.join(", "), size: SIZE, axes, marks }
}

/// A name stands on the side of its dot that faces the middle, if nothing is in its way.
fn map(people: &[(String, [f64; 2])]) -> Chart {
    let [xs, ys] = [0, 1].map(|axis| {
        let values = people.iter().map(move |person| person.1[axis]);
        let (low, high) =
            values.clone().fold((f64::MAX, f64::MIN), |(a, b), it| (a.min(it), b.max(it)));
        values.map(move |value| (value - low) / (high - low).max(1e-6))
    });
    let places: Vec<Point> = xs.zip(ys).collect();
    let mut marks: Vec<_> = places.iter().map(|&at| Mark::Dot(at, ACCENT, 9)).collect();
    let mut taken: Vec<_> = places.iter().map(|&(x, y)| (x..x, y)).collect();
    for ((name, _), &(x, y)) in people.iter().zip(&places) {
        let label = shortened(name);
        let width = CHARACTER.0 * (label.chars().count() + 3) as f64;
        let (span, offset, side) =
            if x < 0.5 { (x..x + width, 16, HPos::Left) } else { (x - width..x, -16, HPos::Right) };
        let mut beside = taken.iter().filter(|other| (other.1 - y).abs() < CHARACTER.1);
        let is_free = beside.all(|(other, _)| other.start >= span.end || span.start >= other.end);
        if is_free && taken.len() < people.len() + MOST_LABELS {
            marks.push(Mark::Label(label, (x, y), (offset, 0), side));
            taken.push((span, y));
        }
    }
    let axes = [-0.04..1.04, -0.04..1.04].map(Axis::bare);
    Chart { description: format!("A scatter of {} people", people.len()), size: SIZE, axes, marks }
}

/// Keeps the end of a long name, which is where numbered names differ.
fn shortened(name: &str) -> String {
    let name: Vec<_> = printable(name).chars().collect();
    let cut = name.len().saturating_sub(LABEL_CHARACTERS);
    (cut > 0).then_some(&'…').into_iter().chain(&name[cut..]).collect()
}
