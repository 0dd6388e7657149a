//! The charts that plot one share against something else.

use super::chart::{ACCENT, Axis, Chart, Mark, Point};
use super::document::percent;
use crate::eval::CalibrationBin;

/// A curve with no more points than this has a dot on each.
const DOTTED: usize = 16;

const DET_TICKS: [f64; 6] = [0.001, 0.01, 0.05, 0.2, 0.5, 0.8];
const DET_STEPS: u32 = 300;

fn above_diagonal(description: &str, axes: [Axis; 2], mut marks: Vec<Mark>) -> Chart {
    let ends = [axes[0].range.start, axes[0].range.end];
    marks.insert(0, Mark::Reference(ends.map(|it| (it, it)).into()));
    Chart { description: description.into(), size: (880, 600), axes, marks }
}

/// Accuracy along an axis that starts at `least`, above what guessing would give.
pub(super) fn accuracy(
    (x, least): (&'static str, usize),
    y: &'static str,
    points: Vec<Point>,
    chance: impl Fn(f64) -> f64,
) -> Chart {
    let most = points.last().map_or(0, |last| last.0.ceil() as usize);
    let ends = [points.first(), points.last()].into_iter().flatten();
    let ends: Vec<_> = ends.map(|&(at, share)| format!("{} at {at}", percent(share))).collect();
    let description = format!("{y} against {}: from {}", x.to_lowercase(), ends.join(" to "));
    let mut marks = vec![Mark::Reference(points.iter().map(|it| (it.0, chance(it.0))).collect())];
    let dots = points.iter().filter(|_| points.len() <= DOTTED);
    marks.extend(dots.map(|&at| Mark::Dot(at, ACCENT, 8)));
    marks.push(Mark::Line(points, ACCENT, 5));
    let axes = [Axis::linear(x, least, most), Axis::share(y)];
    Chart { description, size: (880, 600), axes, marks }
}

pub(super) fn calibration(bins: &[CalibrationBin]) -> Chart {
    let most = bins.iter().map(|bin| bin.probes).max().unwrap_or(1) as f64;
    let dot = |bin: &CalibrationBin| {
        let radius = (26.0 * (bin.probes as f64 / most).sqrt()).max(5.0);
        Mark::Dot((bin.probability, bin.accuracy), ACCENT, radius as u32)
    };
    let description = "How often the first candidate is right, against its stated probability";
    let axes = ["Stated probability", "Right"].map(Axis::share);
    above_diagonal(description, axes, bins.iter().map(dot).collect())
}

pub(super) fn roc(points: &[[f64; 2]]) -> Chart {
    let line = Mark::Line(points.iter().map(|&point| point.into()).collect(), ACCENT, 5);
    let axes = ["False matches", "True matches"].map(Axis::share);
    above_diagonal("True matches against false matches, as the threshold falls", axes, vec![line])
}

/// The ROC curve's two errors on normal-deviate axes, which spread out its corner.
pub(super) fn det(points: &[[f64; 2]]) -> Chart {
    let [least, .., most] = DET_TICKS.map(probit);
    let axes = ["False matches", "Missed matches"].map(|title| {
        let ticks = DET_TICKS.map(|share| (probit(share), format!("{}%", share * 100.0)));
        Axis { title, range: least..most, ticks: ticks.into() }
    });
    let steps = (0..=DET_STEPS).map(|it| least + (most - least) * f64::from(it) / DET_STEPS as f64);
    let curve = steps.filter_map(|x| Some((x, probit(1.0 - owners_at(points, normal(x))?))));
    let shown = curve.filter(|&(_, y)| y <= most).map(|(x, y)| (x, y.max(least))).collect();
    let description = "Missed matches against false matches, on normal-deviate axes";
    above_diagonal(description, axes, vec![Mark::Line(shown, ACCENT, 5)])
}

/// Tied scores give a ROC curve long straight stretches, which bend on other axes.
fn owners_at(points: &[[f64; 2]], impostors: f64) -> Option<f64> {
    let after = points.partition_point(|point| point[0] <= impostors);
    let ([x, y], [next_x, next_y]) = (points.get(after.checked_sub(1)?)?, points.get(after)?);
    Some(y + (next_y - y) * (impostors - x) / (next_x - x))
}

fn normal(z: f64) -> f64 {
    libm::erfc(-z / std::f64::consts::SQRT_2) / 2.0
}

/// The inverse of the normal distribution function, by bisection.
fn probit(share: f64) -> f64 {
    (0..24).fold(0.0, |z, step| z + 4_f64.copysign(share - normal(z)) / f64::from(1 << step))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_det_curve_follows_a_straight_stretch_on_the_axes_of_the_tables() {
        assert_eq!(super::owners_at(&[[0.0, 0.0], [0.5, 0.5], [1.0, 0.75]], 0.75), Some(0.625));
        for (share, z) in [(0.5, 0.0), (0.975, 1.959_964), (0.001, -3.090_232)] {
            assert!((super::probit(share) - z).abs() < 1e-5);
        }
    }
}
