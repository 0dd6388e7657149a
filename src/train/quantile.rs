//! The score that a stated share of claims exceed, at each length and with a confidence bound.

use std::collections::BTreeMap;

use crate::matcher::limits::{Curve, ENROLLED, Limit, PROBED, Place};
use crate::matcher::policy::RATES;

/// The rate holds with a confidence of 90%, which is so many standard errors.
const CONFIDENCE: f32 = 1.28;

/// A length has a value of its own where so many of its claims are expected to exceed it.
const FEWEST_ABOVE: f32 = 10.0;

/// The normal deviates of [`RATES`]. Past what was measured, a curve rises as they do.
const DEVIATES: [f32; RATES.len()] = [0.674, 1.645, 2.326, 2.878, 3.353, 3.775];

/// Scores are counted in bins, so many to a unit and so many on either side of zero.
const BINS_A_UNIT: f32 = 128.0;
const BINS_A_SIDE: usize = 8192;

/// A curve that assumes nothing.
#[cfg(feature = "lab")]
pub(super) const LEVEL: Curve = Curve([Limit::flat(0.0); RATES.len()]);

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

/// Some claims, each as far as it counts, and how many pairs of people they are between.
struct Slice {
    shares: Vec<f32>,
    pairs: f32,
}

impl Slice {
    fn of(all: &[Tried], share: impl Fn(&Tried) -> f32) -> Self {
        let mostly = all.iter().filter(|it| share(it) > 0.5);
        let mut pairs: Vec<_> =
            mostly.map(|Tried { people: [a, b], .. }| (*a.min(b), *a.max(b))).collect();
        pairs.sort_unstable();
        pairs.dedup();
        Self { shares: all.iter().map(share).collect(), pairs: pairs.len() as f32 }
    }
}

/// What each step of a length adds to a limit. One with too few claims has its neighbour's.
fn lifts(steps: &[Slice], rate: f32, lift: impl Fn(&Slice) -> Option<f32>) -> Vec<f32> {
    let is_ample =
        |it: &Slice| it.pairs > 0.0 && rate * it.shares.iter().sum::<f32>() >= FEWEST_ABOVE;
    let known: Vec<_> = steps.iter().map(|it| is_ample(it).then(|| lift(it)).flatten()).collect();
    let nearest =
        |step: usize| known[..=step].iter().rev().chain(&known[step..]).find_map(|it| *it);
    (0..steps.len()).map(|step| nearest(step).unwrap_or(0.0)).collect()
}

pub(super) struct Tries {
    all: Vec<Tried>,
    whole: Slice,
}

impl FromIterator<Tried> for Tries {
    fn from_iter<All: IntoIterator<Item = Tried>>(all: All) -> Self {
        let mut all: Vec<_> = all.into_iter().collect();
        all.sort_by_key(|it| it.task);
        Self { whole: Slice::of(&all, |_| 1.0), all }
    }
}

impl Tries {
    #[cfg(feature = "lab")]
    pub fn count(&self) -> usize {
        self.all.len()
    }

    /// The claims of a slice, each with its score less some base.
    fn above(&self, slice: &Slice, base: impl Fn(&Tried) -> f32) -> Vec<Tried> {
        let counted = self.all.iter().zip(&slice.shares).filter(|it| *it.1 > 0.0);
        let rest = |(it, share): (&Tried, &f32)| Tried {
            score: it.score - base(it),
            weight: it.weight * share,
            ..*it
        };
        counted.map(rest).collect()
    }

    /// By how much the claims of a slice exceed a limit, at most `rate` of the time among new people.
    fn excess(&self, slice: &Slice, limit: &Limit, rate: f32) -> Option<f32> {
        let rests = self.above(slice, |it| limit.at(it.place));
        let (measured, total) =
            (exceeded_by(rate, &rests)?, rests.iter().map(|it| it.weight).sum::<f32>());
        // Claims of one task go alike, as do those to one account and those between two people. Each
        // kind gives a variance of the rate, as a share of its square.
        let among = |group: fn(&Tried) -> usize| {
            let mut surpluses = vec![0.0; rests.iter().map(group).max().unwrap_or(0) + 1];
            for it in &rests {
                surpluses[group(it)] +=
                    it.weight / total * (f32::from(it.score >= measured) / rate - 1.0);
            }
            surpluses.iter().map(|it| it * it).sum::<f32>()
        };
        let variance =
            among(|it| it.task).max(among(|it| it.people[1])).max(1.0 / (rate * slice.pairs));
        exceeded_by(rate / (1.0 + CONFIDENCE * variance.sqrt()), &rests)
    }

    /// A limit, moved up or down until `rate` of the claims exceed it.
    pub fn moved(&self, limit: &Limit, rate: f32) -> Option<Limit> {
        let excess = self.excess(&self.whole, limit, rate)?;
        Some(mapped(limit, |_, _, own| own + excess))
    }

    /// The claims near each step of the probe's length, and near each of the template's.
    fn by_length(&self) -> [Vec<Slice>; 2] {
        [(0, PROBED.len()), (1, ENROLLED.len())].map(|(side, steps)| {
            let near = |step: usize| {
                Slice::of(&self.all, |it| {
                    let (below, along) = it.place.0[side];
                    (1.0 - (below as f32 + along - step as f32).abs()).max(0.0)
                })
            };
            (0..steps).map(near).collect()
        })
    }

    /// The limit that `rate` of the claims exceed at each length. It is the `usual` one, with a term
    /// for the probe's length and one for the template's.
    fn fitted(
        &self,
        usual: &Limit,
        [probed, enrolled]: &[Vec<Slice>; 2],
        rate: f32,
    ) -> Option<Limit> {
        // Tasks differ far more than lengths do, and not all have long probes. So probes are
        // compared within their task.
        let rests = self.above(&self.whole, |it| usual.at(it.place));
        let tasks = rests.chunk_by(|a, b| a.task == b.task);
        let tasks: BTreeMap<_, _> =
            tasks.map(|it| (it[0].task, exceeded_by(rate, it).unwrap_or(0.0))).collect();
        let within_task = |it: &Slice| self.above(it, |it| usual.at(it.place) + tasks[&it.task]);
        let rows = lifts(probed, rate, |it| exceeded_by(rate, &within_task(it)));
        let limit = self.moved(&mapped(usual, |row, _, own| own + rows[row]), rate)?;
        let columns = lifts(enrolled, rate, |it| self.excess(it, &limit, rate));
        Some(mapped(&limit, |_, column, own| own + columns[column]))
    }

    /// The scores that each of [`RATES`] of the claims exceed. Lengths that they don't show
    /// follow the `usual` curve.
    pub fn curve(&self, usual: &Curve) -> Option<Curve> {
        let (mut limits, by_length) = ([Limit::NONE; RATES.len()], self.by_length());
        for (place, rate) in RATES.into_iter().enumerate() {
            let is_measurable = place < 2 || rate * self.whole.pairs >= 1.0;
            let measured = match is_measurable {
                true => self.fitted(&usual.0[place], &by_length, rate),
                false => self.moved(&limits[place - 1], rate),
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

    /// The score that `rate` of the claims stay below.
    #[cfg(feature = "lab")]
    pub fn floor(mut self, rate: f32) -> Limit {
        self.all.iter_mut().for_each(|it| it.score = -it.score);
        self.fitted(&Limit::flat(0.0), &self.by_length(), rate)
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
        let curve = tries(1000, 200_000).curve(&LEVEL).unwrap();
        for (rate, deviate) in RATES.into_iter().zip(DEVIATES).take(3) {
            let floor = tries(1000, 200_000).floor(rate);
            for (step, seconds) in ENROLLED.into_iter().enumerate() {
                let place = Place::of([30.0, seconds]);
                let [above, below] =
                    [curve.at(rate, place), floor.at(place)].map(|it| it - step as f32);
                assert!(
                    (above - deviate).abs() < 0.15 && (below + deviate).abs() < 0.15,
                    "{above} {below}"
                );
            }
        }
    }

    #[test]
    fn fewer_people_give_a_higher_limit_that_still_rises_past_what_they_can_show() {
        let usual = tries(1000, 200_000).curve(&LEVEL).unwrap();
        let few = tries(12, 20_000).curve(&usual).unwrap();
        let [usual, few] =
            [usual, few].map(|it| RATES.map(|rate| it.at(rate, Place::of([30.0; 2]))));
        assert!(few.is_sorted_by(|a, b| a < b), "{few:?}");
        assert!(
            few.iter().zip(usual).all(|(few, usual)| (usual..usual + 1.0).contains(few)),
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
