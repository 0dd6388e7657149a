//! A claim by somebody whom the fit left out. Limits and rates are found from these.

use super::quantile::{Tried, Tries};
use crate::matcher::decide::{Evidence, decide};
use crate::matcher::limits::{Curve, Limit, Limits};
use crate::matcher::policy::RATES;
use crate::matcher::{Against, Policy};
use crate::verdict::Decision;

pub(super) struct Claim {
    pub task: usize,
    /// The numbers of the claimant and of the account.
    pub people: [usize; 2],
    pub weight: f32,
    /// It has no ends. A client can leave those out, so no rate may rest on their veto.
    pub evidence: Evidence,
}

impl Claim {
    pub fn is_owners(&self) -> bool {
        self.people[0] == self.people[1]
    }

    pub fn decision(&self, limits: &Limits, policy: Policy) -> Decision {
        decide(&self.evidence, limits, policy).0
    }

    pub fn tried(&self, score: f32) -> Tried {
        let Self { task, people, weight, .. } = *self;
        Tried { score, place: self.evidence.whole.place, weight, task, people }
    }
}

/// The impostors' claims that are long enough to decide. Only those that the decision would accept
/// but for the threshold have a score.
pub(super) fn impostors<'a>(claims: impl IntoIterator<Item = &'a Claim>, limits: &Limits) -> Tries {
    let mut open = Limits { can_accept: true, ..limits.clone() };
    open.scales.iter_mut().for_each(|it| it.accepting.fill(Curve([Limit::NONE; RATES.len()])));
    let tried = |claim: &Claim| match claim.decision(&open, Against::Anyone.into()) {
        Decision::Accept => claim.tried(claim.evidence.whole.score),
        _ => claim.tried(f32::NAN),
    };
    claims
        .into_iter()
        .filter(|it| !it.is_owners() && it.evidence.flaw.is_none())
        .map(tried)
        .collect()
}
