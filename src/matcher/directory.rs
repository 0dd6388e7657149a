//! Everyone whom a matcher can rank: its own people, and a gallery's.

use super::claim::{Claimed, Cohort, Probe};
use super::codes::{Code, Codes};
use super::cohort::Neighbours;
use super::judge::FalseAccept;
use super::model::{CLEAR_ACCEPT, Matcher};
use super::norms::rarity;
use super::space::Views;
use crate::gallery::{Gallery, Template, composed};
use crate::observe::{is_scripted, shows_movement};
use crate::profile::Profile;
use crate::select::best;
use crate::verdict::{Candidate, Decision, Exposure, Reason, UnknownPerson, Verdict, Verification};

/// Among more people than this, only so many of the nearest are measured in every view.
const SHORTLIST: usize = 256;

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
    matcher: Matcher,
    gallery: Gallery,
    /// The places of the model's people, but for those whose name is enrolled.
    fitted: Vec<usize>,
    /// Their codes, and the gallery's. Each side is its own people's cohort.
    codes: [Codes; 2],
}

/// Whether a person is enrolled, and their place on that side.
type Place = (bool, usize);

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
        Self { matcher, gallery, fitted, codes }
    }

    /// The matcher.
    pub fn matcher(&self) -> &Matcher {
        &self.matcher
    }

    /// The gallery.
    pub fn gallery(&self) -> &Gallery {
        &self.gallery
    }

    fn places(&self) -> impl Iterator<Item = Place> {
        [false, true]
            .into_iter()
            .flat_map(|enrolled| (0..self.codes(enrolled).len()).map(move |at| (enrolled, at)))
    }

    fn codes(&self, enrolled: bool) -> &Codes {
        &self.codes[usize::from(enrolled)]
    }

    fn name(&self, (enrolled, at): Place) -> &str {
        if enrolled {
            &self.gallery.people()[at].name
        } else {
            &self.matcher.people()[self.fitted[at]]
        }
    }

    fn may_name_fitted(&self, among: Among) -> bool {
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

    fn measure(&self, code: &Code, places: &[Place]) -> Vec<Views> {
        let rulers = [self.codes[0].ruler(code), self.codes[1].ruler(code)];
        places.iter().map(|&(enrolled, at)| rulers[usize::from(enrolled)](at)).collect()
    }

    /// The probability of each of [`Self::people`], once there is enough movement.
    pub fn probabilities(&self, probe: &Profile) -> Option<Vec<f32>> {
        let code = shows_movement(probe).then(|| Probe::new(&self.matcher.0, probe).code())?;
        let places: Vec<Place> = self.places().collect();
        let (shares, known) = self.weigh(&places, &self.measure(&code, &places), probe.seconds);
        Some(shares.iter().map(|share| share * known).collect())
    }

    /// Each person's probability if it is one of them, and the chance that it is.
    fn weigh(&self, places: &[Place], distances: &[Views], seconds: f32) -> (Vec<f32>, f32) {
        let evidence = &self.matcher.0.evidence;
        let shares = evidence.probabilities(distances, seconds);
        let side = best(&shares, 1).first().map(|&first| places[first].0);
        let peers = places.iter().zip(distances).filter(|(place, _)| Some(place.0) == side);
        (shares, evidence.known_share(&peers.map(|it| *it.1).collect::<Vec<_>>(), seconds))
    }

    /// Ranks the `top` likeliest people, and names one if a claim to be them would be accepted.
    pub fn identify(&self, profile: &Profile, top: usize, among: Among) -> Verdict {
        let (evidence, seconds) = (&self.matcher.0.evidence, profile.seconds);
        if !shows_movement(profile) {
            return Verdict::new(Vec::new(), Err(Reason::TooLittleMovement), seconds);
        }
        let probe = Probe::new(&self.matcher.0, profile);
        let (code, mut places) = (probe.code(), Vec::new());
        for enrolled in [false, true] {
            let (codes, count) = (self.codes(enrolled), SHORTLIST.max(top));
            let near = if codes.len() > count {
                codes.nearest(&code, count)
            } else {
                (0..codes.len()).collect()
            };
            places.extend(near.into_iter().map(|at| (enrolled, at)));
        }
        let distances = self.measure(&code, &places);
        let (shares, known) = self.weigh(&places, &distances, seconds);
        let mut named = Err(if is_scripted(profile) { Reason::Scripted } else { Reason::Stranger });
        // The enrolled come first: one of the model's people may be the same person.
        for enrolled in [true, false] {
            let side: Vec<usize> =
                (0..places.len()).filter(|&it| places[it].0 == enrolled).collect();
            let nearness: Vec<f32> =
                side.iter().map(|&it| evidence.nearness(distances[it], seconds)).collect();
            if let [first] = best(&nearness, 1)[..]
                && named == Err(Reason::Stranger)
                && (enrolled || self.may_name_fitted(among))
            {
                let near: Vec<usize> = side.iter().map(|&it| places[it].1).collect();
                named = self.try_naming(&probe, &code, places[side[first]], &near);
            }
        }
        // The forest knows better whether this is a stranger.
        let known = if named.is_ok() { 1.0 } else { known };
        let candidate = |found: usize| {
            let [hand, computer] = evidence.ratios(distances[found], seconds).map(Some);
            let (user, enrolled) = (self.name(places[found]).into(), places[found].0);
            Candidate { user, probability: shares[found] * known, enrolled, hand, computer }
        };
        let mut verdict = Verdict::new(
            best(&shares, top.max(1)).into_iter().map(candidate).collect(),
            named,
            seconds,
        );
        verdict.candidates.truncate(top);
        verdict
    }

    /// More people give a stranger more chances, though fewer than their number, since the cohort
    /// grows with them.
    fn try_naming(
        &self,
        probe: &Probe,
        code: &Code,
        place: Place,
        near: &[usize],
    ) -> Result<String, Reason> {
        let chances = libm::powf(self.codes(place.0).len() as f32, crate::tune("np", 0.5));
        let rate = FalseAccept(crate::tune("nr", 0.01) / chances);
        let answer = self.decide(
            probe,
            &self.neighbours(probe, code, place.0, Some(near)),
            place,
            None,
            rate,
        );
        match (answer.decision, answer.reason) {
            (Decision::Accept, _) => Ok(self.name(place).into()),
            (_, None | Some(Reason::Inconclusive)) => Err(Reason::Stranger),
            (_, Some(reason)) => Err(reason),
        }
    }

    fn neighbours(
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
            Some(near) => {
                self.codes(enrolled).nearest_of(near.iter().copied(), code, Neighbours::MEASURED)
            }
            None => self.codes(enrolled).nearest(code, Neighbours::MEASURED),
        };
        Neighbours::new(&model.space, &probe.row, nearest, row)
    }

    fn decide(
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
        let mut template =
            self.gallery.get(name).ok_or_else(|| UnknownPerson(name.into()))?.clone();
        let answer = self.verify(profile, name, CLEAR_ACCEPT, Among::Enrolled)?;
        template.add(profile.clone(), 1, now_ms);
        Ok(Some(template).filter(|_| answer.decision == Decision::Accept))
    }

    /// Counts the model's people for whom the evidence, on balance, says "the same person".
    pub fn exposure(&self, profile: &Profile) -> Option<Exposure> {
        let (model, people) = (&self.matcher.0, self.fitted.len());
        let code =
            (shows_movement(profile) && people > 0).then(|| Probe::new(model, profile).code())?;
        let ruler = self.codes[0].ruler(&code);
        let ratios: Vec<_> =
            (0..people).map(|it| model.evidence.ratios(ruler(it), profile.seconds)).collect();
        let among = |hand: f32, computer: f32| {
            rarity(ratios.iter().filter(|it| hand * it[0] + computer * it[1] > 0.0).count(), people)
        };
        Some(Exposure {
            people,
            overall: among(1.0, 1.0),
            hand: among(1.0, 0.0),
            computer: among(0.0, 1.0),
        })
    }
}
