//! Verification metrics: claims of identity, true and false, and their scores.

use super::bootstrap;
use super::ranking::{Labelled, ask};
use super::summary::Detection;
use crate::model::train::evenly;
use crate::model::{Decision, Reason, Recogniser, Span};

/// The most accounts that one probe falsely claims, which keeps the work linear in people.
const MOST_FALSE_CLAIMS: usize = 50;

pub(super) struct Trial {
    /// The claimed person's number.
    pub account: usize,
    pub genuine: bool,
    pub score: f32,
    pub decision: Decision,
}

impl Trial {
    /// A claim that gets no answer is scored as badly as can be.
    pub fn of(session: &Recogniser, name: &str, account: usize, genuine: bool) -> Self {
        let answer = session.verify(name, Span::Session).ok();
        let answer = answer.filter(|answer| {
            answer.hand.is_some() || answer.reason != Some(Reason::TooLittleMovement)
        });
        let worst = if genuine { f32::MIN } else { f32::MAX };
        let (score, decision) =
            answer.map_or((worst, Decision::Undecided), |it| (it.score, it.decision));
        Self { account, genuine, score, decision }
    }
}

/// Trials from the highest score to the lowest.
pub(super) struct Trials(Vec<Trial>);

impl Trials {
    pub fn new(mut trials: Vec<Trial>) -> Self {
        trials.sort_by(|a, b| b.score.total_cmp(&a.score));
        Self(trials)
    }

    /// Every probe claims its own account, and the others'.
    pub fn cross(recogniser: &Recogniser, probes: &[Labelled], accounts: &[&str]) -> Self {
        let claims = ask(recogniser, probes, |owner, session| {
            let (own, others): (Vec<_>, _) =
                (0..accounts.len()).partition(|&at| accounts[at] == owner);
            let claim = |at: usize| Trial::of(session, accounts[at], at, accounts[at] == owner);
            own.into_iter().chain(evenly(others, MOST_FALSE_CLAIMS)).map(claim).collect::<Vec<_>>()
        });
        Self::new(claims.into_iter().flatten().collect())
    }

    /// The shares of impostors and of owners that pass each threshold, from (0, 0) to (1, 1).
    pub fn roc(&self, weight: impl Fn(&Trial) -> f64) -> Vec<[f64; 2]> {
        let mut passed = [0.0; 2];
        let mut points = vec![passed];
        for equals in self.0.chunk_by(|a, b| a.score == b.score) {
            equals.iter().for_each(|trial| passed[usize::from(trial.genuine)] += weight(trial));
            points.push(passed);
        }
        points.iter().map(|point| [0, 1].map(|side| point[side] / passed[side].max(1.0))).collect()
    }

    pub fn detection(&self, probes: impl Into<String>, seed: u64) -> Detection {
        let roc = self.roc(|_| 1.0);
        let accounts = self.0.iter().map(|trial| trial.account + 1).max().unwrap_or(0);
        let [auc_interval] = bootstrap::intervals(accounts, seed, |draws| {
            [area(&self.roc(|trial| draws[trial.account]))]
        });
        let accepted = |genuine| {
            let side = self.0.iter().filter(|trial| trial.genuine == genuine);
            side.map(|trial| trial.decision == Decision::Accept).collect()
        };
        Detection {
            probes: probes.into(),
            auc: area(&roc),
            auc_interval,
            eer: equal_error_rate(&roc),
            owners_accepted: accepted(true),
            impostors_accepted: accepted(false),
            undecided: self.0.iter().map(|trial| trial.decision == Decision::Undecided).collect(),
        }
    }
}

fn area(roc: &[[f64; 2]]) -> f64 {
    roc.windows(2).map(|ends| (ends[1][0] - ends[0][0]) * (ends[0][1] + ends[1][1]) / 2.0).sum()
}

/// Where the curve crosses the line on which both errors are equal.
fn equal_error_rate(roc: &[[f64; 2]]) -> f64 {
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
        let trial = |genuine| {
            move |&score| Trial { account: 0, genuine, score, decision: Decision::Undecided }
        };
        let trials = owners.iter().map(trial(true)).chain(impostors.iter().map(trial(false)));
        let found = Trials::new(trials.collect()).detection("", 0);
        (found.auc, found.eer)
    }

    #[test]
    fn auc_and_eer_have_their_textbook_values() {
        assert_eq!(detection(&[2.0, 3.0], &[0.0, 1.0]), (1.0, 0.0));
        assert_eq!(detection(&[1.0, 1.0], &[1.0]), (0.5, 0.5));
        assert_eq!(detection(&[9.0, 8.0, 7.0, 3.0], &[5.0, 2.0, 1.0, 0.0]), (0.9375, 0.25));
    }
}
