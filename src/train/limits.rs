//! Fitting each of a model's limits to the rate that it stands for.

use super::claim::{Claim, impostors};
use super::forests::Halves;
use super::material::{SHARED_COPIES, shared};
use super::quantile::{LEVEL, Tries, higher};
use super::trials::{Trial, Trials};
use crate::matcher::Against;
use crate::matcher::decide::{Evidence, Stretch, prominence};
use crate::matcher::evidence::lack;
use crate::matcher::limits::{Curve, Limit, Limits, Odds, Place, Scale};
use crate::matcher::policy::RATES;
use crate::parallel;
use crate::verdict::Decision;

/// The shares of owners' claims, on a task that the space never saw: whose score is low enough to
/// reject, and likewise their hand's evidence; that a template would keep apart; whose computer is
/// taken for another; and that are taken for a site's average.
const OWNERS_REJECTED: f32 = 0.03;
const OWNERS_APART: f32 = 0.08;
const OWNERS_ELSEWHERE: f32 = 0.05;
const OWNERS_AVERAGE: f32 = 0.002;

/// The share of strangers who are named in a crowd.
const STRANGERS_NAMED: f32 = 0.01;

/// A score is evidence against the impostors of any task and circumstance, and says more among
/// people who were all recorded alike. This decides nothing, and only shapes a ranking's probabilities.
const ODDS: Odds = Odds { sharpness: 2.2, even: -1.0 };

/// With fewer false claims than this, no rate can be told.
const FEWEST_IMPOSTORS: usize = 200;

/// A trial, as the trees of the other half of the people judge it.
struct Judged {
    claim: Claim,
    copy: usize,
    /// For an owner's claim.
    computer: f32,
}

/// Each probe's claims stand together, its owner's first.
fn judged(trials: &[Trials], halves: &Halves, is_on_site: bool) -> Vec<Judged> {
    let used: Vec<_> =
        trials.iter().filter(|it| it.sets_limits && (it.is_site_alike || !is_on_site)).collect();
    let count = |dataset| {
        used.iter().filter(|it| it.dataset == dataset).map(|it| it.claims.len()).sum::<usize>()
    };
    let judge = |&&Trials { dataset, copy, half, ref claims, .. }: &&Trials| {
        // A small dataset's quantiles are poor, so it counts for less, but not in proportion.
        let (forests, weight) = (&halves.0[1 - half], 1.0 / (count(dataset) as f32).sqrt());
        let judge = |trial: &Trial| {
            let (plain, lengths) = (&trial.inputs[0], trial.lengths());
            let whole = Stretch {
                place: Place::of(lengths),
                score: forests.claims[usize::from(is_on_site)]
                    .score(&trial.inputs[usize::from(is_on_site)]),
                hand: forests.hand.score(plain),
            };
            let (flaw, distinctness) = (lack(lengths), trial.distinctness.filter(|_| is_on_site));
            let evidence =
                Evidence { flaw, is_on_site, setups: 1, distinctness, whole, ends: Vec::new() };
            let computer = if trial.is_owners() { forests.computer.score(plain) } else { f32::NAN };
            Judged {
                claim: Claim { task: dataset, people: trial.people, weight, evidence },
                copy,
                computer,
            }
        };
        claims.iter().map(judge).collect::<Vec<_>>()
    };
    parallel::map(&used, judge).into_iter().flatten().collect()
}

/// The value of some measure that only `rate` of owners' claims stay below.
fn floor(judged: &[Judged], rate: f32, measure: impl Fn(&Judged) -> Option<f32>) -> Limit {
    let owners =
        judged.iter().filter(|it| it.claim.is_owners() && it.claim.evidence.flaw.is_none());
    owners.filter_map(|it| Some(it.claim.tried(measure(it)?))).collect::<Tries>().floor(rate)
}

/// The limits against remote impostors hold over the datasets of which `is_remote` says so, as they
/// were recorded. Those against anyone hold over the other datasets under all shared circumstances,
/// and over these where a circumstance puts everybody at one computer.
pub(super) fn fit(trials: &[Trials], halves: &Halves, is_remote: &[bool]) -> Limits {
    let [plain, on_site] = [false, true].map(|it| judged(trials, halves, it));
    // With too few people to make a site, the second forest is never used.
    let both = [&plain, if on_site.is_empty() { &plain } else { &on_site }];
    let at_home = |it: &Judged| it.copy < SHARED_COPIES;
    let score = |it: &Judged| at_home(it).then_some(it.claim.evidence.whole.score);
    let scale = |judged: &[Judged]| Scale {
        accepting: [Curve([Limit::NONE; RATES.len()]); 2],
        rejecting: floor(judged, OWNERS_REJECTED, score),
        apart: floor(judged, OWNERS_APART, score),
        crowd: [0.0; 2],
    };
    let mut limits = Limits {
        can_accept: true,
        odds: ODDS,
        scales: both.map(|it| scale(it)),
        hand: floor(&plain, OWNERS_REJECTED, |it| Some(it.claim.evidence.whole.hand)),
        computer: floor(&plain, OWNERS_ELSEWHERE, |it| at_home(it).then_some(it.computer)),
        distinctness: floor(&on_site, OWNERS_AVERAGE, |it| it.claim.evidence.distinctness),
    };
    let one_setup =
        |dataset| shared(dataset).iter().map(|it| it.is_one_setup()).collect::<Vec<_>>();
    let one_setup = &(0..is_remote.len()).map(one_setup).collect::<Vec<_>>();
    let claims = |scale: usize, against: Against| {
        let counts = move |it: &&Judged| match against {
            Against::Anyone => {
                at_home(it) && (!is_remote[it.claim.task] || one_setup[it.claim.task][it.copy])
            }
            Against::Remote => it.copy == 0 && is_remote[it.claim.task],
        };
        both[scale].iter().filter(counts).map(|it| &it.claim)
    };
    let kinds = [0, 1].map(|scale| [Against::Anyone, Against::Remote].map(|it| (scale, it)));
    let curves = parallel::map(kinds.as_flattened(), |&(scale, against)| {
        impostors(claims(scale, against), &limits).curve(&LEVEL)
    });
    let is_ample = impostors(claims(0, Against::Anyone), &limits).count() >= FEWEST_IMPOSTORS;
    let Some(curves) = curves.into_iter().collect::<Option<Vec<_>>>().filter(|_| is_ample) else {
        return Limits { can_accept: false, ..limits };
    };
    for (scale, [anyone, remote]) in limits.scales.iter_mut().zip(curves.as_chunks().0) {
        // Anyone may be remote too.
        scale.accepting =
            [Curve(std::array::from_fn(|it| higher(&anyone.0[it], &remote.0[it]))), *remote];
    }
    for &(scale, against) in kinds.as_flattened() {
        let margin = crowd(&claims(scale, against).collect::<Vec<_>>(), &limits, against);
        limits.scales[scale].crowd[against as usize] = margin;
    }
    limits
}

/// Each probe is a stranger to the crowd of the accounts that it falsely claimed.
fn crowd(claims: &[&Claim], limits: &Limits, against: Against) -> f32 {
    let stranger = |crowd: &[&Claim]| {
        let mut crowd: Vec<_> = crowd.iter().map(|it| (it.evidence.whole.score, *it)).collect();
        crowd.sort_by(|a, b| b.0.total_cmp(&a.0));
        let [(score, first), (runner_up, _), ..] = crowd[..] else { return None };
        let threshold = first.evidence.threshold(limits, against.into());
        Some(first.tried(match first.decision(limits, against.into()) {
            Decision::Accept => prominence(score, threshold, runner_up, crowd.len()),
            _ => f32::NAN,
        }))
    };
    let strangers: Tries = claims.split(|it| it.is_owners()).filter_map(stranger).collect();
    strangers.moved(&Limit::flat(0.0), STRANGERS_NAMED).map_or(0.0, |it| it.0[0][0])
}
