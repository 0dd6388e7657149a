//! Everyone whom a matcher can rank: its own people, and a gallery's.

use std::sync::{Arc, OnceLock};

use super::embed::Embedding;
use super::model::Matcher;
use super::policy::Policy;
use super::probe::Probe;
use super::search::Index;
use crate::gallery::{Gallery, Person};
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

/// A matcher with a gallery. What a search needs of a person is worked out once, on first use.
#[derive(Clone)]
pub struct Directory {
    pub(super) matcher: Matcher,
    gallery: Gallery,
    /// The places of the model's people, but for those whose name is enrolled.
    pub(super) fitted: Vec<usize>,
    /// Their set-ups, and then those of the gallery's people. A person's number is their place here.
    setups: Vec<Arc<OnceLock<Vec<Embedding>>>>,
    index: OnceLock<Index>,
}

impl Directory {
    /// Somebody enrolled under the name of one of the model's people replaces them.
    pub fn new(matcher: Matcher, gallery: Gallery) -> Self {
        let names = matcher.people();
        let fitted: Vec<_> =
            (0..names.len()).filter(|&it| gallery.find(&names[it]).is_err()).collect();
        let setups = (0..fitted.len() + gallery.people().len()).map(|_| Arc::default()).collect();
        Self { matcher, gallery, fitted, setups, index: OnceLock::new() }
    }

    /// The same matcher with another gallery. Only the templates that differ are worked on again.
    pub fn with_gallery(&self, gallery: Gallery) -> Self {
        let mut next = Self::new(self.matcher.clone(), gallery);
        for (person, setups) in
            next.gallery.people().iter().zip(&mut next.setups[next.fitted.len()..])
        {
            if let Ok(place) = self.gallery.place(&person.name)
                && (Arc::ptr_eq(&self.gallery.people()[place], person)
                    || self.gallery.people()[place] == *person)
            {
                *setups = self.setups[self.fitted.len() + place].clone();
            }
        }
        next
    }

    /// How many people there are.
    pub(super) fn count(&self) -> usize {
        self.setups.len()
    }

    pub(super) fn setups(&self, person: usize) -> &[Embedding] {
        self.setups[person].get_or_init(|| match self.enrolled(person) {
            Some(it) => self.matcher.setups(&it.template()).1,
            None => vec![self.matcher.contents.person(self.fitted[person])],
        })
    }

    /// Of the people from this number on, about `count` who are most like the probe, in their order.
    pub(super) fn shortlist(&self, probe: &Embedding, first: usize, count: usize) -> Vec<usize> {
        if self.count() - first <= count {
            return (first..self.count()).collect();
        }
        let index = self.index.get_or_init(|| {
            let mut index = Index::default();
            for person in 0..self.count() {
                self.setups(person).iter().for_each(|setup| index.push(person, setup));
            }
            index
        });
        index.nearest(probe, first, count)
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
        self.enrolled(person)
            .map_or_else(|| &self.matcher.people()[self.fitted[person]], |it| &it.name)
    }

    pub(super) fn enrolled(&self, person: usize) -> Option<&Person> {
        Some(&self.gallery.people()[person.checked_sub(self.fitted.len())?])
    }

    pub(super) fn may_name_fitted(&self, among: Among) -> bool {
        among == Among::All || !self.matcher.is_reference()
    }

    fn find(&self, name: &str, among: Among) -> Result<usize, UnknownPerson> {
        let (name, names) = (composed(name), self.matcher.people());
        let is_named = |&it: &usize| self.may_name_fitted(among) && composed(&names[it]) == name;
        let enrolled = self.gallery.place(&name).ok().map(|place| self.fitted.len() + place);
        enrolled.or_else(|| self.fitted.iter().position(is_named)).ok_or(UnknownPerson(name))
    }

    pub(super) fn decide(&self, probe: &Probe, person: usize, policy: Policy) -> Verification {
        let answer = self.matcher.decide(probe, self.setups(person), policy);
        // Looking for a replay costs many scores, and matters only where one could be accepted.
        match self.enrolled(person).filter(|_| answer.threshold <= Some(answer.score)) {
            Some(it) => probe.unless_replayed(answer, &it.template()),
            None => answer,
        }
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
        names.iter().map(|name| self.verify_probe(&probe, name, policy)).collect()
    }

    pub(crate) fn verify_probe(
        &self,
        probe: &Probe,
        name: &str,
        policy: Policy,
    ) -> Option<Verification> {
        Some(self.decide(probe, self.find(name, Among::All).ok()?, policy))
    }
}
