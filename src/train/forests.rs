//! Fitting the forests and their thresholds to the trials.

use std::collections::BTreeMap;

use super::material::SHARED_COPIES;
use super::thresholds::thresholds;
use super::trials::{Trial, Trials};
use crate::forest::{Boosted, Boosting, Example};
use crate::matcher::contents::Limits;
use crate::matcher::embed::{CLICKING, COMPUTER, MOVING};
use crate::matcher::policy::Thresholds;
use crate::matcher::score::{BOTH, DISTANCES, Forest, HAND, INPUTS, MEASURES};
use crate::matcher::{LEAST_ENROLMENT_SECONDS, LEAST_PROBE_SECONDS};
use crate::parallel;

/// The trees that each half of the people gives a forest for claims, and one for hand or computer.
const CLAIM_TREES: usize = 32;
const EVIDENCE_TREES: usize = 8;

/// The trees' learning rates sum to this, without a site and with one, where the slope does more of
/// the work. More would trust rare leaves too far.
const TOTAL_RATES: [f32; 2] = [8.0, 4.0];

/// The forests' [slopes](Forest::slope), without a site and with one. Without, the same distance
/// means different things on different tasks, so the trees' bounded answers serve better.
const SLOPES: [f32; 2] = [0.4, 2.0];

/// With fewer false claims than this, no rate can be told.
const FEWEST_IMPOSTORS: usize = 200;

/// The share of the asked-for rate that impostors at the owner's computer may reach, over all mixes of
/// circumstances. The rest is room for the hardest mixes.
const ANYONE_MARGIN: f32 = 0.9;

/// The lowest threshold for 1% against anyone and against remote impostors, however well a few people
/// separate.
const LOWEST: [f32; 2] = [2.0, 0.5];

/// How much a claim counts whose probe is too short to decide, or is on a set-up that its template
/// lacks. Both are there for the sake of ranking.
const SHORT_WEIGHT: f32 = 0.4;
const ELSEWHERE_WEIGHT: f32 = 0.2;

/// How much a claim counts as it was recorded, and among a minority that its site does not know.
const RECORDED_WEIGHT: f32 = 4.0;
const MINORITY_WEIGHT: f32 = 0.2;

/// A claim is rejected when its score and its hand's are both below these.
const REJECTING: [f32; 2] = [-3.9, -2.5];

pub(super) struct Fitted {
    pub claims: [Forest; 2],
    pub hand: Forest,
    pub computer: Forest,
    /// Lacking where the trials are too few.
    pub limits: Option<Limits>,
}

/// Each half of the people grows trees. The forest is their mean, and its thresholds come from the
/// scores that each half's trees give the other half.
pub(super) fn fit(trials: &[Trials], seed: u64) -> Fitted {
    let kinds = [(BOTH, false), (BOTH, true), (HAND, false), (COMPUTER, false)];
    let jobs: Vec<_> = kinds.iter().flat_map(|&kind| [(kind, 0), (kind, 1)]).collect();
    let halves = parallel::map(&jobs, |&((subject, on_site), half)| {
        // An owner at another computer teaches nothing about what the same computer looks like.
        let teaches = |it: &&Trials| subject != COMPUTER || it.copy < SHARED_COPIES;
        let own = trials.iter().filter(|it| it.half == half && it.site_copy.is_some() == on_site);
        grow(own.filter(teaches), subject, on_site, seed)
    });
    let [accepting, on_a_site] =
        [0, 1].map(|kind| accepting(trials, kind == 1, &halves[2 * kind..][..2]));
    let limits = accepting.map(|accepting| Limits {
        accepting,
        on_a_site: on_a_site.unwrap_or(accepting),
        rejecting: REJECTING,
    });
    let [general, on_site, hand, computer] = std::array::from_fn(|kind| {
        let [a, b] = [&halves[2 * kind], &halves[2 * kind + 1]];
        Forest { trees: Boosted::mean(&a.trees, &b.trees), ..*a }
    });
    Fitted { claims: [general, on_site], hand, computer, limits }
}

fn grow<'a>(
    trials: impl Iterator<Item = &'a Trials>,
    subject: usize,
    on_site: bool,
    seed: u64,
) -> Forest {
    let (subjects, trees): (&[usize], _) = match subject {
        HAND => (&[MOVING, CLICKING, HAND], EVIDENCE_TREES),
        COMPUTER => (&[COMPUTER], EVIDENCE_TREES),
        _ => (&[MOVING, CLICKING, COMPUTER, HAND, BOTH], CLAIM_TREES),
    };
    let distances = subjects.iter().flat_map(|it| it * MEASURES..(it + 1) * MEASURES);
    let inputs: Vec<_> =
        distances.chain(DISTANCES..INPUTS).map(|it| (it as u8, it < DISTANCES)).collect();
    let [slope, total_rate] = [SLOPES, TOTAL_RATES].map(|it| it[usize::from(on_site)]);
    let (bare, mut examples) =
        (Forest { trees: Boosted::default(), subject: subject as u8, slope }, Vec::new());
    for Trials { claims, copy, site_copy, .. } in trials {
        // Owners and impostors weigh the same, so that log odds are likelihood ratios.
        let learnt = || claims.iter().filter(|it| it.is_learnt);
        let owners = learnt().filter(|it| it.is_owner).count() as f32;
        let impostor_weight = owners / (learnt().count() as f32 - owners);
        let weight = match *copy {
            0 => RECORDED_WEIGHT,
            SHARED_COPIES.. => ELSEWHERE_WEIGHT,
            _ if site_copy.is_some_and(|it| it != *copy) => MINORITY_WEIGHT,
            _ => 1.0,
        };
        let example = |it: &'a Trial| {
            let length =
                if it.inputs[DISTANCES] < 0.9 * LEAST_PROBE_SECONDS { SHORT_WEIGHT } else { 1.0 };
            let weight = weight * length * if it.is_owner { 1.0 } else { impostor_weight };
            Example {
                row: &it.inputs,
                is_positive: it.is_owner,
                weight,
                offset: bare.start(&it.inputs),
            }
        };
        examples.extend(learnt().map(example));
    }
    let boosting = Boosting {
        trees,
        rate: (total_rate / trees as f32).min(0.7),
        input_share: 0.4,
        damping: 20.0,
        seed,
    };
    Forest { trees: boosting.fit(&examples, &inputs), ..bare }
}

/// The thresholds against anyone and against remote impostors. The first hold over all copies of all
/// datasets, in most of which people share a computer or a circumstance. The second hold for the main
/// dataset as it was recorded.
fn accepting(trials: &[Trials], on_site: bool, halves: &[Forest]) -> Option<[Thresholds; 2]> {
    let mut copies: BTreeMap<(usize, usize), Vec<f32>> = BTreeMap::new();
    for it in trials
        .iter()
        .filter(|it| it.copy < SHARED_COPIES && it.site_copy == on_site.then_some(it.copy))
    {
        let decided = it.claims.iter().filter(|it| {
            let [probe, template] = [it.inputs[DISTANCES], it.inputs[DISTANCES + 1]];
            !it.is_owner
                && probe >= 0.9 * LEAST_PROBE_SECONDS
                && template >= LEAST_ENROLMENT_SECONDS
        });
        let scores = decided.map(|claim| halves[1 - it.half].score(&claim.inputs));
        copies.entry((it.copy, it.dataset)).or_default().extend(scores);
    }
    if copies.values().map(Vec::len).sum::<usize>() < FEWEST_IMPOSTORS {
        return None;
    }
    // A small dataset's quantiles are poor, so it counts for less, but not in proportion.
    let weighted = |scores: &Vec<f32>| -> Vec<(f32, f32)> {
        scores.iter().map(|&it| (it, 1.0 / (scores.len() as f32).sqrt())).collect()
    };
    let remote = thresholds(&weighted(copies.get(&(0, 0))?), 1.0, LOWEST[1])?;
    let anyone = thresholds(
        &copies.values().flat_map(weighted).collect::<Vec<_>>(),
        ANYONE_MARGIN,
        LOWEST[0],
    )?;
    Some([Thresholds(std::array::from_fn(|rate| anyone.0[rate].max(remote.0[rate]))), remote])
}
