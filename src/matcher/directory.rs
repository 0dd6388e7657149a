//! Everyone whom a matcher can rank: its own people, and a gallery's.

use std::sync::Arc;

use super::decide::Probe;
use super::embed::Embedding;
use super::model::Matcher;
use super::policy::Policy;
use super::search::Index;
use crate::gallery::{Gallery, Template};
use crate::profile::Sample;
use crate::unicode::composed;
use crate::verdict::{UnknownPerson, Verification};

/// Who may be named or verified.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Among {
    /// The enrolled, and the model's people unless they are only a reference population.
    #[default]
    Enrolled,
    /// A reference population too.
    All,
}

/// A matcher with a gallery, made ready for searching.
#[derive(Clone)]
pub struct Directory {
    pub(super) matcher: Matcher,
    gallery: Gallery,
    /// The places of the model's people, but for those whose name is enrolled.
    pub(super) fitted: Vec<usize>,
    /// Their set-ups, and then those of the gallery's people. A person's number is their place here.
    pub(super) setups: Vec<Arc<Vec<Embedding>>>,
    pub(super) index: Index,
}

impl Directory {
    /// Somebody enrolled under the name of one of the model's people replaces them.
    pub fn new(matcher: Matcher, gallery: Gallery) -> Self {
        let empty = Self {
            matcher,
            gallery: Gallery::default(),
            fitted: Vec::new(),
            setups: Vec::new(),
            index: Index::default(),
        };
        empty.with_gallery(gallery)
    }

    /// The same matcher with another gallery. Only the templates that differ are worked on.
    pub fn with_gallery(&self, gallery: Gallery) -> Self {
        let (matcher, model) = (self.matcher.clone(), &self.matcher.contents);
        let stays = |person: &usize| gallery.get(&model.names[*person]).is_none();
        let fitted: Vec<usize> = (0..model.names.len()).filter(stays).collect();
        let mut setups: Vec<Arc<Vec<_>>> =
            fitted.iter().map(|&it| vec![model.person(it)].into()).collect();
        for person in gallery.people() {
            setups.push(match self.gallery.find(&person.name) {
                Ok(place) if self.gallery.people()[place] == *person => {
                    self.setups[self.fitted.len() + place].clone()
                }
                _ => matcher.setups(&person.template).1.into(),
            });
        }
        let mut index = Index::default();
        for (person, own) in setups.iter().enumerate() {
            own.iter().for_each(|setup| index.push(person, setup));
        }
        Self { matcher, gallery, fitted, setups, index }
    }

    /// The matcher.
    pub fn matcher(&self) -> &Matcher {
        &self.matcher
    }

    /// The gallery.
    pub fn gallery(&self) -> &Gallery {
        &self.gallery
    }

    /// Everyone's name: the model's people, then the enrolled.
    pub fn people(&self) -> Vec<String> {
        (0..self.setups.len()).map(|person| self.name(person).into()).collect()
    }

    pub(super) fn name(&self, person: usize) -> &str {
        match person.checked_sub(self.fitted.len()) {
            Some(place) => &self.gallery.people()[place].name,
            None => &self.matcher.people()[self.fitted[person]],
        }
    }

    pub(super) fn template(&self, person: usize) -> Option<&Template> {
        Some(&self.gallery.people()[person.checked_sub(self.fitted.len())?].template)
    }

    pub(super) fn may_name_fitted(&self, among: Among) -> bool {
        among == Among::All || !self.matcher.is_reference()
    }

    fn find(&self, name: &str, among: Among) -> Result<usize, UnknownPerson> {
        let (name, names) = (composed(name), self.matcher.people());
        let is_named = |&it: &usize| self.may_name_fitted(among) && composed(&names[it]) == name;
        let enrolled = self.gallery.find(&name).ok().map(|place| self.fitted.len() + place);
        enrolled.or_else(|| self.fitted.iter().position(is_named)).ok_or(UnknownPerson(name))
    }

    pub(super) fn decide(&self, probe: &Probe, person: usize, policy: Policy) -> Verification {
        self.matcher.decide(probe, &self.setups[person], self.template(person), policy)
    }

    /// Decides whether a sample is from the person called `name`.
    pub fn verify(
        &self,
        sample: &Sample,
        name: &str,
        policy: Policy,
        among: Among,
    ) -> Result<Verification, UnknownPerson> {
        Ok(self.decide(&self.matcher.probe(sample), self.find(name, among)?, policy))
    }

    /// As [`Self::verify`] for each name, of anybody known; `None` for somebody unknown.
    pub fn verify_each(
        &self,
        sample: &Sample,
        names: &[&str],
        policy: Policy,
    ) -> Vec<Option<Verification>> {
        let probe = self.matcher.probe(sample);
        let verify =
            |name: &&str| Some(self.decide(&probe, self.find(name, Among::All).ok()?, policy));
        names.iter().map(verify).collect()
    }
}
