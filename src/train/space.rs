//! Fitting the space: linear discriminants of each subspace.

use std::ops::Range;

use super::error::TrainError;
use super::linear::{Matrix, directions, scatter};
use super::material::{Material, SPACE_COPIES, lacks_clicks, weight_of};
use crate::matcher::embed::{self, COMPUTER, Space, Subspace, worth};
use crate::matcher::layout::{Layout, Row, Slot};
use crate::matcher::projection::{Projection, coarse};
use crate::observe::Channel;
use crate::observe::catalogue::FAMILIES;
use crate::parallel;

/// The directions in each subspace.
const DIMENSIONS: [usize; 3] = [96, 64, 80];

/// How much it counts as noise that circumstances differ, and tasks as recorded. Without it, people who share
/// one would all lie in the same direction from the average.
const CIRCUMSTANCE_NOISE: f64 = 0.3;
const TASK_NOISE: f64 = 0.25;

/// How much a background counts that [lacks clicks](lacks_clicks).
const CLICKLESS_WEIGHT: f64 = 0.35;

/// How far the noise's covariance is distrusted with ample data. With only [`SCANT_WINDOWS`], it is
/// distrusted by half.
const SHRINKAGE: f64 = 0.35;
const SCANT_WINDOWS: f64 = 300.0;

/// The same for how people differ, so that a few people still give every direction a meaning.
const SCANT_PEOPLE: f64 = 5.0;

/// Added to a feature's deviation, as a share of the mean one, lest an empty bin look precise.
const DEVIATION_FLOOR: f64 = 0.07;

/// Each subspace's [usual lengths](Subspace::usual_lengths). Fewer people than are ample tell less of
/// what is usual, so the range is then wider.
const USUAL_LENGTHS: [[f32; 2]; 3] = [[0.24, 0.42], [0.6, 1.7], [0.35, 1.25]];
const AMPLE_PEOPLE: f32 = 100.0;

/// Weights are rounded to this many steps either side of zero: no accuracy is lost, and the model
/// compresses a quarter better than with whole bytes.
const WEIGHT_STEPS: f64 = 31.0;

/// The parts of the catalogue that a model uses, in an order that keeps each subspace together.
const PARTS: [(&str, Channel); 7] = [
    ("motion", Channel::Hand),
    ("pulses", Channel::Hand),
    ("bursts", Channel::Hand),
    ("strokes", Channel::Hand),
    ("clicks", Channel::Hand),
    ("strokes", Channel::Computer),
    ("sampling", Channel::Computer),
];

/// The names of the families that a model can be trained without.
pub fn families() -> impl Iterator<Item = &'static str> {
    FAMILIES
        .iter()
        .map(|family| family.name)
        .filter(|name| PARTS.iter().any(|part| part.0 == *name))
}

pub(super) fn layout(without: &[String]) -> Layout {
    let mut slots = Vec::new();
    for (family, (name, channel)) in
        (0..).zip(PARTS).filter(|(_, part)| !without.iter().any(|it| it == part.0))
    {
        let groups = FAMILIES.iter().filter(|it| it.name == name).flat_map(|it| it.groups);
        slots.extend(groups.filter(|group| group.channel == channel).map(|group| Slot {
            name: group.name.into(),
            version: group.version,
            features: group.features() as u16,
            family,
        }));
    }
    Layout(slots)
}

fn features_of(layout: &Layout, subspace: usize) -> Range<usize> {
    let before = |family| {
        layout.0.iter().filter(|it| it.family < family).map(|it| usize::from(it.features)).sum()
    };
    before(embed::FAMILIES[subspace].start)..before(embed::FAMILIES[subspace].end)
}

/// Every second person of one dataset.
struct Half {
    dataset: usize,
    half: usize,
    /// Each person's weight, which is more for one of few people.
    weight: f64,
    people: usize,
    windows: usize,
    /// For each subspace: the noise, the differences between people, and the noise of set-ups.
    scatters: [[Matrix; 3]; 3],
}

/// The sums from which a space can be fitted without some people or datasets.
pub(super) struct Statistics {
    halves: Vec<Half>,
    /// For each dataset and copy, its people's mean offset from the centre.
    averages: Vec<Vec<Vec<f32>>>,
    /// The layout, centre and usual spreads, with no subspace yet.
    empty: Space,
}

/// The mean of the rows, in which a group counts as far as it was shown.
fn average<'a>(layout: &Layout, rows: impl Iterator<Item = &'a Row> + Clone) -> Row {
    let mut mean = layout.row(&Default::default());
    for (slot, range) in layout.ranges() {
        let total = rows.clone().map(|row| row.presence[slot]).sum::<f32>().max(1e-9);
        for row in rows.clone() {
            let share = row.presence[slot] / total;
            range.clone().for_each(|feature| mean.means[feature] += share * row.means[feature]);
            mean.spread[slot] += share * row.spread[slot];
        }
        mean.presence[slot] = total / rows.clone().count() as f32;
    }
    mean
}

impl Statistics {
    pub fn new(datasets: &[Material], layout: Layout) -> Self {
        let of_copy = |people: &Material, copy: usize| {
            average(&layout, people.iter().map(move |it| &it.wholes[copy]))
        };
        let averages: Vec<Vec<Row>> = datasets
            .iter()
            .map(|it| (0..SPACE_COPIES).map(|copy| of_copy(it, copy)).collect())
            .collect();
        let centre = average(&layout, averages.iter().map(|copies| &copies[0]));
        let offsets = |row: &Row| layout.offsets(row, &centre.means, |slot| row.presence[slot]);
        let averages: Vec<Vec<_>> =
            averages.iter().map(|copies| copies.iter().map(offsets).collect()).collect();

        let places: Vec<_> =
            (0..datasets.len()).flat_map(|dataset| [(dataset, 0), (dataset, 1)]).collect();
        let halves = parallel::map(&places, |&(dataset, half)| {
            let people = || datasets[dataset].iter().skip(half).step_by(2);
            let from_average = |(copy, whole): (usize, &Row)| -> Vec<f32> {
                let pairs = offsets(whole).into_iter().zip(&averages[dataset][copy]);
                pairs.map(|(own, mean)| weight_of(copy).sqrt() * (own - mean)).collect()
            };
            let between: Vec<_> =
                people().flat_map(|it| it.wholes.iter().enumerate().map(from_average)).collect();
            let scatters = std::array::from_fn(|subspace| {
                let features = features_of(&layout, subspace);
                let setups =
                    people().filter(|_| subspace != COMPUTER).flat_map(|it| &it.setup_noise);
                [
                    scatter(people().flat_map(|it| &it.noise), features.clone()),
                    scatter(&between, features.clone()),
                    scatter(setups, features),
                ]
            });
            let (weight, windows) = (
                if lacks_clicks(dataset, &datasets[dataset], &layout) {
                    CLICKLESS_WEIGHT
                } else {
                    1.0
                } / (datasets[dataset].len() as f64).sqrt(),
                people().map(|it| it.windows).sum(),
            );
            Half { dataset, half, weight, people: people().count(), windows, scatters }
        });
        let [centre, usual_spreads] = [centre.means, centre.spread]
            .map(|it| it.iter().map(|&it| coarse(it.into())).collect());
        Self {
            halves,
            averages,
            empty: Space { layout, centre, usual_spreads, subspaces: Default::default() },
        }
    }

    /// The space of the people for whose dataset and half `uses` holds.
    pub fn space(&self, uses: impl Fn(usize, usize) -> bool) -> Result<Space, TrainError> {
        let halves: Vec<&Half> =
            self.halves.iter().filter(|it| uses(it.dataset, it.half)).collect();
        let mut space = self.empty.clone();
        for (subspace, fitted) in space
            .subspaces
            .iter_mut()
            .zip(parallel::map(&[0, 1, 2], |&it| self.subspace(it, &halves)))
        {
            *subspace = fitted?;
        }
        Ok(space)
    }

    fn subspace(&self, place: usize, halves: &[&Half]) -> Result<Subspace, TrainError> {
        let layout = &self.empty.layout;
        let (features, mut gains) = (features_of(layout, place), vec![0.0; layout.0.len()]);
        if features.is_empty() {
            return Ok(Subspace { gains, ..Subspace::default() });
        }
        let total: f64 = halves.iter().map(|it| it.weight * it.people as f64).sum();
        let [noise, mut between, setups] = [0, 1, 2].map(|kind| {
            let zero = Matrix::zeros(features.len(), features.len());
            halves
                .iter()
                .fold(zero, |sum, it| sum + &it.scatters[place][kind] * (it.weight / total))
        });
        let deviations = noise.diagonal().map(f64::sqrt);
        let variances = deviations
            .add_scalar((DEVIATION_FLOOR * deviations.mean()).max(1e-3))
            .map(|it| it * it);
        let windows = halves.iter().map(|it| it.windows).sum::<usize>() as f64;
        let shrinkage = (SCANT_WINDOWS / (SCANT_WINDOWS + windows)).clamp(SHRINKAGE, 0.9);
        let averages: Vec<_> = halves.iter().flat_map(|it| &self.averages[it.dataset]).collect();
        let within = noise * (1.0 - shrinkage)
            + Matrix::from_diagonal(&variances) * shrinkage
            + setups
            + scatter(averages.iter().copied(), features.clone())
                * (CIRCUMSTANCE_NOISE / averages.len() as f64)
            + scatter(halves.iter().map(|it| &self.averages[it.dataset][0]), features.clone())
                * (TASK_NOISE / halves.len() as f64);
        let people = halves.iter().map(|it| it.people).sum::<usize>() as f64;
        between.set_diagonal(&(between.diagonal() * (1.0 + SCANT_PEOPLE / people)));

        let (weights, ratios) = directions(within, &between, DIMENSIONS[place])?;
        let ratios: Vec<f32> = ratios.into_iter().map(coarse).collect();
        let passed = |feature: usize| {
            let squares = weights
                .row(feature)
                .into_iter()
                .zip(&ratios)
                .map(|(it, &ratio)| it * it * f64::from(worth(ratio)))
                .sum::<f64>();
            variances[feature] * squares / ratios.len() as f64
        };
        for (slot, range) in layout.ranges().filter(|(_, range)| features.contains(&range.start)) {
            let range = range.start - features.start..range.end - features.start;
            gains[slot] =
                coarse(range.clone().map(passed).sum::<f64>() / variances.rows_range(range).sum());
        }
        let everyone = self.halves.iter().map(|it| it.people).sum::<usize>() as f32;
        let ([least, most], trust) =
            (USUAL_LENGTHS[place], (everyone / AMPLE_PEOPLE).min(1.0).powi(2));
        Ok(Subspace {
            usual_lengths: [least * trust, most / trust],
            projection: Projection::rounded(features.start, &weights, WEIGHT_STEPS),
            ratios,
            gains,
        })
    }
}
