//! Fitting the evidence and the thresholds to the rehearsed probes.

use std::num::NonZeroU32;

use super::TrainError;
use super::logistic::{self, Trial};
use super::trials::{Fold, Probe, Scene};
use crate::forest::{Forest, Params, Table};
use crate::model::full::conditions::Limits;
use crate::model::full::evidence::{
    Comparison, Evidence, FOREST_INPUTS, Pair, SHORTLIST, TERMS, into_probabilities, weighted_sum,
};
use crate::model::full::{Thresholds, best};
use crate::parallel;
use crate::progress::SILENT;

/// The share of impostors at the owner's own set-up that the accepting threshold lets in.
const FALSE_ACCEPTS: f32 = 0.01;

/// Where the naming threshold lies among strangers' log odds, in deviations: about 3% pass it.
const STRANGER_DEVIATIONS: f32 = 2.3;

/// The share of new people, doing the trained task, whom each limit on novelty turns away.
const FALSE_NOVELTY: f32 = 0.025;

/// However well a few people separate, no claim is accepted on less than about 7 to 1.
const LOWEST_ACCEPTING: f32 = 2.0;

/// How much a probe from another event rate counts beside one from home. It sets how far a
/// strange computer can count against somebody.
const MOVED_WEIGHT: f32 = 0.5;

/// What the weights tend to without data: a likeness of a half is even odds.
const HAND_PRIOR: [f32; TERMS] = [-4.0, 0.0, 0.0, 0.0, 8.0, 8.0, 0.0, 0.0];

const FOREST_SHARE: f32 = 0.35;

/// One rehearsed probe against its roster.
struct Case<'a> {
    probe: &'a Probe,
    newcomer: bool,
    enrolled_from: usize,
    comparison: Comparison<'a>,
}

pub(super) fn calibrate(folds: &[Fold], seed: u64) -> Result<(Evidence, Thresholds), TrainError> {
    let cases: Vec<Case> = (folds.iter())
        .flat_map(|fold| {
            fold.probes.iter().map(move |probe| (fold, probe, fold.roster(probe.scene)))
        })
        .map(|(fold, probe, roster)| Case {
            probe,
            newcomer: fold.is_newcomer(probe),
            enrolled_from: roster.cohort(),
            comparison: Comparison::new(&probe.signature, roster),
        })
        .collect();
    let people = folds[0].roster(Scene::Home).templates.len();
    let prior_odds = -libm::logf((people - 1) as f32);
    let hand = fit_weights(cases.iter(), HAND_PRIOR, |pair| (pair.hand_terms(), prior_odds))?;
    let computer = fit_weights(own_computers(&cases), [0.0; TERMS], |pair| {
        (pair.computer_terms(), prior_odds + weighted_sum(&hand[pair.kind()], &pair.hand_terms()))
    })?;
    let at_home = cases.iter().filter(|case| case.probe.scene == Scene::Home);
    let [_, computer_alone] =
        fit_weights(at_home, [0.0; TERMS], |pair| (pair.computer_terms(), prior_odds))?;
    let forest = pair_forest(&[], &[], seed)?;
    let mut evidence = Evidence {
        hand,
        computer,
        computer_alone,
        forest,
        forest_offset: -prior_odds,
        forest_share: 0.0,
    };
    add_forest(&mut evidence, &cases, seed)?;
    let thresholds = Thresholds {
        naming: naming(&evidence, &cases),
        accepting: accepting(&evidence, &cases),
        conditions: conditions(&cases),
    };

    Ok((evidence, thresholds))
}

/// Weights for each kind of template. `describe` gives a pair's terms, and its log odds without them.
fn fit_weights<'a>(
    cases: impl Iterator<Item = &'a Case<'a>>,
    prior: [f32; TERMS],
    describe: impl Fn(&Pair) -> ([f32; TERMS], f32),
) -> Result<[[f32; TERMS]; 2], TrainError> {
    let mut trials = [Vec::new(), Vec::new()];
    for case in cases {
        let weight = if case.probe.scene == Scene::Moved { MOVED_WEIGHT } else { 1.0 };
        for person in 0..case.comparison.people() {
            let pair = case.comparison.pair(person);
            let ((terms, offset), same_person) = (describe(&pair), person == case.probe.person);
            trials[pair.kind()].push(Trial { terms, offset, weight, same_person });
        }
    }
    let mut fitted = parallel::map(&trials, |trials| logistic::fit(trials, prior));
    Ok([fitted.remove(0)?, fitted.remove(0)?])
}

fn own_computers<'a>(cases: &'a [Case<'a>]) -> impl Iterator<Item = &'a Case<'a>> {
    cases.iter().filter(|case| case.probe.scene != Scene::Shared)
}

fn add_forest(evidence: &mut Evidence, cases: &[Case], seed: u64) -> Result<(), TrainError> {
    let (mut rows, mut labels) = (Vec::new(), Vec::new());
    for case in own_computers(cases) {
        for person in best(&evidence.totals(&case.comparison), SHORTLIST) {
            let pair = case.comparison.pair(person);
            rows.push(pair.forest_inputs(evidence.parts(&pair)));
            labels.push(u32::from(person == case.probe.person));
        }
    }
    if !rows.is_empty() {
        (evidence.forest, evidence.forest_share) =
            (pair_forest(&rows, &labels, seed)?, FOREST_SHARE);
    }
    Ok(())
}

/// Without rows, a forest of no opinion.
fn pair_forest(
    rows: &[[f32; FOREST_INPUTS]],
    labels: &[u32],
    seed: u64,
) -> Result<Forest, TrainError> {
    const TREES: NonZeroU32 = NonZeroU32::new(32).unwrap();
    const MIN_LEAF: NonZeroU32 = NonZeroU32::new(60).unwrap();
    let table = match rows {
        [] => Table::new(&[[0.0; FOREST_INPUTS]; 2], &[0, 1]),
        _ => Table::new(rows, labels),
    };
    let params = Params { trees: TREES, max_depth: Some(6), min_leaf: MIN_LEAF, seed };
    Ok(Forest::fit(&table.map_err(|_| TrainError::Degenerate)?, &params, SILENT))
}

/// The value that only `share` of the values exceed.
fn exceeded_by(share: f32, mut values: Vec<f32>) -> Option<f32> {
    values.sort_by(|a, b| b.total_cmp(a));
    values.get((share * values.len() as f32) as usize).copied()
}

/// The value so many deviations above the median, if the upper half is a normal curve's. The tail
/// itself is one or two people, and would move the threshold with every change of cohort.
fn deviations_above(deviations: f32, values: Vec<f32>) -> Option<f32> {
    const TOP_SIXTH: f32 = 0.1587;
    let median = exceeded_by(0.5, values.clone())?;
    Some(median + deviations * (exceeded_by(TOP_SIXTH, values)? - median))
}

/// The strictest of the thresholds for short probes and for long ones, in each scene.
fn strictest(
    threshold: impl Fn(Vec<f32>) -> Option<f32>,
    cases: &[Case],
    scenes: &[Scene],
    values: impl Fn(&Case) -> Vec<f32>,
) -> Option<f32> {
    let groups = scenes.iter().flat_map(|scene| [(scene, 5.0..15.0), (scene, 15.0..f32::MAX)]);
    let of_group = |(&scene, seconds): (&Scene, std::ops::Range<f32>)| {
        let inside = |case: &&Case| {
            case.newcomer
                && case.probe.scene == scene
                && seconds.contains(&case.probe.signature.seconds)
        };
        threshold(cases.iter().filter(inside).flat_map(&values).collect())
    };
    groups.filter_map(of_group).reduce(f32::max)
}

/// Each newcomer is a stranger once their own template is taken away.
fn naming(evidence: &Evidence, cases: &[Case]) -> f32 {
    let first_log_odds = |case: &Case| {
        let mut totals = evidence.totals(&case.comparison);
        totals.remove(case.probe.person);
        into_probabilities(&mut totals);
        let first = totals.into_iter().fold(1e-6, f32::max);
        vec![libm::logf(first / (1.0 - first).max(1e-6))]
    };
    let threshold = |log_odds: Vec<f32>| deviations_above(STRANGER_DEVIATIONS, log_odds);
    strictest(threshold, cases, &[Scene::Home], first_log_odds)
        .map_or(0.99, |log_odds| (1.0 / (1.0 + libm::expf(-log_odds))).max(0.5))
}

/// Judged on the hand alone, as if every impostor had the owner's computer.
fn accepting(evidence: &Evidence, cases: &[Case]) -> Option<f32> {
    let impostor_scores = |case: &Case| {
        // With a single newcomer in a fold, they can only pose as the fitted people.
        let people = case.comparison.people();
        let first = if people - case.enrolled_from > 8 { case.enrolled_from } else { 0 };
        let others = (first..people).filter(|&person| person != case.probe.person);
        others.map(|person| evidence.parts(&case.comparison.pair(person)).hand).collect()
    };
    let threshold = |scores| exceeded_by(FALSE_ACCEPTS, scores);
    let level = strictest(threshold, cases, &[Scene::Home, Scene::Shared], impostor_scores)?;
    Some(level.max(LOWEST_ACCEPTING))
}

fn conditions(cases: &[Case]) -> Limits {
    Limits([0, 1].map(|kind| {
        let judged =
            cases.iter().filter(|case| case.newcomer && case.probe.signature.seconds >= 5.0);
        let novelty = judged.map(|case| Limits::allowing_for_length(&case.probe.signature)[kind]);
        exceeded_by(FALSE_NOVELTY, novelty.collect()).unwrap_or(f32::MAX)
    }))
}
