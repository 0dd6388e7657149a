//! Fitting the forests to the trials.

use super::material::SHARED_COPIES;
use super::trials::{Trial, Trials};
use crate::forest::{Boosted, Boosting, Example};
use crate::matcher::embed::{CLICKING, COMPUTER, MOVING};
use crate::matcher::score::{BOTH, DISTANCES, Forest, HAND, INPUTS, MEASURES};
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

/// How much a claim counts whose probe is shorter than this. Such claims are many, and noisy.
const SHORT_WEIGHT: f32 = 0.4;
const SHORT_SECONDS: f32 = 13.5;

/// How much a claim counts whose probe is on a set-up that its template lacks. It is there for the
/// sake of ranking.
const ELSEWHERE_WEIGHT: f32 = 0.2;

/// How much a claim counts as it was recorded, and among a minority that its site does not know.
const RECORDED_WEIGHT: f32 = 4.0;
const MINORITY_WEIGHT: f32 = 0.2;

/// How much it counts in a background that lacks clicks.
const CLICKLESS_WEIGHT: f32 = 0.05;

pub(super) struct Fitted {
    pub claims: [Forest; 2],
    pub hand: Forest,
    pub computer: Forest,
}

/// Each half of the people grows trees, so that limits can come from the scores that each half's
/// trees give the other half.
pub(super) struct Halves(pub [Fitted; 2]);

impl Halves {
    pub fn fit(trials: &[Trials], seed: u64) -> Self {
        let kinds = [(BOTH, false), (BOTH, true), (HAND, false), (COMPUTER, false)];
        let jobs: Vec<_> = kinds.iter().flat_map(|&kind| [(kind, 0), (kind, 1)]).collect();
        let grown = parallel::map(&jobs, |&((subject, on_site), half)| {
            // An owner at another computer teaches nothing about what the same computer looks like.
            let teaches = |it: &&Trials| subject != COMPUTER || it.copy < SHARED_COPIES;
            let own = trials.iter().filter(|it| it.half == half && (it.accounts > 0 || !on_site));
            grow(own.filter(teaches), subject, on_site, seed)
        });
        Self([0, 1].map(|half| {
            let [general, on_site, hand, computer] =
                [0, 2, 4, 6].map(|at| grown[at + half].clone());
            Fitted { claims: [general, on_site], hand, computer }
        }))
    }

    pub fn mean(&self) -> Fitted {
        let mean =
            |a: &Forest, b: &Forest| Forest { trees: Boosted::mean(&a.trees, &b.trees), ..*a };
        let [a, b] = &self.0;
        Fitted {
            claims: [0, 1].map(|it| mean(&a.claims[it], &b.claims[it])),
            hand: mean(&a.hand, &b.hand),
            computer: mean(&a.computer, &b.computer),
        }
    }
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

    for Trials { claims, copy, is_site_alike, lacks_clicks, .. } in trials {
        // Owners and impostors weigh the same, so that log odds are likelihood ratios.
        let learnt = || claims.iter().filter(|it| it.is_learnt);
        let owners = learnt().filter(|it| it.is_owners()).count() as f32;
        let impostor_weight = owners / (learnt().count() as f32 - owners);
        let weight = match *copy {
            0 => RECORDED_WEIGHT,
            SHARED_COPIES.. => ELSEWHERE_WEIGHT,
            _ if on_site && !is_site_alike => MINORITY_WEIGHT,
            _ => 1.0,
        };
        let weight = weight * if *lacks_clicks { CLICKLESS_WEIGHT } else { 1.0 };
        let example = |it: &'a Trial| {
            let (row, is_positive) = (&it.inputs[usize::from(on_site)], it.is_owners());
            let length = if it.lengths()[0] < SHORT_SECONDS { SHORT_WEIGHT } else { 1.0 };
            let weight = weight * length * if is_positive { 1.0 } else { impostor_weight };
            Example { row, is_positive, weight, offset: bare.start(row) }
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
