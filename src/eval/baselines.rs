//! Two plain distances to compare a method with. Their scales come from the enrolments alone.

use super::method::Recording;
use super::options::Options;
use crate::features::{self, FeatureSet};
use crate::observe::window::{self, WINDOW_MS};
use crate::observe::{self, shows_movement};
use crate::parallel;

/// Each feature's mean over a recording's windows, and its mean absolute deviation among them. NaN
/// stands for what no window shows. Some features grow with length, so whole recordings won't do.
struct Described {
    means: Vec<f64>,
    deviations: Vec<f64>,
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let known = values.filter(|value| value.is_finite());
    let (sum, count) = known.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

fn describe(recordings: &[Recording], set: FeatureSet, kept: &[usize]) -> Vec<Described> {
    parallel::map(recordings, |recording| {
        let windows = window::cut_or_whole(&recording.session.events, WINDOW_MS, WINDOW_MS);
        let moving = windows.into_iter().filter(|it| shows_movement(&observe::profile(it)));
        let rows: Vec<_> = moving.map(|events| features::extract(set, events)).collect();
        let feature = |&place: &usize| {
            let centre = mean(rows.iter().map(|row| row[place]));
            (centre, mean(rows.iter().map(|row| (row[place] - centre).abs())))
        };
        let (means, deviations) = kept.iter().map(feature).unzip();
        Described { means, deviations }
    })
}

/// The mean of `gap` over the features that both sides show, negated. It is given the feature's
/// place and the enrolment.
fn scores(
    enrolled: &[Described],
    probes: &[Described],
    gap: impl Fn(f64, usize, &Described) -> f64 + Sync,
) -> Vec<f64> {
    let is_blank = |it: &Described| it.means.iter().all(|value| value.is_nan());
    let score = |probe: &Described, own: &Described| {
        let differences = probe.means.iter().zip(&own.means).map(|(a, b)| a - b);
        let distance = mean(differences.enumerate().map(|(place, it)| gap(it, place, own)));
        // Two recordings that share no feature are as far apart as can be.
        if is_blank(probe) || is_blank(own) { f64::NAN } else { (-distance).max(f64::MIN) }
    };
    parallel::map(probes, |probe| enrolled.iter().map(|own| score(probe, own)).collect::<Vec<_>>())
        .concat()
}

/// The Euclidean distance between the paper's features, each in deviations between people.
pub(super) fn paper(enrolments: &[Recording], probes: &[Recording]) -> Vec<f64> {
    let all: Vec<_> = (0..crate::paper::COUNT).collect();
    let [enrolled, probes] = [enrolments, probes].map(|it| describe(it, FeatureSet::Paper, &all));
    let variance = |&place: &usize| {
        let centre = mean(enrolled.iter().map(|it| it.means[place]));
        mean(enrolled.iter().map(|it| (it.means[place] - centre) * (it.means[place] - centre)))
    };
    let variances: Vec<_> = all.iter().map(variance).collect();
    scores(&enrolled, &probes, |difference, place, _| difference * difference / variances[place])
}

/// The Manhattan distance, with each feature in the enrolment's own absolute deviations. A few
/// windows know those poorly, so each is averaged with everybody's.
pub(super) fn manhattan(enrolments: &[Recording], probes: &[Recording], how: &Options) -> Vec<f64> {
    let is_kept = |family: &str| how.families().any(|it| it == family);
    let features = FeatureSet::Full.describe();
    let kept: Vec<_> = (0..features.len()).filter(|&it| is_kept(features[it].family)).collect();
    let [enrolled, probes] = [enrolments, probes].map(|it| describe(it, FeatureSet::Full, &kept));
    let usual = |place| mean(enrolled.iter().map(|it| it.deviations[place]));
    let usual: Vec<_> = (0..kept.len()).map(usual).collect();
    scores(&enrolled, &probes, |difference, place, own| {
        2.0 * difference.abs() / (own.deviations[place] + usual[place])
    })
}
