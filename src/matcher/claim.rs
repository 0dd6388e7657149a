//! Deciding one claim, whoever holds the template and the cohort.

use super::codes::{Code, Codes};
use super::cohort::Neighbours;
use super::contents::Contents;
use super::judge::{FalseAccept, LEAST_ENROLMENT_SECONDS, LEAST_PROBE_SECONDS};
use super::layout::Row;
use super::pair::Pair;
use super::space::{HAND, Views};
use crate::gallery::Template;
use crate::observe::{is_scripted, shows_movement};
use crate::profile::Profile;
use crate::verdict::{Decision, Reason, Verification};

/// A template that matches in one part has had a second chance, which costs this much score.
const SECOND_CHANCE: f32 = 0.7;

/// One of the cohort whose log distance from the template is this far under the probe's is the
/// same person under another name.
const SAME_PERSON: f32 = 1.5;

/// Movement that is to be judged, as one model sees it.
pub(super) struct Probe<'a> {
    pub model: &'a Contents,
    pub profile: &'a Profile,
    pub row: Row,
}

/// Whom a probe claims to be.
pub(super) enum Claimed<'a> {
    Enrolled(&'a Template),
    /// The model's person at this place.
    Fitted(usize),
}

/// The templates that a claim is compared with.
pub(super) struct Cohort<'a> {
    pub codes: &'a Codes,
    pub neighbours: &'a Neighbours,
    /// Says who is to be left out.
    pub lacks: &'a dyn Fn(usize) -> bool,
}

impl<'a> Probe<'a> {
    pub fn new(model: &'a Contents, profile: &'a Profile) -> Self {
        Self { model, profile, row: model.space.layout.row(profile) }
    }

    pub fn code(&self) -> Code {
        Code::new(&self.model.space, &self.row)
    }

    pub fn verify(&self, claimed: &Claimed, cohort: &Cohort, rate: FalseAccept) -> Verification {
        let (Contents { space, evidence, judge, people, .. }, seconds) =
            (self.model, self.row.seconds);
        let undecided = |reason| Verification::undecided(reason, 0.0, seconds);
        let template = match *claimed {
            _ if !shows_movement(self.profile) => return undecided(Reason::TooLittleMovement),
            Claimed::Enrolled(template) => space.layout.row(&template.profile()),
            Claimed::Fitted(person) => match people[person].row(space) {
                Some(row) => row,
                None => {
                    let mut codes = Codes::default();
                    codes.push(&people[person].code(space), 1.0);
                    let [hand, computer] =
                        evidence.ratios(codes.ruler(&self.code())(0), seconds).map(Some);
                    return Verification { hand, computer, ..undecided(Reason::UnsupportedModel) };
                }
            },
        };
        let pair = Pair::new(space, &self.row, &template);
        let [hand, computer] = evidence.ratios(pair.distances, seconds).map(Some);
        let Some(judge) = judge else {
            return Verification { hand, computer, ..undecided(Reason::UnsupportedModel) };
        };
        let level = self.level(cohort, &template, &pair);
        let (mut score, scorer) = judge.score(&pair, level);
        if let Some(part) = self.nearest_part(claimed) {
            let part = Pair::new(space, &self.row, &space.layout.row(part));
            score = score.max(judge.score(&part, level).0 - SECOND_CHANCE);
        }
        let threshold = scorer.threshold(rate);
        let (decision, reason) = match claimed {
            _ if is_scripted(self.profile) => (Decision::Reject, Some(Reason::Scripted)),
            Claimed::Enrolled(own) if own.has_seen(self.profile) => {
                (Decision::Reject, Some(Reason::Replayed))
            }
            _ if seconds < LEAST_PROBE_SECONDS || template.seconds < LEAST_ENROLMENT_SECONDS => {
                (Decision::Undecided, Some(Reason::TooLittleMovement))
            }
            _ if judge.is_out_of_range(&pair) => {
                (Decision::Undecided, Some(Reason::UnfamiliarConditions))
            }
            _ if score >= threshold => (Decision::Accept, None),
            // A strange computer alone rejects nobody.
            _ if score < scorer.rejecting && hand <= Some(0.0) => (Decision::Reject, None),
            _ => (Decision::Undecided, Some(Reason::Inconclusive)),
        };
        Verification {
            decision,
            reason,
            score,
            threshold: Some(threshold),
            seconds,
            hand,
            computer,
        }
    }

    fn level(&self, cohort: &Cohort, template: &Row, pair: &Pair) -> Option<Views> {
        cohort.neighbours.level(|_| true)?;
        let code = Code::new(&self.model.space, template);
        let from_template = cohort.codes.ruler(&code);
        let is_twin = |person| from_template(person)[HAND] < pair.distances[HAND] - SAME_PERSON;
        cohort.neighbours.level(|person| !(cohort.lacks)(person) && !is_twin(person))
    }

    /// Of several sessions, perhaps on several computers, the one that is most like the probe.
    fn nearest_part<'b>(&self, claimed: &Claimed<'b>) -> Option<&'b Profile> {
        let Claimed::Enrolled(template) = *claimed else { return None };
        let usable = template
            .parts()
            .filter(|it| template.parts().len() > 1 && it.seconds >= LEAST_ENROLMENT_SECONDS);
        let measured = usable.map(|part| (part.distance(self.profile), part));
        measured.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, part)| part)
    }
}
