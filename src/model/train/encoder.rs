//! Fitting the projections, and the spread that novelty is measured in.

use super::TrainError;
use super::lda::{self, Discriminants};
use super::material::Part;
use crate::features::full::layout::{Channel, GROUPS};
use crate::features::full::{COUNT, Profile};
use crate::model::full::conditions::Novelty;
use crate::model::full::projection::{Encoder, Projection};

/// Weights are rounded to this many steps either side of zero: no accuracy is lost, and the model
/// compresses a quarter better than with whole bytes.
const WEIGHT_STEPS: f64 = 31.0;

/// Fits an encoder to some parts of each person's movement.
pub(super) fn fit(people: &[Vec<&Part>]) -> Result<Encoder, TrainError> {
    let recorded: Vec<Vec<&Profile>> =
        people.iter().map(|parts| parts.iter().flat_map(|part| &part.windows).collect()).collect();
    let mut everything = Profile::default();
    recorded.iter().flatten().for_each(|window| everything.merge(window));
    let known = |mean: &f64| if mean.is_nan() { 0.0 } else { *mean as f32 };
    let centre: Vec<f32> = everything.values().iter().map(known).collect();

    let paces = people[0][0].copies.len();
    let mut varied: Vec<Vec<&Profile>> = (0..paces)
        .flat_map(|pace| people.iter().map(move |parts| (pace, parts)))
        .map(|(pace, parts)| parts.iter().flat_map(|part| &part.copies[pace]).collect())
        .collect();
    varied.iter_mut().zip(&recorded).for_each(|(copies, windows)| copies.extend(windows));

    // Windows overlap fourfold, and each person's mean uses one up.
    let windows: usize = recorded.iter().map(Vec::len).sum();
    let freedom = (windows - people.len()) as f64 / 4.0;
    let discriminants = |channel: Channel, classes: &[Vec<&Profile>], dimensions| {
        let rows = |windows: &Vec<&Profile>| {
            windows.iter().map(|window| window.offsets(&centre)[channel.range()].to_vec()).collect()
        };
        let shrinkage = (500.0 / (500.0 + 0.7 * freedom)).clamp(0.2, 0.92);
        lda::fit(&classes.iter().map(rows).collect::<Vec<_>>(), dimensions, shrinkage)
    };
    Ok(Encoder {
        hand: projection(|dimensions| discriminants(Channel::Hand, &varied, dimensions))?,
        computer: projection(|dimensions| discriminants(Channel::Computer, &recorded, dimensions))?,
        novelty: novelty(&varied[..people.len()].concat(), &centre),
        centre,
    })
}

fn projection<const DIMENSIONS: usize>(
    fit: impl Fn(usize) -> Result<Discriminants, TrainError>,
) -> Result<Projection<DIMENSIONS>, TrainError> {
    let Discriminants { centre, directions, .. } = fit(DIMENSIONS)?;
    let (mut scales, mut weights) = (Vec::new(), Vec::new());
    for feature in 0..centre.len() {
        let weight = |which: usize| directions.get(which).map_or(0.0, |weights| weights[feature]);
        let step =
            (0..DIMENSIONS).fold(0_f64, |most, which| most.max(weight(which).abs())) / WEIGHT_STEPS;
        let step = coarse(step as f32);
        scales.push(step);
        weights.extend(
            (0..DIMENSIONS).map(|which| (weight(which) / f64::from(step) + 0.5).floor() as i8),
        );
    }
    let mut projection = Projection { bias: vec![0.0; DIMENSIONS], scales, weights };
    let centre: Vec<f32> = centre.iter().map(|mean| -*mean as f32).collect();
    projection.bias = projection.apply(&centre).into();
    Ok(projection)
}

/// Keeps a number's first eight bits, which is all that a scale needs, and compresses to half.
fn coarse(value: f32) -> f32 {
    f32::from_bits(value.to_bits() & 0xffff_0000)
}

fn novelty(windows: &[&Profile], centre: &[f32]) -> Novelty {
    let share = 1.0 / windows.len() as f32;
    let mut variances = [0.0; COUNT];
    let mut presences = vec![[0.0; 2]; GROUPS.len()];
    for window in windows {
        let offsets = window.offsets(centre);
        variances.iter_mut().zip(offsets).for_each(|(sum, offset)| *sum += share * offset * offset);
        for (group, [mean, square]) in presences.iter_mut().enumerate() {
            *mean += share * window.presence(group);
            *square += share * window.presence(group) * window.presence(group);
        }
    }
    // The floors keep a feature that never varied from outweighing all the others.
    let scale =
        |variance: f32, floor: f32| coarse(1.0 / (variance.max(0.0) + floor * floor).sqrt());
    let hand_groups =
        GROUPS.iter().filter(|group| Channel::Hand.range().contains(&group.range().start));
    Novelty {
        feature_scales: variances[Channel::Hand.range()].iter().map(|v| scale(*v, 0.02)).collect(),
        presences: (presences.iter().take(hand_groups.count()))
            .map(|[mean, square]| [*mean, scale(square - mean * mean, 0.05)])
            .collect(),
    }
}
