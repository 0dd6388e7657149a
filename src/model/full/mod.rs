//! The full model: hand and computer projected apart, compared with templates, and weighed.

pub(super) mod conditions;
pub(super) mod evidence;
mod lanes;
pub(super) mod norms;
pub(super) mod projection;
pub(super) mod roster;

use serde::{Deserialize, Serialize};

use super::{Decision, Exposure, Profile, Reason, Verification};
use conditions::Limits;
use evidence::{Comparison, Evidence, Pair, Parts, into_probabilities, weighted_sum};
use norms::{Norms, rarity};
use projection::Encoder;
pub(super) use roster::Roster;
use roster::Signature;

/// Evidence this strong against a claim, about 10 to 1, rejects it.
const REJECT_BELOW: f32 = -2.3;

/// The least activity that can accept a claim or name an enrolled person.
const SHORTEST_DECISIVE_SECONDS: f32 = 5.0;

/// Where the model decides, set on people whom the projections had not seen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Thresholds {
    /// The probability from which the first candidate is named.
    pub naming: f32,
    /// The score from which a claim is accepted; `None` if there were too few people to set it.
    pub accepting: Option<f32>,
    pub conditions: Limits,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct FullModel {
    pub encoder: Encoder,
    pub roster: Roster,
    pub evidence: Evidence,
    pub thresholds: Thresholds,
    pub norms: Norms,
}

/// A ranked person, by their place in the roster.
pub(super) struct Match {
    pub person: usize,
    pub probability: f32,
    pub parts: Option<Parts>,
}

/// The places of the `count` highest scores, highest first, and of equal ones the earlier.
pub(super) fn best(scores: &[f32], count: usize) -> Vec<usize> {
    const RUN: usize = 64;
    let mut best: Vec<usize> = Vec::new();
    let mut bar = f32::NAN;
    for (first, run) in (0..).step_by(RUN).zip(scores.chunks(RUN)) {
        // Testing a whole run without stopping early is the faster way.
        if run.iter().fold(true, |all, &score| all & (score <= bar)) {
            continue;
        }
        for (place, &score) in (first..).zip(run) {
            if score <= bar {
                continue;
            }
            best.insert(best.partition_point(|&earlier| scores[earlier] >= score), place);
            if best.len() >= count {
                best.truncate(count);
                bar = best.last().map_or(f32::INFINITY, |&last| scores[last]);
            }
        }
    }
    best
}

impl FullModel {
    pub fn is_well_formed(&self, people: usize) -> bool {
        self.encoder.is_well_formed()
            && self.roster.templates.len() == people
            && self.evidence.forest.classes() <= 2
    }

    pub fn signature(&self, profile: &Profile) -> Signature {
        self.encoder.signature(profile)
    }

    pub fn probabilities(&self, roster: &Roster, profile: &Profile) -> Vec<f32> {
        let mut scores = self.evidence.totals(&Comparison::new(&self.signature(profile), roster));
        into_probabilities(&mut scores);
        scores
    }

    /// The `top` likeliest people, and why the first is not to be named, if they aren't.
    pub fn identify(
        &self,
        roster: &Roster,
        profile: &Profile,
        top: usize,
    ) -> (Vec<Match>, Option<Reason>) {
        let probe = self.signature(profile);
        let comparison = Comparison::new(&probe, roster);
        let mut scores = self.evidence.totals(&comparison);
        let ranking = best(&scores, top);
        into_probabilities(&mut scores);
        let parts = |person| self.evidence.parts(&comparison.pair(person));
        let refusal = |&first: &usize| {
            let sure = self.is_sure(roster, first, scores[first]);
            if !roster.is_enrolled(first) {
                let familiar = self.thresholds.conditions.admit(&probe);
                let doubt = (!familiar).then_some(Reason::UnfamiliarConditions);
                return if sure { doubt } else { Some(Reason::Stranger) };
            }
            // Whoever borrows the enrolled person's computer must not borrow their name.
            match self.decide(&probe, &roster.templates[first], parts(first)) {
                Ok(Decision::Accept) if sure => None,
                Ok(_) | Err(Reason::Inconclusive) => Some(Reason::Stranger),
                Err(reason) => Some(reason),
            }
        };
        let reason = ranking.first().map_or(Some(Reason::Stranger), refusal);
        let found =
            |person| Match { person, probability: scores[person], parts: Some(parts(person)) };
        (ranking.into_iter().map(found).collect(), reason)
    }

    /// The naming threshold holds down chance matches among all the model's people. A smaller
    /// gallery gives fewer chances, so its people need lower odds for the same risk.
    fn is_sure(&self, roster: &Roster, person: usize, probability: f32) -> bool {
        let (cohort, naming) = (roster.cohort(), self.thresholds.naming);
        let peers =
            if roster.is_enrolled(person) { roster.templates.len() - cohort } else { cohort };
        let allowance = (cohort as f32 / peers as f32).max(1.0);
        allowance * probability * (1.0 - naming) >= naming * (1.0 - probability)
    }

    pub fn verify(&self, roster: &Roster, profile: &Profile, person: usize) -> Verification {
        let probe = self.signature(profile);
        let parts = self.evidence.parts(&Comparison::new(&probe, roster).pair(person));
        let outcome = self.decide(&probe, &roster.templates[person], parts);
        Verification {
            decision: outcome.unwrap_or(Decision::Undecided),
            reason: outcome.err(),
            score: parts.score(),
            threshold: self.thresholds.accepting,
            seconds: probe.seconds,
            hand: Some(parts.hand),
            computer: Some(parts.computer),
        }
    }

    /// Accepts or rejects a claim, or gives the reason why it can do neither.
    fn decide(
        &self,
        probe: &Signature,
        template: &Signature,
        parts: Parts,
    ) -> Result<Decision, Reason> {
        let accepting = self.thresholds.accepting.ok_or(Reason::UnsupportedModel)?;
        if probe.seconds.min(template.seconds) < SHORTEST_DECISIVE_SECONDS {
            return Err(Reason::TooLittleMovement);
        }
        if ![probe, template].iter().all(|side| self.thresholds.conditions.admit(side)) {
            return Err(Reason::UnfamiliarConditions);
        }
        match parts.score() {
            score if score >= accepting => Ok(Decision::Accept),
            score if score < REJECT_BELOW => Ok(Decision::Reject),
            _ => Err(Reason::Inconclusive),
        }
    }

    /// Counts the model's people for whom the evidence, on balance, says "the same person".
    pub fn exposure(&self, profile: &Profile) -> Exposure {
        let probe = self.signature(profile);
        let comparison = Comparison::new(&probe, &self.roster);
        let people = comparison.people();
        let among = |evidence: &dyn Fn(&Pair) -> f32| {
            let alike = |&person: &usize| evidence(&comparison.pair(person)) > 0.0;
            rarity((0..people).filter(alike).count(), people)
        };
        Exposure {
            people,
            overall: among(&|pair| self.evidence.parts(pair).total()),
            hand: among(&|pair| self.evidence.parts(pair).hand),
            computer: among(&|pair| {
                weighted_sum(&self.evidence.computer_alone, &pair.computer_terms())
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::best;

    #[test]
    fn the_best_come_first_and_ties_keep_their_order() {
        let scores = [0.2, 0.9, 0.2, -1.0, 0.9];
        assert_eq!(best(&scores, 3), [1, 4, 0]);
        assert_eq!(best(&scores, 99), [1, 4, 0, 2, 3]);
        assert_eq!(best(&scores, 0), [0; 0]);
    }
}
