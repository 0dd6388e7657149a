//! What tells people apart, and how far apart they are.

use std::ops::Range;

use maud::{Markup, html};
use plotters::style::Color;
use plotters::style::text_anchor::HPos;

use super::canvas::{ACCENT, Axis, DrawError, Drawing, SIZE, draw};
use super::parts::{capitalised, figure, percent, section};
use crate::dataset::names::printable;
use crate::eval::{Charts, Summary};
use crate::features::FeatureSet;

const TALL: (u32, u32) = (SIZE.0, 760);
const MOST_BARS: usize = 15;
const MOST_LABELS: usize = 16;
const LABEL_CHARACTERS: usize = 16;
/// A generous guess at the room that a label's character takes, in the chart's units of size.
const CHARACTER: (i32, i32) = (16, 32);

pub(super) fn render(summary: &Summary, charts: &Charts) -> Result<Markup, DrawError> {
    if charts.map.is_empty() {
        return Ok(html! {});
    }
    let measure = match summary.set {
        Some(FeatureSet::Paper) => {
            "The leading features, by how much they help the forest to tell people apart (Gini gain)."
        }
        _ => {
            "The leading groups of features, by how much more they vary between people than within one."
        }
    };
    let body = html! { div.grid {
        (figure("Feature importance", measure, importance(&charts.importance)?))
        (figure(
            "A map of people",
            &format!("{} people on the two directions that separate them best. Neighbours move alike.", charts.map.len()),
            map(&charts.map)?,
        ))
    } };
    Ok(section("What tells people apart", "Both charts come from the training data alone.", body))
}

pub(super) fn importance(shares: &[(String, f64)]) -> Result<Drawing, DrawError> {
    let shares = &shares[..shares.len().min(MOST_BARS)];
    let largest = shares.first().map_or(0.0, |first| first.1).max(f64::EPSILON);
    let name = |feature: &str| capitalised(&feature.replace('_', " "));
    let listed: Vec<_> =
        shares.iter().map(|(it, share)| format!("{} {}", name(it), percent(*share))).collect();
    // The names stand to the left of zero, and the values to the right of the bars.
    let axes = (Axis::bare(-0.9 * largest..1.25 * largest), Axis::bare(-(MOST_BARS as f64)..0.0));
    draw(&listed.join(", "), TALL, axes, |canvas| {
        for (row, (feature, share)) in shares.iter().enumerate() {
            let middle = -0.5 - row as f64;
            canvas.block([(0.0, middle - 0.28), (*share, middle + 0.28)], ACCENT.to_rgba())?;
            canvas.label(&name(feature), (0.0, middle), (-14, 0), HPos::Right)?;
            canvas.label(&percent(*share), (*share, middle), (12, 0), HPos::Left)?;
        }
        Ok(())
    })
}

pub(super) fn map(people: &[(String, [f64; 2])]) -> Result<Drawing, DrawError> {
    let [x, y] = [0, 1].map(|axis| padded(people.iter().map(|(_, place)| place[axis])));
    let description = format!("A scatter of {} people", people.len());
    draw(&description, TALL, (Axis::bare(x), Axis::bare(y)), |canvas| {
        canvas.dots(people.iter().map(|(_, place)| ((*place).into(), 9)), ACCENT.mix(0.75))?;
        let centres: Vec<_> =
            people.iter().map(|(_, at)| canvas.chart.backend_coord(&(*at).into())).collect();
        let mut taken: Vec<_> = centres.iter().map(|&(x, y)| (x - 4..x + 4, y)).collect();
        for ((name, place), (x, y)) in people.iter().zip(centres) {
            let label = shortened(name);
            let width = CHARACTER.0 * label.chars().count() as i32;
            let sides = [
                (x + 16..x + 16 + width, 16, HPos::Left),
                (x - 16 - width..x - 16, -16, HPos::Right),
            ];
            let free = sides.into_iter().find(|(span, ..)| {
                let hits = |(other, row): &(Range<i32>, i32)| {
                    (row - y).abs() < CHARACTER.1
                        && other.start < span.end + 8
                        && span.start < other.end + 8
                };
                span.start >= 0 && span.end <= TALL.0 as i32 && !taken.iter().any(hits)
            });
            if let Some((span, offset, side)) =
                free.filter(|_| taken.len() < people.len() + MOST_LABELS)
            {
                canvas.label(&label, (*place).into(), (offset, 0), side)?;
                taken.push((span, y));
            }
        }
        Ok(())
    })
}

fn padded(values: impl Iterator<Item = f64> + Clone) -> Range<f64> {
    let (least, most) = (values.clone().fold(f64::MAX, f64::min), values.fold(f64::MIN, f64::max));
    let padding = ((most - least) * 0.05).max(1e-6);
    least - padding..most + padding
}

/// Keeps the end of a long name, which is where numbered names differ.
fn shortened(name: &str) -> String {
    let name: Vec<_> = printable(name).chars().collect();
    let cut = name.len().saturating_sub(LABEL_CHARACTERS);
    (cut > 0).then_some(&'…').into_iter().chain(&name[cut..]).collect()
}
