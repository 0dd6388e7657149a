//! The charts that plot one share against something else.

use plotters::style::Color;

use super::canvas::{ACCENT, Axis, DrawError, Drawing, Point, SIZE, draw};
use super::parts::percent;
use crate::eval::{CalibrationBin, Summary};

/// A curve with no more points than this has a dot on each.
const DOTTED: usize = 16;

const DET_TICKS: [f64; 6] = [0.001, 0.01, 0.05, 0.2, 0.5, 0.8];

pub(super) fn rank(summary: &Summary) -> Result<Drawing, DrawError> {
    let points: Vec<Point> =
        (1..).map(f64::from).zip(summary.curves.rank.iter().copied()).collect();
    accuracy(("Candidates", 1), "Found", &points, |top| top * summary.chance)
}

pub(super) fn by_seconds(summary: &Summary) -> Result<Drawing, DrawError> {
    let points: Vec<Point> = summary.by_seconds.iter().map(|at| (at.seconds, at.top1)).collect();
    accuracy(("Seconds observed", 0), "Top-1", &points, |_| summary.chance)
}

pub(super) fn by_people(summary: &Summary) -> Result<Drawing, DrawError> {
    let points: Vec<Point> =
        summary.curves.by_people.iter().map(|&(n, top1)| (n as f64, top1)).collect();
    accuracy(("People", 0), "Top-1", &points, f64::recip)
}

/// Accuracy along an axis that starts at `least`, above what guessing would give.
fn accuracy(
    (title, least): (&str, usize),
    y: &str,
    points: &[Point],
    chance: impl Fn(f64) -> f64,
) -> Result<Drawing, DrawError> {
    let x = Axis::linear(title, least, points.last().map_or(0, |last| last.0.ceil() as usize));
    let ends = [points.first(), points.last()].into_iter().flatten();
    let ends: Vec<_> = ends.map(|&(at, share)| format!("{} at {at}", percent(share))).collect();
    let description = format!("{y} against {}: from {}", x.title.to_lowercase(), ends.join(" to "));
    draw(&description, SIZE, (x, Axis::share(y)), |canvas| {
        canvas.reference(points.iter().map(|&(at, _)| (at, chance(at))).collect())?;
        canvas.line(points.iter().copied())?;
        let dots = points.iter().filter(|_| points.len() <= DOTTED);
        canvas.dots(dots.map(|&point| (point, 8)), ACCENT.to_rgba())
    })
}

pub(super) fn calibration(bins: &[CalibrationBin]) -> Result<Drawing, DrawError> {
    let most = bins.iter().map(|bin| bin.probes).max().unwrap_or(1) as f64;
    let axes = (Axis::share("Stated probability"), Axis::share("Right"));
    draw(
        "How often the first candidate is right, against its stated probability",
        SIZE,
        axes,
        |canvas| {
            canvas.reference(vec![(0.0, 0.0), (1.0, 1.0)])?;
            let radius =
                |bin: &CalibrationBin| (26.0 * (bin.probes as f64 / most).sqrt()).max(5.0) as u32;
            let dots = bins.iter().map(|bin| ((bin.probability, bin.accuracy), radius(bin)));
            canvas.dots(dots, ACCENT.mix(0.8))
        },
    )
}

pub(super) fn roc(points: &[[f64; 2]]) -> Result<Drawing, DrawError> {
    let axes = (Axis::share("False matches"), Axis::share("True matches"));
    draw("True matches against false matches, as the threshold falls", SIZE, axes, |canvas| {
        canvas.reference(vec![(0.0, 0.0), (1.0, 1.0)])?;
        canvas.line(points.iter().map(|&point| point.into()))
    })
}

/// The ROC curve's two errors on normal-deviate axes, which spread out its corner.
pub(super) fn det(points: &[[f64; 2]]) -> Result<Drawing, DrawError> {
    let [least, .., most] = DET_TICKS.map(probit);
    let axis = |title: &str| Axis {
        title: title.into(),
        range: least..most,
        ticks: DET_TICKS.map(|share| (probit(share), format!("{}%", share * 100.0))).into(),
    };
    let axes = (axis("False matches"), axis("Missed matches"));
    draw("Missed matches against false matches, on normal-deviate axes", SIZE, axes, |canvas| {
        canvas.reference(vec![(least, least), (most, most)])?;
        let curve: Vec<Point> =
            subdivided(points).map(|[wrong, right]| (probit(wrong), probit(1.0 - right))).collect();
        // The curve runs rightwards and downwards. One point past each edge takes it to the edge.
        let first = curve.partition_point(|&(x, y)| x < least || y > most).saturating_sub(1);
        let last = curve.partition_point(|&(x, y)| x <= most && y >= least);
        let shown = curve.iter().take(last.max(first) + 1).skip(first);
        let shown: Vec<_> =
            shown.map(|&(x, y)| (x.clamp(least, most), y.clamp(least, most))).collect();
        canvas
            .dots(shown.iter().filter(|_| shown.len() < 3).map(|&at| (at, 8)), ACCENT.to_rgba())?;
        canvas.line(shown)
    })
}

/// Tied scores give a ROC curve long straight stretches, which bend on other axes.
fn subdivided(points: &[[f64; 2]]) -> impl Iterator<Item = [f64; 2]> {
    let stretches = points.windows(2).flat_map(|ends| {
        let [across, up] = [0, 1].map(|axis| ends[1][axis] - ends[0][axis]);
        let parts = ((across + up) * 100.0).ceil().max(1.0);
        (0..parts as u32).map(move |part| {
            let share = f64::from(part) / parts;
            [ends[0][0] + share * across, ends[0][1] + share * up]
        })
    });
    stretches.chain(points.last().copied())
}

/// The inverse of the normal distribution function, by bisection.
fn probit(share: f64) -> f64 {
    let below = |z: f64| libm::erfc(-z / std::f64::consts::SQRT_2) / 2.0 < share;
    (0..24).fold(0.0, |z, step| z + if below(z) { 4.0 } else { -4.0 } / f64::from(1 << step))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_straight_stretch_gets_points_along_it() {
        let points: Vec<_> = super::subdivided(&[[0.5, 0.5], [1.0, 1.0]]).collect();
        assert_eq!((points.len(), points[50], points[100]), (101, [0.75, 0.75], [1.0, 1.0]));
    }

    #[test]
    fn probit_matches_the_tables() {
        for (share, z) in [(0.5, 0.0), (0.975, 1.959_964), (0.001, -3.090_232)] {
            assert!((super::probit(share) - z).abs() < 1e-5);
        }
    }
}
