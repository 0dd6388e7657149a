//! Fitting each of a model's limits to the rate that it stands for.

use super::calibrate::FEWEST_ACCOUNTS;
use super::claim::{Claim, impostors};
use super::forests::{Fitted, Halves};
use super::material::{SHARED_COPIES, shared};
use super::quantile::{FLAT, Prior, Tried, Tries, higher};
use super::trials::{Trial, Trials};
use crate::matcher::Against;
use crate::matcher::decide::{Evidence, Stretch, prominence};
use crate::matcher::evidence::lack;
use crate::matcher::limits::{Curve, Limit, Limits, Odds, Place, Scale};
use crate::matcher::policy::RATES;
use crate::parallel;
use crate::verdict::Decision;

/// The shares of owners' claims whose score is low enough to reject, and whose hand's evidence is.
const OWNERS_REJECTED: f32 = 0.011;
const OWNERS_OTHER_HAND: f32 = 0.03;

/// Those that a template would keep apart, and whose computer is taken for another.
const OWNERS_APART: f32 = 0.06;
const OWNERS_ELSEWHERE: f32 = 0.03;

/// Those that are taken for a site's average.
const OWNERS_AVERAGE: f32 = 0.002;

/// Those that are less steady than one session should be. Most are from another recording.
const OWNERS_UNSTEADY: f32 = 0.085;

/// The share of strangers who are named in a crowd: of the enrolled, and of the model's own people.
const STRANGERS_NAMED: [f32; 2] = [0.01, 0.05];

/// A score is evidence against the impostors of any task and circumstance, and says more among
/// people who were all recorded alike. This decides nothing, and only shapes a ranking's probabilities.
const ODDS: Odds = Odds { sharpness: 2.6, even: -1.0 };

/// With fewer false claims than this, no rate can be told.
const FEWEST_IMPOSTORS: usize = 200;

/// In a smaller crowd, the runner-up says little.
const SMALLEST_CROWD: usize = 6;

/// A trial, as the trees of the other half of the people judge it.
struct Judged {
    claim: Claim,
    copy: usize,
    /// For an owner's claim.
    computer: f32,
}

impl Fitted {
    fn claim(&self, trial: &Trial, task: usize, weight: f32, is_on_site: bool) -> Claim {
        let (view, lengths) = (usize::from(is_on_site), trial.lengths());
        let whole = Stretch {
            place: Place::of(lengths),
            score: self.claims[view].score(&trial.inputs[view]),
            hand: self.hand.score(&trial.inputs[0]),
            steadiness: trial.steadiness,
        };
        let (flaw, distinctness) = (lack(lengths), trial.distinctness.filter(|_| is_on_site));
        let evidence = Evidence { flaw, is_on_site, setups: 1, distinctness, whole, ends: vec![] };
        Claim { task, people: trial.people, weight, evidence }
    }
}

fn judged(trials: &[Trials], halves: &Halves, is_on_site: bool) -> Vec<Judged> {
    // A site that is too small to be calibrated counts only where there is no other.
    let fewest = trials.iter().map(|it| it.accounts).max().unwrap_or(0).clamp(1, FEWEST_ACCOUNTS);
    let is_site = |it: &Trials| it.is_site_alike && it.accounts >= fewest;
    let used: Vec<_> = trials.iter().filter(|it| !is_on_site || is_site(it)).collect();
    let count = |dataset| {
        used.iter().filter(|it| it.dataset == dataset).map(|it| it.claims.len()).sum::<usize>()
    };
    let judge = |&&Trials { dataset, copy, half, ref claims, .. }: &&Trials| {
        // A small dataset's quantiles are poor, so it counts for less, but not in proportion.
        let (forests, weight) = (&halves.0[1 - half], 1.0 / (count(dataset) as f32).sqrt());
        let judge = |it: &Trial| Judged {
            claim: forests.claim(it, dataset, weight, is_on_site),
            copy,
            computer: if it.is_owners() { forests.computer.score(&it.inputs[0]) } else { f32::NAN },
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

/// `is_remote` tells for each dataset whether its people have their own computers. Such datasets, as
/// recorded, set the limits against remote impostors. Those against anyone hold over the other
/// datasets under all shared circumstances, and over the main one where those put everybody at one
/// computer.
pub(super) fn fit(trials: &[Trials], halves: &Halves, is_remote: &[bool]) -> Limits {
    let [plain, on_site] = [false, true].map(|it| judged(trials, halves, it));
    // With too few people to make a site, the second forest is never used.
    let both = [&plain, if on_site.is_empty() { &plain } else { &on_site }];
    let at_home = |it: &Judged| it.copy < SHARED_COPIES;
    let whole = |it: &Judged| at_home(it).then_some(it.claim.evidence.whole);
    let scale = |judged: &[Judged]| Scale {
        accepting: [Curve([Limit::NONE; RATES.len()]); 2],
        rejecting: floor(judged, OWNERS_REJECTED, |it| Some(whole(it)?.score)),
        apart: floor(judged, OWNERS_APART, |it| Some(whole(it)?.score)),
        crowd: [0.0; 2],
    };
    let mut limits = Limits {
        can_accept: true,
        odds: ODDS,
        scales: both.map(|it| scale(it)),
        hand: floor(&plain, OWNERS_OTHER_HAND, |it| Some(it.claim.evidence.whole.hand)),
        computer: floor(&plain, OWNERS_ELSEWHERE, |it| at_home(it).then_some(it.computer)),
        // Longer stretches are steadier, but a longer session changes its task more.
        steadiness: floor(&plain, OWNERS_UNSTEADY, |it| whole(it)?.steadiness).0[1][0],
        distinctness: floor(&on_site, OWNERS_AVERAGE, |it| it.claim.evidence.distinctness),
    };
    let main = &shared(0);
    let claims = |scale: usize, against: Against| {
        let counts = move |it: &&Judged| match (against, it.claim.task) {
            (Against::Anyone, 0) => at_home(it) && main[it.copy].is_one_setup(),
            (Against::Anyone, task) => at_home(it) && !is_remote[task],
            (Against::Remote, task) => it.copy == 0 && is_remote[task],
        };
        both[scale].iter().filter(counts).map(|it| &it.claim)
    };
    let curves = parallel::map(&[0, 1], |&scale| {
        let fit = |against| impostors(claims(scale, against), &limits).curve(&FLAT, Prior::Nothing);
        let (anyone, remote) = (fit(Against::Anyone)?, fit(Against::Remote)?);
        // Anyone may be remote too.
        Some([Curve(std::array::from_fn(|it| higher(&anyone.0[it], &remote.0[it]))), remote])
    });
    let is_ample = impostors(claims(0, Against::Anyone), &limits).count() >= FEWEST_IMPOSTORS;
    let Some(curves) = curves.into_iter().collect::<Option<Vec<_>>>().filter(|_| is_ample) else {
        return Limits { can_accept: false, ..limits };
    };
    for (scale, accepting) in curves.into_iter().enumerate() {
        limits.scales[scale].accepting = accepting;
        // Each probe is a stranger to the accounts that it falsely claimed.
        let enrolled: Vec<_> = claims(scale, Against::Anyone).collect();
        let enrolled = enrolled.split(|it| it.is_owners()).filter(|it| it.len() >= SMALLEST_CROWD);
        let enrolled =
            enrolled.filter_map(|it| stranger(it.iter().copied(), &limits, Against::Anyone));
        let own = trials.iter().flat_map(|it| it.strangers.iter().map(move |crowd| (it, crowd)));
        let own = own.filter_map(|(Trials { half, .. }, crowd)| {
            let claim = |it| halves.0[1 - half].claim(it, 0, 1.0, scale == 1);
            stranger(&crowd.iter().map(claim).collect::<Vec<_>>(), &limits, Against::Remote)
        });
        let strangers: [Tries; 2] = [enrolled.collect(), own.collect()];
        limits.scales[scale].crowd = [0, 1].map(|kind| {
            let margin =
                strangers[kind].moved(&Limit::flat(0.0), STRANGERS_NAMED[kind], Prior::Nothing);
            margin.map_or(0.0, |it| it.0[0][0])
        });
    }
    limits
}

/// How far the best of a stranger's claims to a crowd stands out, if it is accepted.
fn stranger<'a>(
    crowd: impl IntoIterator<Item = &'a Claim>,
    limits: &Limits,
    against: Against,
) -> Option<Tried> {
    let mut crowd: Vec<_> = crowd.into_iter().map(|it| (it.evidence.whole.score, it)).collect();
    crowd.sort_by(|a, b| b.0.total_cmp(&a.0));
    let [(score, first), (runner_up, _), ..] = crowd[..] else { return None };
    let threshold = first.evidence.threshold(limits, against.into());
    Some(first.tried(match first.decision(limits, against.into()) {
        Decision::Accept => prominence(score, threshold, runner_up, crowd.len()),
        _ => f32::NAN,
    }))
}
