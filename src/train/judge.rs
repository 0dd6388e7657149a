//! Fitting the pair forests and their thresholds to the trials.

use std::collections::BTreeMap;

use super::parameters::Parameters;
use super::trials::{Scene, Trial};
use crate::forest::{Boosted, Boosting, Example};
use crate::matcher::LEAST_PROBE_SECONDS;
use crate::matcher::judge::{Judge, RATES, Scorer};
use crate::matcher::pair::{ALONE_INPUTS, INPUTS, is_distance};
use crate::parallel;
use crate::select::exceeded_by;

/// With fewer false claims than this, no rate can be told.
const FEWEST_IMPOSTORS: usize = 200;

/// The least rise in a threshold from one of the [`RATES`] to the next.
const LEAST_RISE: f32 = 0.5;

/// Scenes are levelled where this share of their impostors get in; rarer ones are too few to count.
const LEVELLED_SHARE: f32 = 0.03;

/// The most that levelling shifts a scene.
const WIDEST_SHIFT: f32 = 2.5;

/// Gives `None` if the trials are too few.
pub(super) fn fit(trials: &[Trial], parameters: &Parameters, seed: u64) -> Option<Judge> {
    let scorers = parallel::map(
        &[(ALONE_INPUTS, parameters.margins[0]), (INPUTS, parameters.margins[1])],
        |&(inputs, margin)| {
            let usable = |trial: &&Trial| {
                trial.inputs.len() >= inputs && trial.probe_seconds >= 0.9 * LEAST_PROBE_SECONDS
            };
            scorer(
                &trials.iter().filter(usable).collect::<Vec<_>>(),
                inputs,
                margin,
                parameters,
                seed,
            )
        },
    );
    let [alone, with_cohort] = scorers.try_into().ok()?;
    let least =
        |family: usize| trials.iter().map(|trial| trial.shown[family]).fold(1.0, f32::min) / 2.0;
    Some(Judge { alone: alone?, with_cohort, least_shown: std::array::from_fn(least) })
}

/// Owners and impostors weigh the same in every scene, so that log odds are likelihood ratios.
pub(super) fn weights(trials: &[&Trial], parameters: &Parameters) -> Vec<f32> {
    let mut counts: BTreeMap<Scene, [f32; 2]> = BTreeMap::new();
    trials
        .iter()
        .for_each(|it| counts.entry(it.scene).or_default()[usize::from(it.is_owner)] += 1.0);
    let weight = |trial: &&Trial| {
        let counts = counts[&trial.scene];
        let task = if trial.scene.is_new_task { parameters.new_task_weight } else { 1.0 };
        task * 4.0 * counts[1] / counts[usize::from(trial.is_owner)]
    };
    trials.iter().map(weight).collect()
}

fn scorer(
    trials: &[&Trial],
    inputs: usize,
    margin: f32,
    parameters: &Parameters,
    seed: u64,
) -> Option<Scorer> {
    let sets_thresholds = |trial: &Trial| !trial.is_owner && !trial.scene.is_new_task;
    if trials.iter().filter(|trial| sets_thresholds(trial)).count() < FEWEST_IMPOSTORS {
        return None;
    }
    let falling: Vec<bool> = (0..inputs).map(is_distance).collect();
    let mut examples: Vec<Example> = (trials.iter().zip(weights(trials, parameters)))
        .map(|(trial, weight)| Example {
            row: &trial.inputs,
            is_positive: trial.is_owner,
            weight,
            offset: 0.0,
        })
        .collect();
    let boosting = Boosting { seed, ..parameters.boosting };
    let pilot = Boosting {
        trees: boosting.trees.div_ceil(3),
        rate: (3.0 * boosting.rate).min(1.0),
        ..boosting
    };
    let shifts = shifts(trials, inputs, &pilot.fit(&examples, &falling));
    for (example, shift) in examples.iter_mut().zip(shifts) {
        example.offset = parameters.levelling[usize::from(inputs == INPUTS)] * shift;
    }
    let forest = boosting.fit(&examples, &falling);
    let impostors = examples.iter().zip(trials).filter(|(_, trial)| sets_thresholds(trial));
    let scores: Vec<_> = impostors.map(|(it, _)| (forest.score(it.row), it.weight)).collect();
    let mut accepting = thresholds(&scores, margin)?;
    let lift = (parameters.lowest_accepting - accepting[2]).max(0.0);
    accepting.iter_mut().for_each(|threshold| *threshold += lift);
    Some(Scorer { forest, accepting, rejecting: parameters.rejecting })
}

/// How much higher than usual each trial's scene scores its impostors. With that as an offset, the
/// forest learns to be stricter where people look alike, as far as its inputs can tell.
fn shifts(trials: &[&Trial], inputs: usize, pilot: &Boosted) -> Vec<f32> {
    let key = |trial: &Trial| match trial.has_foreign_cohort && inputs == INPUTS {
        true => Scene { copy: usize::MAX, ..trial.scene },
        false => trial.scene,
    };
    let mut scores: BTreeMap<Scene, Vec<(f32, f32)>> = BTreeMap::new();
    for trial in trials.iter().filter(|trial| !trial.is_owner) {
        scores.entry(key(trial)).or_default().push((pilot.score(&trial.inputs), 1.0));
    }
    let level = |(scene, own): (Scene, Vec<_>)| {
        Some((scene, exceeded_by(LEVELLED_SHARE, own.into_iter())?))
    };
    let levels: BTreeMap<Scene, f32> = scores.into_iter().filter_map(level).collect();
    let usual = trials.iter().filter_map(|trial| levels.get(&key(trial))).sum::<f32>()
        / trials.len() as f32;
    let shift = |trial: &&Trial| {
        levels.get(&key(trial)).map_or(0.0, |it| (it - usual).clamp(-WIDEST_SHIFT, WIDEST_SHIFT))
    };
    trials.iter().map(shift).collect()
}

/// The scores that `margin` times each of the [`RATES`] of weighted impostors exceed. Past what
/// their number can show, thresholds go on rising as they last did.
pub(super) fn thresholds(impostors: &[(f32, f32)], margin: f32) -> Option<[f32; RATES.len()]> {
    const FEWEST_ABOVE: f32 = 10.0;
    let (mut thresholds, mut rise) = ([0.0; RATES.len()], LEAST_RISE);
    for (place, rate) in RATES.map(|rate| rate * margin).into_iter().enumerate() {
        let measured = exceeded_by(rate, impostors.iter().copied())?.next_up();
        if place == 0 {
            thresholds[0] = measured;
            continue;
        }
        let is_measurable = rate * impostors.len() as f32 >= FEWEST_ABOVE;
        rise = (if is_measurable { measured - thresholds[place - 1] } else { 0.7 * rise })
            .max(LEAST_RISE);
        thresholds[place] = thresholds[place - 1] + rise;
    }
    Some(thresholds)
}
