//! Fitting the space: linear discriminants of each view.

use std::ops::Range;

use super::error::TrainError;
use super::linear::{Matrix, Scatter, directions};
use super::material::Material;
use super::parameters::Parameters;
use crate::matcher::layout::{Layout, Slot};
use crate::matcher::projection::Projection;
use crate::matcher::space::{COMPUTER, Gains, HAND, Space, VIEWS};
use crate::observe::Channel;
use crate::observe::catalogue::FAMILIES;
use crate::parallel;
use crate::profile::Profile;

/// Each person is in one fold, which a space can leave out.
pub(super) const FOLDS: usize = 4;

/// Weights are rounded to this many steps either side of zero: no accuracy is lost, and the model
/// compresses a quarter better than with whole bytes.
const WEIGHT_STEPS: f64 = 31.0;

/// The parts of the catalogue that a model uses, in an order that keeps each view together.
const PARTS: [(&str, Channel); 7] = [
    ("motion", Channel::Hand),
    ("pulses", Channel::Hand),
    ("bursts", Channel::Hand),
    ("strokes", Channel::Hand),
    ("clicks", Channel::Hand),
    ("strokes", Channel::Computer),
    ("sampling", Channel::Computer),
];

/// The parts that each view covers.
const VIEW_PARTS: [Range<u8>; VIEWS] = [0..3, 3..5, 0..5, 5..7];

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

fn features_of(layout: &Layout, view: usize) -> Range<usize> {
    let before = |part| {
        layout
            .0
            .iter()
            .filter(|slot| slot.family < part)
            .map(|slot| usize::from(slot.features))
            .sum()
    };
    before(VIEW_PARTS[view].start)..before(VIEW_PARTS[view].end)
}

/// One fold of one dataset.
struct Cell {
    dataset: usize,
    fold: usize,
    /// Each person's weight: more for long recordings, and for one of few people.
    weight: f64,
    people: usize,
    windows: usize,
    /// For the hand and for the computer.
    noise: [Scatter; 2],
    offsets: [Scatter; 2],
    setup_noise: Scatter,
}

/// The sums from which a space can be fitted without any folds or datasets.
pub(super) struct Statistics<'a> {
    cells: Vec<Cell>,
    layout: &'a Layout,
    /// The main dataset's people together.
    everyone: &'a Profile,
    parameters: &'a Parameters,
}

/// Keeps a number's first eight bits, which is all that a scale needs, and compresses to half.
fn coarse(value: f64) -> f32 {
    f32::from_bits((value as f32).to_bits() & 0xffff_0000)
}

impl<'a> Statistics<'a> {
    pub fn new(
        datasets: &[Material],
        layout: &'a Layout,
        everyone: &'a Profile,
        parameters: &'a Parameters,
    ) -> Self {
        let places: Vec<_> = (0..datasets.len())
            .flat_map(|dataset| (0..FOLDS).map(move |fold| (dataset, fold)))
            .collect();
        let channels = [HAND, COMPUTER].map(|view| features_of(layout, view));
        let cells = parallel::map(&places, |&(dataset, fold)| {
            let people = || datasets[dataset].0.iter().skip(fold).step_by(FOLDS);
            let everyone = datasets[dataset].0.len() as f64;
            let windows = datasets[dataset].0.iter().map(|it| it.windows).sum::<usize>() as f64;
            Cell {
                dataset,
                fold,
                weight: windows.max(1.0) / everyone / everyone.sqrt(),
                people: people().count(),
                windows: people().map(|person| person.windows).sum(),
                noise: channels
                    .clone()
                    .map(|it| Scatter::of(people().flat_map(|person| &person.noise), it)),
                offsets: channels
                    .clone()
                    .map(|it| Scatter::of(people().flat_map(|person| &person.offsets), it)),
                setup_noise: Scatter::of(
                    people().flat_map(|person| &person.setup_noise),
                    channels[0].clone(),
                ),
            }
        });
        Self { cells, layout, everyone, parameters }
    }

    /// The space of the people for whose dataset and fold `uses` holds.
    pub fn space(&self, uses: impl Fn(usize, usize) -> bool) -> Result<Space, TrainError> {
        let cells: Vec<&Cell> =
            self.cells.iter().filter(|cell| uses(cell.dataset, cell.fold)).collect();
        let everyone = self.layout.row(self.everyone);
        let gains = everyone
            .spread
            .iter()
            .map(|&it| Gains { usual_spread: coarse(it.into()), ..Gains::default() });
        let centre = everyone.means.iter().map(|&mean| coarse(mean.into())).collect();
        let mut space = Space {
            layout: self.layout.clone(),
            centre,
            views: Default::default(),
            gains: gains.collect(),
        };
        for view in 0..VIEWS {
            self.fit_view(view, &cells, &mut space)?;
        }
        Ok(space)
    }

    fn fit_view(&self, view: usize, cells: &[&Cell], space: &mut Space) -> Result<(), TrainError> {
        let (features, parameters) = (features_of(self.layout, view), self.parameters);
        if features.is_empty() {
            return Ok(());
        }
        let total: f64 = cells.iter().map(|cell| cell.weight * cell.people as f64).sum();
        let add = |matrix: &mut Matrix, part: &dyn Fn(&Cell) -> &Scatter| {
            cells.iter().for_each(|cell| part(cell).add_to(matrix, &features, cell.weight / total));
        };
        let channel = usize::from(view == COMPUTER);
        let [mut within, mut between] =
            [(); 2].map(|()| vec![vec![0.0; features.len()]; features.len()]);
        add(&mut within, &|cell| &cell.noise[channel]);
        add(&mut between, &|cell| &cell.offsets[channel]);
        let deviations: Vec<f64> =
            (0..features.len()).map(|feature| within[feature][feature].sqrt()).collect();
        let floor = (parameters.deviation_floor * deviations.iter().sum::<f64>()
            / features.len() as f64)
            .max(1e-3);
        let variances: Vec<f64> = deviations.iter().map(|it| (it + floor) * (it + floor)).collect();
        if view == HAND {
            add(&mut within, &|cell| &cell.setup_noise);
        }
        let windows = cells.iter().map(|cell| cell.windows).sum::<usize>() as f64;
        let half = parameters.scant_windows as f64;
        let shrinkage =
            (half / (half + windows)).clamp(parameters.shrinkage, parameters.shrinkage.max(0.9));
        for (feature, row) in within.iter_mut().enumerate() {
            row.iter_mut().for_each(|covariance| *covariance *= 1.0 - shrinkage);
            row[feature] += shrinkage * variances[feature];
        }

        let mut weights = vec![vec![0.0; parameters.dimensions]; features.len()];
        for (which, (direction, ratio)) in
            directions(&within, &between, parameters.dimensions)?.iter().enumerate()
        {
            let worth = (ratio / (ratio + parameters.half_weight_ratio)).sqrt();
            weights.iter_mut().zip(direction).for_each(|(own, weight)| own[which] = worth * weight);
        }
        for (slot, range) in
            self.layout.ranges().filter(|(_, range)| features.contains(&range.start))
        {
            let sum = |value: &dyn Fn(usize) -> f64| {
                range.clone().map(|it| value(it - features.start)).sum::<f64>()
            };
            let passed = |feature: usize| {
                variances[feature] * weights[feature].iter().map(|it| it * it).sum::<f64>()
            };
            let gains = &mut space.gains[slot];
            gains.views[view] =
                coarse(sum(&passed) / parameters.dimensions as f64 / sum(&|it| variances[it]));
            gains.family = coarse(sum(&|it| 1.0 / variances[it]) / range.len() as f64);
        }
        space.views[view] = quantised(features.start, &weights);
        Ok(())
    }
}

fn quantised(first: usize, weights: &Matrix) -> Projection {
    let (mut scales, mut bytes) = (Vec::new(), Vec::new());
    for own in weights {
        let step =
            coarse(own.iter().fold(0_f64, |most, weight| most.max(weight.abs())) / WEIGHT_STEPS);
        scales.push(step);
        bytes.extend(own.iter().map(|weight| (weight / f64::from(step) + 0.5).floor() as i8));
    }
    Projection::new(first, weights[0].len(), scales, bytes)
}
