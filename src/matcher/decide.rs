//! From evidence and limits to a decision. Nothing here knows a model or a sample.

use super::limits::{Limits, Place, Scale};
use super::policy::{Against, Policy};
use crate::verdict::{Decision, Reason};

/// Below this much activity, nothing is decided.
pub const LEAST_PROBE_SECONDS: f32 = 8.0;

/// The same for a template.
pub const LEAST_ENROLMENT_SECONDS: f32 = 25.0;

/// The share of other hands whose score, at the end of a probe, speaks for continuity.
const PASSING: f32 = 0.09;

pub(crate) type Outcome = (Decision, Option<Reason>);

/// How some of a probe compares with the template.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stretch {
    /// That of its seconds and the template's.
    pub place: Place,
    pub score: f32,
    pub hand: f32,
    /// How like the session's earlier movement it is, if there is enough of that.
    pub steadiness: Option<f32>,
}

/// All that bears on a claim.
#[derive(Clone, Debug)]
pub(crate) struct Evidence {
    /// What settles it whatever the scores are.
    pub flaw: Option<(Decision, Reason)>,
    /// Whether the scores are those of a calibration.
    pub is_on_site: bool,
    /// How many of the template's set-ups can decide.
    pub setups: usize,
    /// How far the probe lies from the site's average, where there is one.
    pub distinctness: Option<f32>,
    pub whole: Stretch,
    /// The newest part, that with the part before, and so on, short of the whole.
    pub ends: Vec<Stretch>,
}

impl Evidence {
    pub fn scale<'a>(&self, limits: &'a Limits) -> &'a Scale {
        &limits.scales[usize::from(self.is_on_site)]
    }

    /// The score from which it is accepted.
    pub fn threshold(&self, limits: &Limits, Policy { against, false_accept }: Policy) -> f32 {
        // A thief's own computer may be like any of the set-ups, so each is a further chance.
        let chances = if against == Against::Remote { self.setups.max(1) } else { 1 };
        let accepting = &self.scale(limits).accepting[against as usize];
        accepting.at(false_accept.share() / chances as f32, self.whole.place)
    }
}

/// The one test of continuity: whether some movement is, on balance, like what came before it. That
/// is the session's earlier movement, and in a claim the template too, whose `surplus` is given.
pub(crate) fn continues(limits: &Limits, steadiness: Option<f32>, surplus: f32) -> bool {
    steadiness.map_or(0.0, |it| it - limits.steadiness) + surplus >= 0.0
}

pub(crate) fn decide(evidence: &Evidence, limits: &Limits, policy: Policy) -> Outcome {
    let Evidence { flaw, distinctness, whole, ends, .. } = evidence;
    let scale = evidence.scale(limits);
    let rejects = |it: &Stretch| {
        it.score < scale.rejecting.at(it.place) && it.hand < limits.hand.at(it.place)
    };
    let is_continued = |it: &Stretch| {
        let usual = scale.accepting[policy.against as usize].at(PASSING, it.place);
        continues(limits, it.steadiness, it.score - usual)
    };
    let is_averaged = distinctness.is_some_and(|it| it < limits.distinctness.at(whole.place));
    let passes = whole.score >= evidence.threshold(limits, policy);
    let undecided = |reason| (Decision::Undecided, Some(reason));
    match *flaw {
        _ if !limits.can_accept => undecided(Reason::UnsupportedModel),
        Some((decision, reason)) => (decision, Some(reason)),
        None if rejects(whole) || ends.iter().any(rejects) => (Decision::Reject, None),
        None if !passes || is_averaged => undecided(Reason::Inconclusive),
        None if !ends.iter().all(is_continued) => undecided(Reason::HandChanged),
        None => (Decision::Accept, None),
    }
}

/// By how much an accepted claim stands out of a crowd. Every further person is a further chance for
/// a stranger, whose nearest match seldom passes by much, and seldom leads the next by much.
pub(crate) fn prominence(score: f32, threshold: f32, runner_up: f32, people: usize) -> f32 {
    (score - threshold + score - runner_up) / libm::logf(people as f32)
}

#[cfg(test)]
mod tests {
    use super::super::limits::{Curve, Limit, Odds};
    use super::super::policy::FalseAccept;
    use super::*;
    use Decision::{Accept, Reject, Undecided};

    /// At 1%, a score of 3 accepts against anyone and 2 against remote impostors, or 1 less on a site.
    /// With the longest templates, each is 2 higher.
    fn limits() -> Limits {
        let accepting = |at_default: f32| {
            let rising =
                |step: f32| Limit([[0.0, 0.0, 0.0, 2.0].map(|it| it + at_default + step); 3]);
            Curve([-2.0, -1.0, 0.0, 1.0, 2.0, 3.0].map(rising))
        };
        let scale = |lower: f32| Scale {
            accepting: [accepting(3.0 - lower), accepting(2.0 - lower)],
            apart: Limit::NONE,
            rejecting: Limit::flat(-4.0),
            crowd: [1.0; 2],
        };
        let [hand, computer, distinctness] = [-3.0, -2.0, -1.0].map(Limit::flat);
        Limits {
            can_accept: true,
            scales: [scale(0.0), scale(1.0)],
            hand,
            computer,
            steadiness: 1.0,
            distinctness,
            odds: Odds { sharpness: 1.0, even: 0.0 },
        }
    }

    fn stretch(score: f32, hand: f32) -> Stretch {
        Stretch { place: Place::of([30.0, 60.0]), score, hand, steadiness: None }
    }

    fn scoring(score: f32) -> Evidence {
        let (whole, ends) = (stretch(score, 0.0), Vec::new());
        Evidence { flaw: None, is_on_site: false, setups: 1, distinctness: None, whole, ends }
    }

    #[test]
    fn each_case_has_its_decision_against_anyone_and_against_remote_impostors() {
        let accept = (Accept, None);
        let [unsure, changed] =
            [Reason::Inconclusive, Reason::HandChanged].map(|it| (Undecided, Some(it)));
        let ending = |score, hand| Evidence {
            ends: vec![stretch(5.0, 0.0), stretch(score, hand)],
            ..scoring(5.0)
        };
        let after_others = |score, steadiness| Evidence {
            ends: vec![Stretch { steadiness: Some(steadiness), ..stretch(score, 0.0) }],
            ..scoring(5.0)
        };
        let old = Stretch { place: Place::of([30.0, 9000.0]), ..stretch(4.5, 0.0) };
        let cases = [
            ("a high score", scoring(3.1), [accept; 2]),
            ("one between the thresholds", scoring(2.5), [unsure, accept]),
            ("one below both", scoring(1.9), [unsure; 2]),
            ("on a site", Evidence { is_on_site: true, ..scoring(1.9) }, [unsure, accept]),
            ("five set-ups", Evidence { setups: 5, ..scoring(2.9) }, [unsure; 2]),
            ("the same, higher", Evidence { setups: 5, ..scoring(3.1) }, [accept; 2]),
            ("an old account", Evidence { whole: old, ..scoring(0.0) }, [unsure, accept]),
            ("the average", Evidence { distinctness: Some(-1.1), ..scoring(9.0) }, [unsure; 2]),
            ("a person", Evidence { distinctness: Some(-0.9), ..scoring(9.0) }, [accept; 2]),
            ("another computer", scoring(-5.0), [unsure; 2]),
            (
                "another hand",
                Evidence { whole: stretch(-5.0, -4.0), ..scoring(0.0) },
                [(Reject, None); 2],
            ),
            ("a fair end", ending(2.0, 0.0), [accept; 2]),
            ("a doubtful end", ending(1.0, 0.0), [changed, accept]),
            ("a doubtful end, like the rest", after_others(1.0, 2.0), [accept; 2]),
            ("a fair end, unlike the rest", after_others(2.0, -1.0), [changed; 2]),
            ("a poor end", ending(-2.0, -4.0), [changed; 2]),
            ("another hand at the end", ending(-5.0, -4.0), [(Reject, None); 2]),
            (
                "a script",
                Evidence { flaw: Some((Reject, Reason::Scripted)), ..scoring(9.0) },
                [(Reject, Some(Reason::Scripted)); 2],
            ),
        ];
        for (case, evidence, expected) in cases {
            let found = [Against::Anyone, Against::Remote]
                .map(|against| decide(&evidence, &limits(), against.into()));
            assert_eq!(found, expected, "{case}");
        }
    }

    #[test]
    fn a_rarer_false_accept_asks_more_and_a_model_that_only_ranks_accepts_nothing() {
        let at = |rate| Policy { false_accept: FalseAccept(rate), ..Policy::default() };
        let decisions = [0.05, 0.002].map(|rate| decide(&scoring(3.0), &limits(), at(rate)).0);
        assert_eq!(decisions, [Accept, Undecided]);
        assert_eq!(
            decide(&scoring(9.0), &Limits { can_accept: false, ..limits() }, at(0.01)),
            (Undecided, Some(Reason::UnsupportedModel))
        );
    }

    #[test]
    fn a_claim_stands_out_less_in_a_larger_crowd_or_beside_a_closer_rival() {
        let found =
            [(0.0, 10), (0.0, 100), (4.0, 100)].map(|(rival, of)| prominence(4.0, 3.0, rival, of));
        assert_eq!(found, [5.0 / 10_f32.ln(), 5.0 / 100_f32.ln(), 1.0 / 100_f32.ln()]);
    }
}
