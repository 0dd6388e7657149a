//! Everyone whom a matcher can rank: its own people, and a gallery's.

use super::claim::{Claimed, Cohort, Probe};
use super::codes::{Code, Codes};
use super::cohort::Neighbours;
use super::judge::FalseAccept;
use super::model::{CLEAR_ACCEPT, Matcher};
use crate::gallery::{Gallery, Template, composed};
use crate::profile::Profile;
use crate::verdict::{Decision, UnknownPerson, Verification};

/// Who may be named or verified.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Among {
    /// The enrolled, and the model's people unless they are only a reference population.
    #[default]
    Enrolled,
    /// A reference population too.
    All,
}

/// A matcher with a gallery, made ready for searching. It changes with neither.
#[derive(Clone)]
pub struct Directory {
    pub(super) matcher: Matcher,
    gallery: Gallery,
    /// The places of the model's people, but for those whose name is enrolled.
    fitted: Vec<usize>,
    /// Their codes, and the gallery's. Each side is its own people's cohort.
    pub(super) codes: Box<[Codes; 2]>,
}

/// Whether a person is enrolled, and their place on that side.
pub(super) type Place = (bool, usize);

impl Directory {
    /// Somebody enrolled under the name of one of the model's people replaces them.
    pub fn new(matcher: Matcher, gallery: Gallery) -> Self {
        let (model, mut codes) = (&matcher.0, [Codes::default(), Codes::default()]);
        let stays = |person: &usize| gallery.get(&model.names[*person]).is_none();
        let fitted: Vec<usize> = (0..model.names.len()).filter(stays).collect();
        for &person in &fitted {
            codes[0].push(&model.people[person].code(&model.space), model.people_scale);
        }
        for person in gallery.people() {
            let row = model.space.layout.row(&person.template.profile());
            codes[1].push(&Code::new(&model.space, &row), 1.0);
        }
        Self { matcher, gallery, fitted, codes: codes.into() }
    }

    /// The matcher.
    pub fn matcher(&self) -> &Matcher {
        &self.matcher
    }

    /// The gallery.
    pub fn gallery(&self) -> &Gallery {
        &self.gallery
    }

    pub(super) fn places(&self) -> impl Iterator<Item = Place> {
        [false, true]
            .into_iter()
            .flat_map(|enrolled| (0..self.codes(enrolled).len()).map(move |at| (enrolled, at)))
    }

    pub(super) fn codes(&self, enrolled: bool) -> &Codes {
        &self.codes[usize::from(enrolled)]
    }

    pub(super) fn name(&self, (enrolled, at): Place) -> &str {
        if enrolled {
            &self.gallery.people()[at].name
        } else {
            &self.matcher.people()[self.fitted[at]]
        }
    }

    pub(super) fn may_name_fitted(&self, among: Among) -> bool {
        among == Among::All || !self.matcher.is_reference()
    }

    fn find(&self, name: &str, among: Among) -> Result<Place, UnknownPerson> {
        let (name, names) = (composed(name), self.matcher.people());
        let fitted =
            || self.fitted.iter().position(|&it| self.may_name_fitted(among) && names[it] == name);
        let enrolled = self.gallery.find(&name).ok().map(|at| (true, at));
        enrolled.or_else(|| Some((false, fitted()?))).ok_or(UnknownPerson(name))
    }

    /// Everyone's name: the model's people, then the enrolled.
    pub fn people(&self) -> Vec<String> {
        self.places().map(|place| self.name(place).into()).collect()
    }

    pub(super) fn neighbours(
        &self,
        probe: &Probe,
        code: &Code,
        enrolled: bool,
        near: Option<&[usize]>,
    ) -> Neighbours {
        let model = probe.model;
        let row = |at: usize| match enrolled {
            true => Some(model.space.layout.row(&self.gallery.people()[at].template.profile())),
            false => model.people[self.fitted[at]].row(&model.space),
        };
        let nearest = match near {
            _ if self.codes(enrolled).len() < 2 => Vec::new(),
            Some(near) => {
                self.codes(enrolled).nearest_of(near.iter().copied(), code, Neighbours::MEASURED)
            }
            None => self.codes(enrolled).nearest(code, Neighbours::MEASURED),
        };
        Neighbours::new(&model.space, &probe.row, nearest, row)
    }

    pub(super) fn decide(
        &self,
        probe: &Probe,
        neighbours: &Neighbours,
        (enrolled, at): Place,
        absent: Option<Place>,
        rate: FalseAccept,
    ) -> Verification {
        let claimed = match enrolled {
            true => Claimed::Enrolled(&self.gallery.people()[at].template),
            false => Claimed::Fitted(self.fitted[at]),
        };
        let lacks = &|person| person == at || absent == Some((enrolled, person));
        probe.verify(&claimed, &Cohort { codes: self.codes(enrolled), neighbours, lacks }, rate)
    }

    /// Decides whether a probe is from the person called `name`.
    pub fn verify(
        &self,
        profile: &Profile,
        name: &str,
        rate: FalseAccept,
        among: Among,
    ) -> Result<Verification, UnknownPerson> {
        let (place, probe) = (self.find(name, among)?, Probe::new(&self.matcher.0, profile));
        let neighbours = self.neighbours(&probe, &probe.code(), place.0, None);
        Ok(self.decide(&probe, &neighbours, place, None, rate))
    }

    /// As [`Self::verify`] for each name, to measure impostors. The probe's `author` is left out of
    /// the cohort, as a real impostor would be.
    #[cfg(feature = "lab")]
    pub fn verify_each(
        &self,
        profile: &Profile,
        author: &str,
        names: &[&str],
        rate: FalseAccept,
    ) -> Vec<Option<Verification>> {
        let (probe, author) =
            (Probe::new(&self.matcher.0, profile), self.find(author, Among::All).ok());
        let (code, mut neighbours) = (probe.code(), [None, None]);
        let verify = |name: &&str| {
            let place = self.find(name, Among::All).ok()?;
            let neighbours = neighbours[usize::from(place.0)]
                .get_or_insert_with(|| self.neighbours(&probe, &code, place.0, None));
            Some(self.decide(&probe, neighbours, place, author, rate))
        };
        names.iter().map(verify).collect()
    }

    /// An enrolled person's template with the probe added, if that is clearly theirs.
    pub fn updated(
        &self,
        profile: &Profile,
        name: &str,
        now_ms: Option<i64>,
    ) -> Result<Option<Template>, UnknownPerson> {
        let template = self.gallery.get(name).ok_or_else(|| UnknownPerson(name.into()))?;
        let answer = self.verify(profile, name, CLEAR_ACCEPT, Among::Enrolled)?;
        Ok((answer.decision == Decision::Accept).then(|| {
            let mut template = template.clone();
            template.add(profile.clone(), 1, now_ms);
            template
        }))
    }
}
