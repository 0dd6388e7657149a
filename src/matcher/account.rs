//! The only rule for what enters a template, by enrolling or by learning.

use serde::Serialize;

use super::decide::{LEAST_ENROLMENT_SECONDS, LEAST_PROBE_SECONDS};
use super::embed::Embedding;
use super::evidence::can_decide;
use super::model::Matcher;
use super::policy::{Against, FalseAccept, Policy};
use super::probe::Probe;
use crate::gallery::{EnrolError, Template};
use crate::observe::keep_known_groups;
use crate::observe::window::HOP_MS;
use crate::profile::{Profile, Sample};
use crate::select::best;
use crate::verdict::{Decision, Reason, Verification};

/// The least activity that can be enrolled at a time.
pub const LEAST_VISIT_SECONDS: f32 = 5.0;

/// A template learns only from a sample that would be accepted under this policy too.
const CLEAR_ACCEPT: Policy = Policy { against: Against::Anyone, false_accept: FalseAccept(0.005) };

/// A sample that nobody vouches for counts for no more than recent movement can.
const MOST_UNPROVEN_SECONDS: f32 = 120.0;

/// How movement is to be enrolled.
#[derive(Clone, Copy, Debug, Default)]
pub struct Enrolment {
    /// The time, in Unix milliseconds.
    pub now_ms: Option<i64>,
    /// Whether to discard what the template holds.
    pub replace: bool,
    /// Whether the person has given a second proof, so that the template need not accept them.
    pub force: bool,
}

/// What a template holds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(all(test, not(target_arch = "wasm32")), derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Inspection {
    /// Seconds of activity.
    pub seconds: f32,
    /// How many sessions those are from.
    pub sessions: u32,
    /// How many computers or devices it keeps apart.
    pub setups: usize,
    /// When the first dated session was added, in Unix milliseconds.
    pub first_used: Option<i64>,
    /// When the last was.
    pub last_used: Option<i64>,
    /// The activity that it lacks before it can decide.
    pub seconds_needed: f32,
}

impl Matcher {
    /// What a template holds, and what it still needs.
    pub fn inspect(&self, template: &Template) -> Inspection {
        let (setups, dates) = (self.setups(template).1, template.dates());
        let longest = setups.iter().fold(0.0, |longest, setup| setup.seconds.max(longest));
        Inspection {
            seconds: template.seconds(),
            sessions: template.sessions(),
            setups: setups.len(),
            first_used: dates.map(|it| it[0]),
            last_used: dates.map(|it| it[1]),
            seconds_needed: (LEAST_ENROLMENT_SECONDS - longest).max(0.0).ceil(),
        }
    }

    /// Decides whether a sample is from a template's owner, and changes nothing.
    pub fn verify(&self, sample: &Sample, template: &Template, policy: Policy) -> Verification {
        let probe = self.probe(sample);
        probe.unless_replayed(self.decide(&probe, &self.setups(template).1, policy), template)
    }

    /// As [`Self::verify`], but the template remembers the sample, so that it can't be sent again.
    /// With `learn`, it also takes in a sample that it clearly accepts.
    pub fn verify_and_update(
        &self,
        sample: &Sample,
        template: &mut Template,
        policy: Policy,
        learn: bool,
        now_ms: Option<i64>,
    ) -> Verification {
        let (probe, (members, setups)) = (self.probe(sample), self.setups(template));
        let answer = probe.unless_replayed(self.decide(&probe, &setups, policy), template);
        let is_accepted = answer.decision == Decision::Accept;
        if probe.flaw.is_none() && answer.reason != Some(Reason::Replayed) {
            template.note(&probe.profile, is_accepted);
        }
        if learn
            && is_accepted
            && self.decide(&probe, &setups, CLEAR_ACCEPT).decision == Decision::Accept
        {
            self.add_unproven(template, probe, (members, setups), 1, now_ms);
        }
        answer
    }

    /// A person's template with this movement, from so many sessions, added. Once the template can
    /// decide, that takes its accept, or force. Movement that it holds already changes nothing.
    pub fn enrol(
        &self,
        template: Option<&Template>,
        sample: &Sample,
        sessions: u32,
        how: Enrolment,
    ) -> Result<Template, EnrolError> {
        let mut template = template.filter(|_| !how.replace).cloned().unwrap_or_default();
        let (probe, (members, setups)) = (self.probe(sample), self.setups(&template));
        let needs_accept =
            !how.force && setups.iter().any(can_decide) && self.contents.limits.can_accept;
        let least = if needs_accept { LEAST_PROBE_SECONDS } else { LEAST_VISIT_SECONDS };
        let seconds = if probe.flaw.is_some() { 0.0 } else { probe.profile.seconds };
        match probe.flaw.map(|flaw| flaw.1) {
            Some(Reason::Scripted) => return Err(EnrolError::Scripted),
            Some(Reason::Forged) => return Err(EnrolError::Forged),
            Some(Reason::TouchOnly) => return Err(EnrolError::TouchOnly),
            None if template.holds(&probe.profile) => return Ok(template),
            _ if seconds < least => {
                return Err(EnrolError::TooLittleMovement {
                    seconds_needed: (least - seconds).ceil() as u32,
                });
            }
            _ if self.contents.change_of_hand(&sample.parts).is_some() => {
                return Err(EnrolError::TwoHands);
            }
            _ if !needs_accept => {
                let sort = |template: &Template| self.setups(template).0;
                template.add_among(visit(probe.profile), sessions, how.now_ms, sort);
            }
            _ => match self.decide(&probe, &setups, Policy::default()).decision {
                Decision::Accept => {
                    self.add_unproven(
                        &mut template,
                        probe,
                        (members, setups),
                        sessions,
                        how.now_ms,
                    );
                }
                _ => return Err(EnrolError::AnotherHand),
            },
        }
        Ok(template)
    }

    /// Adds an accepted sample to the set-up that it is most like, less whatever could make the
    /// template easier for others: its spreads are those of that set-up, and it can't outweigh it.
    fn add_unproven(
        &self,
        template: &mut Template,
        probe: Probe,
        (mut members, setups): (Vec<Vec<usize>>, Vec<Embedding>),
        sessions: u32,
        now_ms: Option<i64>,
    ) {
        let likeness = |it| self.contents.likeness(&probe.whole, it);
        let nearest = best(&setups.iter().map(likeness).collect::<Vec<_>>(), 1)[0];
        let (mut profile, setup) = (probe.profile, template.profile(members[nearest].clone()));
        profile.seconds = profile.seconds.min(MOST_UNPROVEN_SECONDS).min(setup.seconds);
        let setups_share = setup.seconds / (setup.seconds + profile.seconds);
        for group in &mut profile.groups {
            let own = setup.group(&group.name, group.version, group.means.len());
            // Merging adds this much of the difference of the means to the spread.
            let added = own.map_or(0.0, |own| setups_share * own.distance(group));
            group.spread = own.map_or(0.0, |own| (own.spread - added).max(own.spread / 2.0));
        }
        members[nearest].push(template.parts().len());
        template.add_among(visit(profile), sessions, now_ms, |_| members.clone());
    }
}

/// A profile as a template keeps it.
fn visit(mut profile: Profile) -> Profile {
    keep_known_groups(&mut profile);
    // A short visit has few windows for its length, and should count by its seconds.
    profile.fade(profile.seconds * 1000.0 / HOP_MS as f32 / profile.windows);
    profile
}
