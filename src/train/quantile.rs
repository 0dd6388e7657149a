//! The score that a stated share of claims exceed, at each length and with a confidence bound.

use std::collections::{BTreeMap, BTreeSet};

use crate::matcher::limits::{Curve, ENROLLED, Limit, PROBED, Place, blend};
use crate::matcher::policy::{FalseAccept, RATES};

/// Each bound holds with a confidence of 75%, which is so many standard errors.
const CONFIDENCE: f32 = 0.674;

/// The normal deviates of [`RATES`]. Past what was measured, a curve rises as they do.
const DEVIATES: [f32; RATES.len()] = [0.674, 1.645, 2.326, 2.878, 3.353, 3.775];

/// Scores are counted in bins, so many to a unit and so many on either side of zero.
const BINS_A_UNIT: f32 = 128.0;
const BINS_A_SIDE: usize = 8192;

/// What is known of a limit before its claims are seen.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Prior {
    /// It is put at the upper bound of the claims' quantile.
    Nothing,
    /// How it changes with length. It is put there too.
    Shape,
    /// Its level as well. With few people, it is moved only until it lies between the bounds.
    Level,
}

impl Prior {
    /// A length has a term of its own where so many of its claims are expected to exceed the limit.
    fn fewest_above(self) -> f32 {
        if self == Self::Nothing { 3.0 } else { 10.0 }
    }
}

/// A curve that is the same at every length.
#[cfg(feature = "lab")]
pub(super) const FLAT: Curve = Curve([Limit::flat(0.0); RATES.len()]);

/// One claim, as a limit sees it.
#[derive(Clone, Copy)]
pub(super) struct Tried {
    /// NaN if it could not pass whatever the limit.
    pub score: f32,
    pub place: Place,
    pub weight: f32,
    pub task: usize,
    /// The numbers of the claimant and of the account.
    pub people: [usize; 2],
}

/// The least score that at most `share` of the weight reaches, if any has a score.
fn exceeded_by(share: f32, tried: &[Tried]) -> Option<f32> {
    let (mut bins, mut total) = (vec![0.0; 2 * BINS_A_SIDE], 0.0);
    for &Tried { score, weight, .. } in tried {
        total += f64::from(weight);
        if !score.is_nan() {
            let bin = (score * BINS_A_UNIT + BINS_A_SIDE as f32) as usize;
            bins[bin.min(2 * BINS_A_SIDE - 1)] += f64::from(weight);
        }
    }
    let (mut left, lowest) = (f64::from(share) * total, bins.iter().position(|it| *it > 0.0)?);
    let is_past = |weight: &f64| {
        left -= weight;
        left < 0.0
    };
    let first = bins.iter().rposition(is_past).map_or(lowest, |bin| bin + 1);
    Some((first as f32 - BINS_A_SIDE as f32) / BINS_A_UNIT)
}

fn mapped(limit: &Limit, change: impl Fn(usize, usize, f32) -> f32) -> Limit {
    Limit(std::array::from_fn(|row| std::array::from_fn(|at| change(row, at, limit.0[row][at]))))
}

pub(super) fn higher(a: &Limit, b: &Limit) -> Limit {
    mapped(a, |row, column, own| own.max(b.0[row][column]))
}

/// The curve that lies a share of the way from one to another.
pub(super) fn towards(from: &Curve, to: &Curve, share: f32) -> Curve {
    Curve(std::array::from_fn(|rate| {
        mapped(&from.0[rate], |row, at, own| blend(own, to.0[rate].0[row][at], share))
    }))
}

/// What each step of one side's length adds to the scores that `rate` of the claims exceed. A step
/// with too few claims has its neighbour's.
fn lifts<const STEPS: usize>(
    claims: &[Tried],
    side: usize,
    rate: f32,
    prior: Prior,
) -> [f32; STEPS] {
    let known: [Option<f32>; STEPS] = std::array::from_fn(|step| {
        let (mut near, mut count) = (Vec::new(), 0.0);
        for it in claims {
            let (below, along) = it.place.0[side];
            let share = 1.0 - (below as f32 + along - step as f32).abs();
            if share > 0.0 {
                near.push(Tried { weight: it.weight * share, ..*it });
                count += share;
            }
        }
        exceeded_by(rate, &near).filter(|_| rate * count >= prior.fewest_above())
    });
    let usual = exceeded_by(rate, claims).unwrap_or(0.0);
    let nearest = |step: usize| known[..=step].iter().rev().chain(&known).find_map(|it| *it);
    std::array::from_fn(|step| nearest(step).map_or(0.0, |it| it - usual))
}

pub(super) struct Tries {
    all: Vec<Tried>,
    /// How many pairs of people they are between.
    pairs: f32,
}

impl FromIterator<Tried> for Tries {
    fn from_iter<All: IntoIterator<Item = Tried>>(all: All) -> Self {
        let mut all: Vec<Tried> = all.into_iter().collect();
        all.sort_by_key(|it| it.task);
        let pairs = all.iter().map(|Tried { people: [a, b], .. }| (*a.min(b), *a.max(b)));
        Self { pairs: pairs.collect::<BTreeSet<_>>().len() as f32, all }
    }
}

impl Tries {
    #[cfg(feature = "lab")]
    pub fn count(&self) -> usize {
        self.all.len()
    }

    /// The claims, each with its score less a limit.
    fn above(&self, limit: &Limit) -> Vec<Tried> {
        self.all.iter().map(|it| Tried { score: it.score - limit.at(it.place), ..*it }).collect()
    }

    /// A limit, moved up or down until `rate` of new people's claims would exceed it.
    pub fn moved(&self, limit: &Limit, rate: f32, prior: Prior) -> Option<Limit> {
        let rests = self.above(limit);
        let (measured, total) =
            (exceeded_by(rate, &rests)?, rests.iter().map(|it| it.weight).sum::<f32>());
        // Claims to one account go alike, as do those between two people. Each kind gives a variance
        // of the rate, as a share of its square.
        let mut surpluses = BTreeMap::new();
        for it in &rests {
            *surpluses.entry(it.people[1]).or_insert(0.0) +=
                it.weight / total * (f32::from(it.score >= measured) / rate - 1.0);
        }
        let of_accounts: f32 = surpluses.values().map(|it| it * it).sum();
        let variance = of_accounts.max(1.0 / (rate * self.pairs));
        let doubt = 1.0 + CONFIDENCE * variance.sqrt();
        let [lower, upper] = [rate * doubt, rate / doubt].map(|it| exceeded_by(it, &rests));
        // Among many pairs, the upper bound is no longer just the most alike of them.
        let leans = prior == Prior::Level && rate * self.pairs < prior.fewest_above();
        let step = if leans { upper?.min(lower?.max(0.0)) } else { upper? };
        Some(mapped(limit, |_, _, own| own + step))
    }

    /// The claims, each with its score less a limit and less the level of its task. Tasks differ far
    /// more than lengths do, and not all have every length.
    fn within_tasks(&self, limit: &Limit, rate: f32) -> Vec<Tried> {
        let mut rests = self.above(limit);
        for task in rests.chunk_by_mut(|a, b| a.task == b.task) {
            let level = exceeded_by(rate, task).unwrap_or(0.0);
            task.iter_mut().for_each(|it| it.score -= level);
        }
        rests
    }

    /// A limit with a term added for the probe's length.
    fn by_probe(&self, limit: &Limit, rate: f32, prior: Prior) -> Limit {
        let rows: [f32; PROBED.len()] = lifts(&self.within_tasks(limit, rate), 0, rate, prior);
        mapped(limit, |row, _, own| own + rows[row])
    }

    /// The same for the template's. Old accounts are too rare to be compared within their task.
    fn by_template(&self, limit: &Limit, rate: f32, prior: Prior) -> Limit {
        let [mut columns, pooled]: [[f32; ENROLLED.len()]; 2] =
            [self.within_tasks(limit, rate), self.above(limit)]
                .map(|it| lifts(&it, 1, rate, prior));
        let has_old = self.all.iter().any(|it| it.place.0[1] == (ENROLLED.len() - 2, 1.0));
        if has_old {
            columns[ENROLLED.len() - 1] = pooled[ENROLLED.len() - 1];
        }
        mapped(limit, |_, column, own| own + columns[column])
    }

    /// The limit that `rate` of the claims exceed at each length, starting from the `usual` one.
    fn fitted(&self, usual: &Limit, rate: f32, prior: Prior) -> Option<Limit> {
        // Most claims lie between two steps and count for both, so one pass finds only part of a term.
        let pass = |it: &Limit| self.by_probe(&self.by_template(it, rate, prior), rate, prior);
        let limit = match prior {
            Prior::Nothing => pass(&pass(usual)),
            // A site's templates are mostly of one length, and its shortest probes are few.
            _ => self.by_probe(&pass(&self.by_probe(usual, rate, prior)), rate, prior),
        };
        self.moved(&limit, rate, prior)
    }

    /// The scores that each of [`RATES`] of the claims exceed. Lengths that they don't show
    /// follow the `usual` curve.
    pub fn curve(&self, usual: &Curve, prior: Prior) -> Option<Curve> {
        let mut limits = [Limit::NONE; RATES.len()];
        for (place, rate) in RATES.into_iter().enumerate() {
            let is_measurable = place < 2 || rate * self.pairs >= 1.0;
            // Past the default rate, too few claims exceed a limit to show its shape.
            let measured = match rate >= FalseAccept::default().share() && is_measurable {
                true => self.fitted(&usual.0[place], rate, prior),
                false => self.moved(&limits[place - 1], rate, Prior::Shape),
            };
            let least = match place {
                0 => Limit::NONE,
                _ if is_measurable => {
                    mapped(&limits[place - 1], |_, _, last| last + 1.0 / BINS_A_UNIT)
                }
                _ => mapped(&limits[place - 1], |row, column, last| {
                    let [first, second, third] = [2, 1, 0].map(|back| DEVIATES[place - back]);
                    last + (last - limits[place - 2].0[row][column]) * (third - second)
                        / (second - first)
                }),
            };
            limits[place] = higher(&measured?, &least);
        }
        Some(Curve(limits))
    }

    /// The score that `rate` of the claims stay below, at each length of probe.
    #[cfg(feature = "lab")]
    pub fn floor(mut self, rate: f32) -> Limit {
        self.all.iter_mut().for_each(|it| it.score = -it.score);
        self.moved(&self.by_probe(&Limit::flat(0.0), rate, Prior::Nothing), rate, Prior::Nothing)
            .map_or(Limit::NONE, |it| mapped(&it, |_, _, own| -own))
    }
}

#[cfg(all(test, feature = "lab"))]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;
    use rand_distr::StandardNormal;

    use super::*;

    /// Normal scores, which are 1 higher at each longer step of template, among so many people.
    fn tries(people: usize, claims: usize) -> Tries {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let tried = |_| {
            let step = random.random_range(0..ENROLLED.len());
            Tried {
                score: step as f32 + random.sample::<f32, _>(StandardNormal),
                place: Place::of([random.random_range(8.0..72.0), ENROLLED[step]]),
                weight: 1.0,
                task: 0,
                people: [(); 2].map(|()| random.random_range(0..people)),
            }
        };
        (0..claims).map(tried).collect()
    }

    #[test]
    fn each_length_gets_the_quantile_of_its_own_scores() {
        let curve = tries(1000, 200_000).curve(&FLAT, Prior::Nothing).unwrap();
        for (rate, deviate) in RATES.into_iter().zip(DEVIATES).take(3) {
            for (step, seconds) in ENROLLED.into_iter().enumerate() {
                let above = curve.at(rate, Place::of([30.0, seconds])) - step as f32;
                assert!((above - deviate).abs() < 0.15, "{above}");
            }
        }
    }

    #[test]
    fn a_floor_is_the_score_that_so_few_stay_below() {
        let mut tries = tries(1000, 200_000);
        tries.all.retain(|it| it.place.0[1] == (0, 0.0));
        let floor = tries.floor(0.05).at(Place::of([30.0; 2]));
        assert!((floor + DEVIATES[1]).abs() < 0.1, "{floor}");
    }

    #[test]
    fn a_known_level_moves_only_as_far_as_the_claims_show() {
        let mut few = tries(12, 80_000);
        few.all.retain(|it| it.place.0[1] == (0, 0.0));
        let [low, right, high] = [0.0, DEVIATES[2], 9.0]
            .map(|level| few.moved(&Limit::flat(level), 0.01, Prior::Level).unwrap().0[0][0]);
        assert!(1.9 < low && low < right && right == DEVIATES[2] && right < high && high < 2.8);
    }

    #[test]
    fn fewer_people_give_a_higher_limit_that_still_rises_past_what_they_can_show() {
        let usual = tries(1000, 200_000).curve(&FLAT, Prior::Nothing).unwrap();
        let few = tries(12, 20_000).curve(&usual, Prior::Shape).unwrap();
        let [usual, few] =
            [usual, few].map(|it| RATES.map(|rate| it.at(rate, Place::of([30.0; 2]))));
        assert!(few.is_sorted_by(|a, b| a < b), "{few:?}");
        assert!(
            few.iter().zip(usual).take(4).all(|(few, usual)| (usual..usual + 1.0).contains(few)),
            "{few:?}"
        );
    }

    #[test]
    fn claims_that_cannot_pass_count_only_among_the_tries() {
        let scores =
            [1.0, 2.0, f32::NAN, f32::NAN].map(|score| Tried { score, ..tries(2, 1).all[0] });
        let found = [0.2, 0.3, 0.9].map(|share| exceeded_by(share, &scores).unwrap());
        assert_eq!(found, [2.0 + 1.0 / BINS_A_UNIT, 1.0 + 1.0 / BINS_A_UNIT, 1.0]);
    }
}
