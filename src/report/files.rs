//! The report's charts, each as an SVG file of its own.

use super::canvas::{DrawError, Drawing};
use super::{curves, data, people};
use crate::dataset::{Dataset, ScoreTable};
use crate::eval::{Evaluation, Summary};

/// The charts' names.
pub const CHARTS: [&str; 9] = [
    "rank",
    "by-seconds",
    "by-people",
    "calibration",
    "roc",
    "det",
    "importance",
    "map",
    "heatmap",
];

/// The SVG of each of [`CHARTS`] that applies.
pub type ChartFiles = [Option<String>; CHARTS.len()];

/// The charts of [`render`](super::render).
pub fn charts(evaluation: &Evaluation, dataset: &Dataset) -> Result<ChartFiles, DrawError> {
    let (charts, inspection) = (&evaluation.charts, dataset.inspect());
    let is_mapped = !charts.map.is_empty();
    let of_data = [
        is_mapped.then(|| people::importance(&charts.importance)).transpose()?,
        is_mapped.then(|| people::map(&charts.map)).transpose()?,
        Some(data::clicks(dataset, &inspection)?.1),
    ];
    files(&evaluation.summary, of_data, inspection.simulated)
}

/// The charts of [`render_scores`](super::render_scores).
pub fn score_charts(scored: &Evaluation, table: &ScoreTable) -> Result<ChartFiles, DrawError> {
    files(&scored.summary, Default::default(), table.is_simulated())
}

fn files(
    summary: &Summary,
    [importance, map, heatmap]: [Option<Drawing>; 3],
    simulated: bool,
) -> Result<ChartFiles, DrawError> {
    let (roc, bins) = (&summary.curves.roc, &summary.curves.calibration);
    let drawings = [
        Some(curves::rank(summary)?),
        (!summary.by_seconds.is_empty()).then(|| curves::by_seconds(summary)).transpose()?,
        Some(curves::by_people(summary)?),
        (!summary.headline.ece.is_nan()).then(|| curves::calibration(bins)).transpose()?,
        Some(curves::roc(roc)?),
        Some(curves::det(roc)?),
        importance,
        map,
        heatmap,
    ];
    Ok(drawings.map(|drawing| drawing.map(|it| it.into_file(simulated))))
}
