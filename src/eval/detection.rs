//! Verification metrics: claims of identity, true and false, and their scores.

use super::bootstrap;
use super::probes::Labelled;
use super::ranking::{Ranked, Ranking, UNSCORED};
use super::summary::{Account, Count, Detection};
use crate::matcher::Policy;
use crate::model::Recogniser;
use crate::observe;
use crate::parallel;
use crate::select::evenly;
use crate::verdict::{Decision, Reason, Verification};

/// The most accounts that one probe falsely claims, which keeps the work linear in people.
const MOST_FALSE_CLAIMS: usize = 500;

/// How one claim went.
pub(super) struct Outcome {
    /// The probe's number.
    pub probe: usize,
    /// The claimed person's number.
    pub account: usize,
    pub genuine: bool,
    pub score: f32,
    pub decision: Decision,
}

impl Outcome {
    /// A claim that gets no answer is scored as badly as can be.
    pub fn of(answer: Option<Verification>, probe: usize, account: usize, genuine: bool) -> Self {
        let answer = answer.filter(|answer| {
            answer.hand.is_some() || answer.reason != Some(Reason::TooLittleMovement)
        });
        let worst = if genuine { f32::MIN } else { f32::MAX };
        let (score, decision) =
            answer.map_or((worst, Decision::Undecided), |it| (it.score, it.decision));
        Self { probe, account, genuine, score, decision }
    }

    fn is_answered(&self) -> bool {
        self.score.abs() < f32::MAX
    }
}

/// The claims for which `counts` holds, given the claimant's number and the account's. An account that
/// could not be opened has no impostors.
pub(super) fn claims(
    recogniser: &Recogniser,
    probes: &[Labelled],
    accounts: &[&str],
    policy: Policy,
    counts: impl Fn(usize, usize) -> bool + Sync,
) -> Vec<Outcome> {
    let numbered: Vec<_> = probes.iter().enumerate().collect();
    let claims = parallel::map(&numbered, |&(probe, &(name, events))| -> Vec<Outcome> {
        let own = accounts.iter().position(|it| *it == name).unwrap_or(accounts.len());
        let (mut claimed, others): (Vec<_>, _) =
            (0..accounts.len()).filter(|&at| counts(own, at)).partition(|&at| at == own);
        claimed.extend(evenly(others, MOST_FALSE_CLAIMS));
        let names: Vec<&str> = claimed.iter().map(|&at| accounts[at]).collect();
        let answered =
            recogniser.verify(events, observe::sample, &names, policy).into_iter().zip(claimed);
        let counted = answered.filter(|(answer, at)| answer.is_some() || *at == own);
        counted.map(|(answer, at)| Outcome::of(answer, probe, at, at == own)).collect()
    });
    claims.into_iter().flatten().collect()
}

/// Outcomes from the highest score to the lowest.
pub(super) struct Outcomes(Vec<Outcome>);

impl Outcomes {
    pub fn new(mut outcomes: Vec<Outcome>) -> Self {
        outcomes.sort_by(|a, b| b.score.total_cmp(&a.score));
        Self(outcomes)
    }

    /// Every probe claims its own account, and the others'.
    pub fn cross(
        recogniser: &Recogniser,
        probes: &[Labelled],
        accounts: &[&str],
        policy: Policy,
    ) -> Self {
        Self::new(claims(recogniser, probes, accounts, policy, |_, _| true))
    }

    /// The shares of impostors and of owners that pass each threshold, from (0, 0) to (1, 1).
    pub fn roc(&self) -> Vec<[f64; 2]> {
        let mut passed = [0.0_f64; 2];
        let mut points = vec![passed];
        for equals in self.0.chunk_by(|a, b| a.score == b.score) {
            equals.iter().for_each(|outcome| passed[usize::from(outcome.genuine)] += 1.0);
            points.push(passed);
        }
        points.iter().map(|point| [0, 1].map(|side| point[side] / passed[side].max(1.0))).collect()
    }

    /// The scores that decided, by probe and account. A claim that was not made has none.
    pub fn deciding_scores(&self, probes: &[Labelled], accounts: &[&str]) -> Ranking {
        let unanswered = |(name, _): &Labelled| Ranked {
            person: accounts.iter().position(|it| it == name).unwrap_or_default(),
            scores: Vec::new(),
        };
        let mut probes: Vec<_> = probes.iter().map(unanswered).collect();
        for outcome in self.0.iter().filter(|outcome| outcome.is_answered()) {
            let scores = &mut probes[outcome.probe].scores;
            scores.resize(accounts.len(), UNSCORED);
            scores[outcome.account] = outcome.score;
        }
        Ranking { people: accounts.iter().map(ToString::to_string).collect(), probes }
    }

    /// Each account's own errors, the worst first.
    pub fn by_account(&self, names: &[impl AsRef<str>]) -> Vec<Account> {
        let named = |name: &str| Account { user: name.to_owned(), ..Account::default() };
        let mut accounts: Vec<_> = names.iter().map(|name| named(name.as_ref())).collect();
        for outcome in &self.0 {
            let Some(account) = accounts.get_mut(outcome.account) else { continue };
            let tally = |count: &mut Count, decision| {
                count.count += usize::from(outcome.decision == decision);
                count.of += 1;
            };
            if outcome.genuine {
                tally(&mut account.owners_accepted, Decision::Accept);
                tally(&mut account.owners_rejected, Decision::Reject);
            } else {
                tally(&mut account.impostors_accepted, Decision::Accept);
            }
        }
        let worth = |it: &Account| it.owners_accepted.share() - it.impostors_accepted.share();
        accounts.sort_by(|a, b| worth(a).total_cmp(&worth(b)));
        accounts
    }

    pub fn detection(&self, probes: impl Into<String>, seed: u64) -> Detection {
        let roc = self.roc();
        let accounts = self.0.iter().map(|outcome| outcome.account + 1).max().unwrap_or(0);
        let steps = Steps::of(&self.0);
        let [auc_interval] = bootstrap::intervals(accounts, seed, |draws| [steps.area(draws)]);
        let decided = |genuine, decision| -> Count {
            let side = self.0.iter().filter(|outcome| outcome.genuine == genuine);
            side.map(|outcome| outcome.decision == decision).collect()
        };
        Detection {
            probes: probes.into(),
            auc: steps.area(&vec![1.0; accounts]),
            auc_interval,
            eer: equal_error_rate(&roc),
            owners_accepted: decided(true, Decision::Accept),
            impostors_accepted: decided(false, Decision::Accept),
            owners_rejected: decided(true, Decision::Reject),
            impostors_rejected: decided(false, Decision::Reject),
            undecided: self
                .0
                .iter()
                .map(|outcome| outcome.decision == Decision::Undecided)
                .collect(),
        }
    }
}

/// The claims by the steps of their ROC curve. Owners are few, so it has few steps, and a bootstrap
/// can weigh them quickly. Each step has the accounts of its impostors and of its owners.
struct Steps(Vec<[Vec<u32>; 2]>);

impl Steps {
    fn of(outcomes: &[Outcome]) -> Self {
        let mut steps: Vec<[Vec<u32>; 2]> = Vec::new();
        for equals in outcomes.chunk_by(|a, b| a.score == b.score) {
            if equals.iter().any(|it| it.genuine) || steps.last().is_none_or(|it| !it[1].is_empty())
            {
                steps.push(Default::default());
            }
            let last = steps.len() - 1;
            equals
                .iter()
                .for_each(|it| steps[last][usize::from(it.genuine)].push(it.account as u32));
        }
        Self(steps)
    }

    /// The area under the curve, where each account has a weight.
    fn area(&self, weights: &[f64]) -> f64 {
        let ([mut impostors, mut owners], mut area) = ([0.0_f64; 2], 0.0);
        for step in &self.0 {
            let [across, up] =
                step.each_ref().map(|it| it.iter().map(|&it| weights[it as usize]).sum::<f64>());
            area += across * (owners + up / 2.0);
            (impostors, owners) = (impostors + across, owners + up);
        }
        area / (impostors.max(1.0) * owners.max(1.0))
    }
}

/// Where the curve crosses the line on which both errors are equal.
pub(super) fn equal_error_rate(roc: &[[f64; 2]]) -> f64 {
    let excess = |[impostors, owners]: [f64; 2]| impostors - (1.0 - owners);
    roc.windows(2).find(|ends| excess(ends[1]) >= 0.0).map_or(0.5, |ends| {
        let share = excess(ends[0]) / (excess(ends[0]) - excess(ends[1]));
        ends[0][0] + share * (ends[1][0] - ends[0][0])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn detection(owners: &[f32], impostors: &[f32]) -> (f64, f64) {
        let outcome = |genuine| {
            move |&score| Outcome {
                probe: 0,
                account: 0,
                genuine,
                score,
                decision: Decision::Undecided,
            }
        };
        let outcomes = owners.iter().map(outcome(true)).chain(impostors.iter().map(outcome(false)));
        let found = Outcomes::new(outcomes.collect()).detection("", 0);
        (found.auc, found.eer)
    }

    #[test]
    fn auc_and_eer_have_their_textbook_values() {
        assert_eq!(detection(&[2.0, 3.0], &[0.0, 1.0]), (1.0, 0.0));
        assert_eq!(detection(&[1.0, 1.0], &[1.0]), (0.5, 0.5));
        assert_eq!(detection(&[9.0, 8.0, 7.0, 3.0], &[5.0, 2.0, 1.0, 0.0]), (0.9375, 0.25));
    }
}
