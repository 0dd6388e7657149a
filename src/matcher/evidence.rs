//! Scoring a probe against a person's set-ups, for [`decide`].

use super::contents::Contents;
use super::decide::{Evidence, LEAST_ENROLMENT_SECONDS, LEAST_PROBE_SECONDS, Stretch, decide};
use super::embed::Embedding;
use super::limits::{Lengths, Place};
use super::model::Matcher;
use super::policy::{Against, Policy};
use super::probe::{Detail, End, Probe};
use super::score::Question;
use crate::verdict::{Decision, Reason, Verification};

pub(crate) fn can_decide(setup: &Embedding) -> bool {
    setup.seconds >= LEAST_ENROLMENT_SECONDS
}

/// The flaw of a claim that has too little movement on either side.
pub(crate) fn lack([probed, enrolled]: Lengths) -> Option<(Decision, Reason)> {
    (probed < LEAST_PROBE_SECONDS || enrolled < LEAST_ENROLMENT_SECONDS)
        .then_some((Decision::Undecided, Reason::TooLittleMovement))
}

pub(super) fn place(probe: &Embedding, template: &Embedding) -> Place {
    Place::of([probe.seconds, template.seconds])
}

impl Contents {
    /// The set-up that a probe is most like, of those that can decide if there are any, and its score.
    pub fn nearest<'a>(
        &self,
        probe: &Embedding,
        setups: &'a [Embedding],
        question: Question,
    ) -> Option<(&'a Embedding, f32)> {
        let any_decides = setups.iter().any(can_decide);
        let usable = setups.iter().filter(|it| can_decide(it) || !any_decides);
        usable.map(|it| (it, self.score(probe, it, question))).max_by(|a, b| a.1.total_cmp(&b.1))
    }

    pub fn are_other_computers(&self, probe: &Embedding, template: &Embedding) -> bool {
        self.score(probe, template, Question::Computer)
            < self.limits.computer.at(place(probe, template))
    }

    /// The evidence of some movement and of its ends, and the set-up that it is about.
    pub fn evidence<'a>(
        &self,
        (whole, ends): (&Embedding, &[End]),
        setups: &'a [Embedding],
        against: Against,
    ) -> Option<(Evidence, &'a Embedding)> {
        let claim = Question::Claim(against);
        let (setup, score) = self.nearest(whole, setups, claim)?;
        let stretch = |it: &Embedding, score, steadiness| Stretch {
            place: place(it, setup),
            score,
            hand: self.score(it, setup, Question::Hand),
            steadiness,
        };
        let end = |End { embedding, steadiness }: &End| {
            stretch(embedding, self.score(embedding, setup, claim), *steadiness)
        };
        let gap = (!whole.is_complete() || !setup.is_complete())
            .then_some((Decision::Undecided, Reason::UnfamiliarConditions));
        let evidence = Evidence {
            flaw: lack([whole.seconds, setup.seconds]).or(gap),
            is_on_site: self.calibration(against, setup).is_some(),
            setups: setups.iter().filter(|it| can_decide(it)).count(),
            distinctness: self.site_of(setup).and_then(|site| site.distinctness(whole)),
            whole: stretch(whole, score, None),
            ends: ends.iter().map(end).collect(),
        };
        Some((evidence, setup))
    }
}

impl Matcher {
    /// Decides a claim against a person's set-ups. [`Probe::unless_replayed`] completes the answer.
    pub(crate) fn decide(
        &self,
        probe: &Probe,
        setups: &[Embedding],
        policy: Policy,
    ) -> Verification {
        let (model, whole) = (&*self.contents, &probe.whole);
        let undecided = |reason| Verification::undecided(reason, 0.0, whole.seconds, self.id);
        if let Some((Decision::Undecided, reason)) = probe.flaw {
            return undecided(reason);
        }
        let Some((mut evidence, setup)) =
            model.evidence((whole, probe.ends()), setups, policy.against)
        else {
            return undecided(Reason::TooLittleMovement);
        };
        evidence.flaw = probe.flaw.or(evidence.flaw);
        let (decision, reason) = decide(&evidence, &model.limits, policy);
        let explains = probe.detail == Detail::All;
        Verification {
            decision,
            reason,
            score: evidence.whole.score,
            threshold: model.limits.can_accept.then(|| evidence.threshold(&model.limits, policy)),
            seconds: whole.seconds,
            hand: Some(evidence.whole.hand),
            computer: explains.then(|| model.score(whole, setup, Question::Computer)),
            new_setup: explains && setups.iter().all(|it| model.are_other_computers(whole, it)),
            model: self.id,
        }
    }
}
