//! Fitting the projections, and the spread that novelty is measured in.

use super::TrainError;
use super::lda::{self, Class, Discriminants};
use super::material::Recording;
use crate::features::full::layout::{Channel, GROUPS};
use crate::features::full::{COUNT, Profile};
use crate::model::full::conditions::Novelty;
use crate::model::full::projection::{Encoder, Projection};

/// Weights are rounded to this many steps either side of zero: no accuracy is lost, and the model
/// compresses a quarter better than with whole bytes.
const WEIGHT_STEPS: f64 = 31.0;

/// With ample data, this bounds a direction's variance between people, in variances within them.
/// One that merely splits people into two camps would otherwise make each camp's members look alike.
const WIDEST_SPREAD: f64 = 2.0;

/// Fits an encoder to some of each person's recordings.
pub(super) fn fit(people: &[Vec<&Recording>]) -> Result<Encoder, TrainError> {
    let recordings = || people.iter().flatten();
    let mut everything = Profile::default();
    recordings().flat_map(|it| &it.windows).for_each(|window| everything.merge(window));
    let known = |mean: &f64| if mean.is_nan() { 0.0 } else { *mean as f32 };
    let centre: Vec<f32> = everything.values().iter().map(known).collect();

    let rows = |channel: Channel, windows: &[&[Profile]]| -> Vec<Vec<f32>> {
        let row = |window: &Profile| window.offsets(&centre)[channel.range()].to_vec();
        windows.iter().copied().flatten().map(row).collect()
    };
    let classes = |rows: &dyn Fn(&Recording) -> Vec<Vec<f32>>| -> Vec<Class> {
        people.iter().map(|own| own.iter().map(|recording| rows(recording)).collect()).collect()
    };
    let computers = classes(&|it| rows(Channel::Computer, &[&it.windows]));
    let mut hands = classes(&|it| rows(Channel::Hand, &[&it.windows, &it.copies[0]]));
    for pace in 1..people[0][0].copies.len() {
        hands.extend(classes(&|it| rows(Channel::Hand, &[&it.copies[pace]])));
    }

    // Windows overlap fourfold, and each person's mean uses one up.
    let windows: usize = recordings().map(|it| it.windows.len()).sum();
    let freedom = (windows - people.len()) as f64 / 4.0;
    let shrinkage = (500.0 / (500.0 + 0.7 * freedom)).clamp(0.2, 0.92);
    let varied: Vec<_> =
        recordings().flat_map(|it| it.windows.iter().chain(&it.copies[0])).collect();
    Ok(Encoder {
        // The copies show much of what is noise in the hand, so its covariances deserve more trust.
        hand: projection(&hands, shrinkage * shrinkage)?,
        computer: projection(&computers, shrinkage)?,
        novelty: novelty(&varied, &centre),
        centre,
    })
}

fn projection<const DIMENSIONS: usize>(
    classes: &[Class],
    shrinkage: f64,
) -> Result<Projection<DIMENSIONS>, TrainError> {
    let Discriminants { centre, mut directions, spreads, .. } =
        lda::fit(classes, DIMENSIONS, shrinkage)?;
    // With little data, the widest directions are the only ones to be trusted.
    let widest = WIDEST_SPREAD / (1.0 - shrinkage);
    for (weights, spread) in directions.iter_mut().zip(spreads) {
        weights.iter_mut().for_each(|weight| *weight /= (1.0 + spread / widest).sqrt());
    }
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
