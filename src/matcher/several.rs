//! An account whose set-ups are a template each, so that one can be listed or removed alone.

use super::decide::LEAST_ENROLMENT_SECONDS;
use super::model::Matcher;
use super::policy::{Against, FalseAccept, Policy};
use super::score::Question;
use crate::gallery::Template;
use crate::profile::Sample;
use crate::verdict::{Decision, Verification};

/// A code can be phished, so proven movement joins a set-up only if its score would be accepted
/// under this policy. Nine thieves in ten then get a set-up of their own, which can be revoked.
const JOINING: Policy = Policy { against: Against::Remote, false_accept: FalseAccept(0.1) };

impl Matcher {
    /// A template for each of a template's set-ups. Each remembers the samples that it has seen.
    pub(crate) fn split(&self, template: &Template) -> Vec<Template> {
        let only = |parts: &Vec<usize>| {
            let mut own = template.clone();
            own.sessions.parts =
                parts.iter().map(|&part| template.sessions.parts[part].clone()).collect();
            own
        };
        self.setups(template).0.iter().map(only).collect()
    }

    /// As [`Self::verify_and_update`], against all the templates as one. Gives the place of the
    /// nearest too, which is the only one that changes.
    pub(crate) fn verify_among(
        &self,
        sample: &Sample,
        templates: &mut [Template],
        policy: Policy,
        learn: bool,
        now_ms: i64,
    ) -> (usize, Verification) {
        if let [only] = templates {
            return (0, self.verify_and_update(sample, only, policy, learn, Some(now_ms)));
        }
        let (mut places, mut setups) = (Vec::new(), Vec::new());
        for (place, template) in templates.iter().enumerate() {
            setups.extend(self.setups(template).1);
            places.resize(setups.len(), place);
        }
        let probe = self.probe(sample);
        let answer = self.decide(&probe, &setups, policy);
        let answer = templates.iter().fold(answer, |answer, it| probe.unless_replayed(answer, it));
        let nearest = self.contents.nearest(&probe.whole, &setups, Question::Claim(policy.against));
        let place = nearest
            .and_then(|(nearest, _)| setups.iter().position(|it| std::ptr::eq(it, nearest)))
            .map_or(0, |setup| places[setup]);
        if let Some(template) = templates.get_mut(place) {
            let learn = learn && answer.decision == Decision::Accept;
            self.verify_and_update(sample, template, policy, learn, Some(now_ms));
        }
        (place, answer)
    }

    /// The place of the template whose set-up a sample is of, if any is.
    pub(crate) fn home_among(&self, sample: &Sample, templates: &[Template]) -> Option<usize> {
        // A lone set-up takes all until it can decide.
        if matches!(templates, [only] if only.seconds() < LEAST_ENROLMENT_SECONDS) {
            return Some(0);
        }
        let probe = self.probe(sample);
        let home = |(place, template): (usize, &Template)| {
            let answer = self.decide(&probe, &self.setups(template).1, JOINING);
            let is_alike = answer.threshold.is_none_or(|it| answer.score >= it);
            is_alike.then_some((place, answer.score))
        };
        let homes = templates.iter().enumerate().filter_map(home);
        homes.max_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
    }
}
