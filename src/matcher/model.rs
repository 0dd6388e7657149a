use std::sync::Arc;

use super::claim::{Claimed, Cohort, Probe};
use super::codes::{Code, Codes};
use super::cohort::Neighbours;
use super::contents::Contents;
use super::format1;
use super::judge::{FalseAccept, LEAST_ENROLMENT_SECONDS, LEAST_PROBE_SECONDS};
use crate::file::{self, FileError, FileKind};
use crate::gallery::{EnrolError, Template};
use crate::observe::{is_scripted, shows_movement};
use crate::profile::Profile;
use crate::verdict::{Decision, Reason, Trait, Verification};

/// A template learns only from a probe that would be accepted at this rate, whatever the site's.
pub(super) const CLEAR_ACCEPT: FalseAccept = FalseAccept(0.002);

/// How movement is to be enrolled.
#[derive(Clone, Copy, Debug, Default)]
pub struct Enrolment {
    /// The time, in Unix milliseconds.
    pub now_ms: Option<i64>,
    /// Whether to discard what the template holds.
    pub replace: bool,
    /// Whether to add the movement even if the template rejects it.
    pub force: bool,
}

/// A model of the full features: profiles in, scores and decisions out. It has no state, and
/// clones share their contents.
#[derive(Clone, Debug, PartialEq)]
pub struct Matcher(pub(crate) Arc<Contents>);

impl Matcher {
    /// Opens a model file of the full features, of any release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        Self::read(&file::open(FileKind::Model, bytes)?)
    }

    pub(crate) fn read(file: &file::Opened) -> Result<Self, FileError> {
        let contents = match file.format {
            _ if file.is_paper => return Err(FileError::OtherMethod),
            1 => file.read::<format1::Stored>()?.migrate(),
            _ => Some(file.read()?).filter(Contents::is_well_formed),
        };
        Ok(Self(contents.ok_or(file.malformed())?.into()))
    }

    /// The model as a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        file::seal(FileKind::Model, &*self.0)
    }

    /// The people that it was trained on.
    pub fn people(&self) -> &[String] {
        &self.0.names
    }

    /// Whether those are only a reference population, to be ranked but not named.
    pub fn is_reference(&self) -> bool {
        self.0.is_reference
    }

    /// The same model with none of its people.
    #[cfg(feature = "lab")]
    pub fn without_people(&self) -> Self {
        Self(Contents { names: Vec::new(), people: Vec::new(), ..Contents::clone(&self.0) }.into())
    }

    /// Whose data it was trained on.
    pub fn credit(&self) -> &str {
        &self.0.credit
    }

    /// Decides whether a probe is from a template's owner. Six or more templates of the site's
    /// other people, as a `cohort`, make that surer.
    pub fn verify(
        &self,
        probe: &Profile,
        template: &Template,
        cohort: &[Template],
        rate: FalseAccept,
    ) -> Verification {
        self.claim(probe, template, cohort)(rate)
    }

    /// Decides a claim at any rate. Measuring the cohort is most of the work, and is done once.
    fn claim<'a>(
        &'a self,
        probe: &'a Profile,
        template: &'a Template,
        cohort: &'a [Template],
    ) -> impl Fn(FalseAccept) -> Verification + 'a {
        let (probe, space) = (Probe::new(&self.0, probe), &self.0.space);
        let row = |person: usize| space.layout.row(&cohort[person].profile());
        let mut codes = Codes::default();
        (0..cohort.len()).for_each(|person| codes.push(&Code::new(space, &row(person)), 1.0));
        let nearest = if cohort.is_empty() {
            Vec::new()
        } else {
            codes.nearest(&probe.code(), Neighbours::MEASURED)
        };
        let neighbours = Neighbours::new(space, &probe.row, nearest, |person| Some(row(person)));
        move |rate| {
            let lacks = &|person: usize| cohort[person] == *template;
            probe.verify(
                &Claimed::Enrolled(template),
                &Cohort { codes: &codes, neighbours: &neighbours, lacks },
                rate,
            )
        }
    }

    /// As [`Self::verify`], for a server: the template remembers the sample, so that it can't be
    /// sent again, and learns from it after a clear accept.
    pub fn verify_and_update(
        &self,
        probe: &Profile,
        template: &mut Template,
        cohort: &[Template],
        rate: FalseAccept,
        now_ms: Option<i64>,
    ) -> Verification {
        let decide = self.claim(probe, template, cohort);
        let answer = decide(rate);
        let is_clear = answer.decision == Decision::Accept
            && decide(CLEAR_ACCEPT).decision == Decision::Accept;
        drop(decide);
        if is_clear {
            template.add(probe.clone(), 1, now_ms);
        }
        if answer.reason != Some(Reason::Replayed) {
            template.note(probe, answer.decision == Decision::Accept);
        }
        answer
    }

    /// A person's template with this movement, from so many sessions, added. Movement that it
    /// holds already changes nothing.
    pub fn enrol(
        &self,
        template: Option<&Template>,
        movement: &Profile,
        sessions: u32,
        how: Enrolment,
    ) -> Result<Template, EnrolError> {
        let template = template.filter(|_| !how.replace);
        let least = if template.is_some() { LEAST_PROBE_SECONDS } else { LEAST_ENROLMENT_SECONDS };
        let seconds = if shows_movement(movement) { movement.seconds } else { 0.0 };
        let rejects = |own| {
            let answer = self.verify(movement, own, &[], FalseAccept::default());
            answer.decision == Decision::Reject && answer.reason.is_none()
        };
        match template {
            _ if is_scripted(movement) => Err(EnrolError::Scripted),
            Some(own) if own.holds(movement) => Ok(own.clone()),
            _ if seconds < least => Err(EnrolError::TooLittleMovement {
                seconds_needed: (least - seconds).ceil() as u32,
            }),
            Some(own) if !how.force && rejects(own) => Err(EnrolError::AnotherHand),
            _ => {
                let mut template = template.cloned().unwrap_or_default();
                template.add(movement.clone(), sessions, how.now_ms);
                Ok(template)
            }
        }
    }

    /// A profile's habits beside the people that the model was trained on, the most unusual first.
    pub fn traits(&self, profile: &Profile) -> Vec<Trait> {
        if shows_movement(profile) { self.0.norms.traits(profile) } else { Vec::new() }
    }

    /// A profile's point in the model's space, for use in other tools.
    #[cfg(feature = "lab")]
    pub fn embedding(&self, profile: &Profile) -> Vec<f32> {
        Probe::new(&self.0, profile).code().0.iter().flat_map(|point| point.values()).collect()
    }
}
