//! One session's movement, set against a model and a gallery.

use super::file::{self, FileError, FileKind};
use super::full::{Match, Roster, best};
use super::paper::Votes;
use super::{
    Candidate, Exposure, Gallery, Method, Model, Profile, Reason, Trait, Verdict, Verification,
};
use crate::event::Event;
use crate::features::{FeatureSet, full, paper};

/// Seconds of activity that make a good enrolment.
pub const RECOMMENDED_ENROLMENT_SECONDS: f32 = 60.0;

/// Which movement a verdict rests on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Span {
    /// All of it.
    #[default]
    Session,
    /// The last half minute of activity, so that a change of person shows.
    Recent,
}

/// Neither the model nor the gallery has the person.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("nobody is enrolled as \"{0}\"")]
pub struct UnknownPerson(pub String);

/// Takes events one at a time, and gives a verdict at any moment. Pushing an event never
/// allocates.
#[derive(Clone)]
pub struct Recogniser {
    model: Model,
    /// The model's people, then the gallery's. One enrolled under a model's name replaces them.
    names: Vec<String>,
    roster: Roster,
    events: u64,
    paper: paper::Extractor,
    full: full::Extractor,
    votes: Option<Votes>,
}

impl Recogniser {
    /// A recogniser with nobody enrolled, before any event.
    pub fn new(model: Model) -> Self {
        let (names, roster, events, paper, full, votes) = Default::default();
        let mut recogniser = Self { model, names, roster, events, paper, full, votes };
        recogniser.set_gallery(&Gallery::default());
        recogniser.reset();
        recogniser
    }

    /// The model.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Replaces the enrolled people. A model of the paper's features can't rank them.
    pub fn set_gallery(&mut self, gallery: &Gallery) {
        self.names = self.model.people().to_vec();
        let Method::Full(model) = &self.model.0.method else { return };
        let stays = |person: usize| gallery.find(&self.model.people()[person]).is_err();
        self.roster = model.roster.filtered(stays);
        self.names.retain(|name| gallery.find(name).is_err());
        for person in gallery.people() {
            self.roster.push_enrolled(model.signature(person.profile()));
            self.names.push(person.name.clone());
        }
    }

    /// Forgets the movement so far.
    pub fn reset(&mut self) {
        (self.events, self.paper, self.full) = Default::default();
        self.votes = match &self.model.0.method {
            Method::Paper(forest) => Some(Votes::new(forest)),
            Method::Full(_) => None,
        };
    }

    /// The session's sums, with no trace, for [`Self::resume`] on another page.
    pub fn suspend(&self) -> Vec<u8> {
        file::seal(FileKind::Session, FeatureSet::Full, &self.full.snapshot())
    }

    /// Replaces the session with a suspended one; events may then come on any clock. The paper's
    /// features, which depend on position, start afresh.
    pub fn resume(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        let (_, snapshot) = file::open(FileKind::Session, bytes)?;
        let resumed = full::Extractor::from_snapshot(snapshot);
        let resumed = resumed.ok_or(FileError::Malformed(FileKind::Session))?;
        self.reset();
        self.full = resumed;
        Ok(())
    }

    /// Takes the next event.
    #[inline]
    pub fn push(&mut self, event: Event) {
        self.events += 1;
        self.paper.push(&event);
        self.full.push(&event);
        if let (Some(votes), Method::Paper(forest)) = (&mut self.votes, &self.model.0.method) {
            votes.push(forest, &event);
        }
    }

    /// Starts a new session with these events.
    pub fn replay(&mut self, events: &[Event]) -> &Self {
        self.reset();
        events.iter().for_each(|event| self.push(*event));
        self
    }

    /// How many events it has taken.
    pub fn events(&self) -> u64 {
        self.events
    }

    /// Seconds of activity so far; a pause counts for half a second at most.
    pub fn seconds(&self) -> f32 {
        self.full.seconds()
    }

    /// The share of [`RECOMMENDED_ENROLMENT_SECONDS`] that there has been, up to 1.
    pub fn enrolment_progress(&self) -> f32 {
        (self.seconds() / RECOMMENDED_ENROLMENT_SECONDS).min(1.0)
    }

    /// The session's features, as [`crate::features::extract`] gives them.
    pub fn features(&self, set: FeatureSet) -> Vec<f64> {
        match set {
            FeatureSet::Paper => self.paper.values().into(),
            FeatureSet::Full => self.profile().values(),
        }
    }

    /// The session's feature sums, for enrolment.
    pub fn profile(&self) -> Profile {
        self.full.profile()
    }

    fn profile_of(&self, span: Span) -> Profile {
        match span {
            Span::Session => self.full.profile(),
            Span::Recent => self.full.recent_profile(),
        }
    }

    fn paper_probabilities(&self, span: Span) -> Vec<f32> {
        match (&self.votes, &self.model.0.method) {
            (Some(votes), Method::Paper(forest)) => votes.probabilities(forest, span),
            _ => Vec::new(),
        }
    }

    /// Everyone who can be ranked: the model's people, then the enrolled.
    pub fn people(&self) -> &[String] {
        &self.names
    }

    /// The probability of each of [`Self::people`], once there is enough movement.
    pub fn probabilities(&self, span: Span) -> Option<Vec<f32>> {
        let profile = self.profile_of(span);
        profile.shows_enough().then(|| match &self.model.0.method {
            Method::Full(model) => model.probabilities(&self.roster, &profile),
            Method::Paper(_) => self.paper_probabilities(span),
        })
    }

    /// Ranks the `top` likeliest people, and names the first if the evidence allows.
    pub fn identify(&self, span: Span, top: usize) -> Verdict {
        let profile = self.profile_of(span);
        let (matches, reason) = match &self.model.0.method {
            _ if !profile.shows_enough() => (Vec::new(), Some(Reason::TooLittleMovement)),
            Method::Full(model) => model.identify(&self.roster, &profile, top.max(1)),
            Method::Paper(_) => {
                let probabilities = self.paper_probabilities(span);
                let rank =
                    |person| Match { person, probability: probabilities[person], parts: None };
                (best(&probabilities, top.max(1)).into_iter().map(rank).collect(), None)
            }
        };
        let candidate = |found: &Match| Candidate {
            user: self.names[found.person].clone(),
            probability: found.probability,
            enrolled: self.roster.is_enrolled(found.person),
            hand: found.parts.map(|parts| parts.hand),
            computer: found.parts.map(|parts| parts.computer),
        };
        let first = matches.first().map(candidate);
        Verdict {
            reason,
            seconds: profile.seconds(),
            candidates: matches.iter().take(top).map(candidate).collect(),
            hand: first.as_ref().and_then(|first| first.hand),
            computer: first.as_ref().and_then(|first| first.computer),
            decision: first.filter(|_| reason.is_none()).map(|first| first.user),
        }
    }

    /// Decides whether the movement is from the person called `name`.
    pub fn verify(&self, name: &str, span: Span) -> Result<Verification, UnknownPerson> {
        let person = self.names.iter().position(|known| known == name);
        let profile = self.profile_of(span);
        let undecided = |reason, score| Verification::undecided(reason, score, profile.seconds());
        Ok(match (&self.model.0.method, person) {
            (_, None) => return Err(UnknownPerson(name.into())),
            _ if !profile.shows_enough() => undecided(Reason::TooLittleMovement, 0.0),
            (Method::Full(model), Some(person)) => model.verify(&self.roster, &profile, person),
            (Method::Paper(_), Some(person)) => {
                undecided(Reason::UnsupportedModel, self.paper_probabilities(span)[person])
            }
        })
    }

    /// The session's habits beside the model's people, the most unusual first.
    pub fn traits(&self) -> Vec<Trait> {
        match (&self.model.0.method, self.profile()) {
            (Method::Full(model), profile) if profile.shows_enough() => {
                model.norms.traits(&profile)
            }
            _ => Vec::new(),
        }
    }

    /// How rare the session's movement is among the model's people, once there is enough of it.
    pub fn exposure(&self) -> Option<Exposure> {
        match (&self.model.0.method, self.profile()) {
            (Method::Full(model), profile) if profile.shows_enough() => {
                Some(model.exposure(&profile))
            }
            _ => None,
        }
    }
}
