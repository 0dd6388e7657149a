//! Verification figures from anybody's table of scores, in which each score is a claim.

use serde::Serialize;

use super::bootstrap;
use super::detection::equal_error_rate;
use crate::dataset::{Score, ScoreTable};
use crate::matcher::FalseAccept;

/// What a table's scores would give if one threshold decided every claim.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Tradeoff {
    /// The equal error rate.
    pub eer: f64,
    /// Its 95% interval, by the bootstrap over the people who claim.
    pub eer_interval: [f64; 2],
    /// The most impostors that were to be accepted, as a share.
    pub false_accept: f32,
    /// The lowest score that keeps to that, if any does.
    pub threshold: Option<f64>,
    /// The share of owners' claims with that score or more.
    pub owners_accepted: f64,
    /// Its 95% interval, with the threshold set anew for each draw.
    pub owners_accepted_interval: [f64; 2],
    /// The share of impostors' claims with that score or more.
    pub impostors_accepted: f64,
}

struct Claim {
    score: f64,
    claimant: u32,
    genuine: bool,
}

/// A table's claims. An owner's without a score is a miss, and an impostor's was never made.
pub(super) struct Claims {
    /// From the highest score to the lowest.
    scored: Vec<Claim>,
    /// Each claimant's false claims and true ones. They are in the order of their names, so that
    /// one draw of people suits two tables.
    totals: Vec<[f64; 2]>,
}

impl Claims {
    pub fn of(table: &ScoreTable) -> Self {
        let mut claimants: Vec<_> = table.probes.iter().map(|probe| probe.1).collect();
        claimants.sort_by_key(|&person| &table.people[person]);
        claimants.dedup();
        let mut places = vec![0; table.people.len()];
        (0..).zip(&claimants).for_each(|(place, &person)| places[person] = place);
        let claim = |&Score { probe, candidate, score }: &Score| {
            let truth = table.probes[probe as usize].1;
            Claim { score, claimant: places[truth], genuine: truth == candidate as usize }
        };
        let mut scored: Vec<_> = table.scores.iter().map(claim).collect();
        scored.sort_unstable_by(|a, b| b.score.total_cmp(&a.score));
        let mut totals = vec![[0.0; 2]; claimants.len()];
        scored.iter().for_each(|it| totals[it.claimant as usize][0] += f64::from(!it.genuine));
        table.probes.iter().for_each(|probe| totals[places[probe.1] as usize][1] += 1.0);
        Self { scored, totals }
    }

    /// Each score from the highest, with the shares of impostors and of owners who reach it.
    fn descent<'a>(&'a self, draws: &'a [f64]) -> impl Iterator<Item = (f64, [f64; 2])> + 'a {
        let drawn = |side: usize| self.totals.iter().zip(draws).map(move |(it, n)| it[side] * n);
        let (all, mut passed) = ([0, 1].map(|side| drawn(side).sum::<f64>().max(1.0)), [0.0; 2]);
        self.scored.chunk_by(|a, b| a.score == b.score).map(move |equals| {
            for claim in equals {
                passed[usize::from(claim.genuine)] += draws[claim.claimant as usize];
            }
            (equals[0].score, [passed[0] / all[0], passed[1] / all[1]])
        })
    }

    /// The last step of the descent that lets in no more impostors than `rate`.
    fn operating_point(&self, draws: &[f64], rate: FalseAccept) -> Option<(f64, [f64; 2])> {
        // In the rate's own precision, in which 10 of 1,000 is not above 0.01.
        self.descent(draws).take_while(|(_, shares)| shares[0] as f32 <= rate.share()).last()
    }

    pub fn everybody(&self) -> Vec<f64> {
        vec![1.0; self.totals.len()]
    }

    pub fn roc(&self) -> Vec<[f64; 2]> {
        [[0.0; 2]].into_iter().chain(self.descent(&self.everybody()).map(|it| it.1)).collect()
    }

    /// The equal error rate and the owners accepted; NaN without any impostor's claim.
    pub fn figures(&self, draws: &[f64], rate: FalseAccept) -> [f64; 2] {
        if self.totals.iter().all(|totals| totals[0] == 0.0) {
            return [f64::NAN; 2];
        }
        // Most claims lie far below the crossing, and the bootstrap need not visit them.
        let mut ends = [[0.0; 2], [1.0; 2]];
        for (_, [impostors, owners]) in self.descent(draws) {
            let has_crossed = impostors >= 1.0 - owners;
            ends[usize::from(has_crossed)] = [impostors, owners];
            if has_crossed {
                break;
            }
        }
        [equal_error_rate(&ends), self.operating_point(draws, rate).map_or(0.0, |it| it.1[1])]
    }

    pub fn tradeoff(&self, rate: FalseAccept, seed: u64) -> Tradeoff {
        let everybody = self.everybody();
        let [eer, owners_accepted] = self.figures(&everybody, rate);
        let [eer_interval, owners_accepted_interval] =
            bootstrap::intervals(everybody.len(), seed, |draws| self.figures(draws, rate));
        let point = self.operating_point(&everybody, rate).filter(|_| !eer.is_nan());
        Tradeoff {
            eer,
            eer_interval,
            false_accept: rate.share(),
            threshold: point.map(|it| it.0),
            owners_accepted,
            owners_accepted_interval,
            impostors_accepted: point.map_or(0.0, |it| it.1[0]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each probe is of `a`, and has its own score and one as `b`.
    fn tradeoff(rows: &[[&str; 2]], rate: f32) -> Tradeoff {
        let mut text = "probe,truth,candidate,score\n".to_owned();
        for (probe, [own, other]) in rows.iter().enumerate() {
            text += &format!("{probe},a,a,{own}\n{probe},a,b,{other}\n");
        }
        let table = ScoreTable::read("scores", text.into()).unwrap();
        Claims::of(&table).tradeoff(FalseAccept::new(rate).unwrap(), 0)
    }

    #[test]
    fn the_threshold_is_the_lowest_that_keeps_to_the_rate() {
        let rows = [["9", "5"], ["8", "2"], ["7", "1"], ["3", "0"]];
        let [strict, lax] = [0.2, 0.25].map(|rate| tradeoff(&rows, rate));
        assert_eq!((strict.eer, strict.threshold, strict.owners_accepted), (0.25, Some(7.0), 0.75));
        assert_eq!(
            (lax.threshold, lax.owners_accepted, lax.impostors_accepted),
            (Some(3.0), 1.0, 0.25)
        );
    }

    #[test]
    fn equal_scores_pass_together_or_not_at_all() {
        let found = tradeoff(&[["1", "1"], ["1", "1"]], 0.25);
        assert_eq!((found.eer, found.threshold, found.owners_accepted), (0.5, None, 0.0));
    }

    #[test]
    fn an_owner_without_a_score_is_a_miss_and_an_impostor_without_one_made_no_claim() {
        assert_eq!(tradeoff(&[["1", "0"], ["", ""]], 0.01).owners_accepted, 0.5);
        assert!(tradeoff(&[["1", ""]], 0.01).eer.is_nan());
    }
}
