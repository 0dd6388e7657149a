//! Who is it? Everyone in a directory is ranked, and the first may be named.

use std::ops::Range;

use super::claim::Probe;
use super::codes::Code;
use super::directory::{Among, Directory, Place};
use super::evidence::shares;
use super::judge::{FalseAccept, LEAST_PROBE_SECONDS};
use super::norms::rarity;
use super::space::Views;
use crate::observe::{is_scripted, shows_movement};
use crate::profile::Profile;
use crate::select::best;
use crate::verdict::{Candidate, Decision, Exposure, Reason, Verdict};

/// Among more people than this, only so many of the nearest are measured in every view.
const SHORTLIST: usize = 256;

/// Every further person is a further chance for a stranger. So a name needs a surplus of score, over
/// the threshold and over the runner-up together: this much times the logarithm of the people.
const SURPLUS: f32 = 1.9;

/// The most surplus that is asked for, since a larger cohort lowers scores by itself.
const MOST_SURPLUS: f32 = 5.7;

/// The most that a lead over the runner-up counts.
const MOST_LEAD: f32 = 6.0;

/// Where the enrolled, or the model's people, lie among places. The model's come first.
fn side(places: &[Place], enrolled: bool) -> Range<usize> {
    let fitted = places.partition_point(|place| !place.0);
    if enrolled { fitted..places.len() } else { 0..fitted }
}

impl Directory {
    fn measure(&self, code: &Code, places: &[Place]) -> Vec<Views> {
        let rulers = [self.codes[0].ruler(code), self.codes[1].ruler(code)];
        places.iter().map(|&(enrolled, at)| rulers[usize::from(enrolled)](at)).collect()
    }

    /// The probability of each of [`Self::people`], once there is enough movement.
    pub fn probabilities(&self, probe: &Profile) -> Option<Vec<f32>> {
        let code = shows_movement(probe).then(|| Probe::new(&self.matcher.0, probe).code())?;
        let places: Vec<Place> = self.places().collect();
        let (nearness, known) = self.weigh(&places, &self.measure(&code, &places), probe.seconds);
        Some(shares(&nearness).iter().map(|share| share * known).collect())
    }

    /// Each person's nearness, and the chance that it is one of them.
    fn weigh(&self, places: &[Place], distances: &[Views], seconds: f32) -> (Vec<f32>, f32) {
        let evidence = &self.matcher.0.evidence;
        let nearness: Vec<f32> =
            distances.iter().map(|it| evidence.nearness(*it, seconds)).collect();
        let peers = side(places, best(&nearness, 1).first().is_some_and(|&first| places[first].0));
        let known = evidence.known_share(&distances[peers.clone()], &nearness[peers], seconds);
        (nearness, known)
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
        // Unlike probabilities, nearness keeps the order of people who are very far.
        let (nearness, known) = self.weigh(&places, &distances, seconds);
        let shares = shares(&nearness);
        let mut named = Err(if is_scripted(profile) { Reason::Scripted } else { Reason::Stranger });
        // The enrolled come first: one of the model's people may be the same person.
        for enrolled in [true, false] {
            let side = side(&places, enrolled);
            if !side.is_empty()
                && named == Err(Reason::Stranger)
                && (enrolled || self.may_name_fitted(among))
            {
                let (nearness, places) = (&nearness[side.clone()], &places[side]);
                let leaders: Vec<Place> = best(nearness, 2).iter().map(|&it| places[it]).collect();
                let near: Vec<usize> = places.iter().map(|place| place.1).collect();
                named = self.try_naming(&probe, &code, &leaders, &near);
            }
        }
        if named == Err(Reason::Stranger) && seconds < LEAST_PROBE_SECONDS {
            named = Err(Reason::TooLittleMovement);
        }
        // The forest knows better whether this is a stranger.
        let known = if named.is_ok() { 1.0 } else { known };
        let candidate = |found: usize| {
            let [hand, computer] = evidence.ratios(distances[found], seconds).map(Some);
            let (user, enrolled) = (self.name(places[found]).into(), places[found].0);
            Candidate { user, probability: shares[found] * known, enrolled, hand, computer }
        };
        let mut verdict = Verdict::new(
            best(&nearness, top.max(1)).into_iter().map(candidate).collect(),
            named,
            seconds,
        );
        verdict.candidates.truncate(top);
        verdict
    }

    /// `near` are the places of one side's nearest people, and `leaders` the best one or two.
    fn try_naming(
        &self,
        probe: &Probe,
        code: &Code,
        leaders: &[Place],
        near: &[usize],
    ) -> Result<String, Reason> {
        let (first, rate) = (leaders[0], FalseAccept::default());
        let neighbours = self.neighbours(probe, code, first.0, Some(near));
        let answer = self.decide(probe, &neighbours, first, None, rate);
        let stands_out = |&second: &Place| {
            // Without the first, who would count against the runner-up a second time.
            let runner_up = self.decide(probe, &neighbours, second, Some(first), rate);
            let lead = answer.score - runner_up.score;
            let surplus = answer.score - answer.threshold.unwrap_or(0.0) + lead.min(MOST_LEAD);
            surplus >= (SURPLUS * libm::logf(self.codes(first.0).len() as f32)).min(MOST_SURPLUS)
        };
        match (answer.decision, answer.reason) {
            (Decision::Accept, _) if leaders[1..].iter().all(stands_out) => {
                Ok(self.name(first).into())
            }
            (_, None | Some(Reason::Inconclusive)) => Err(Reason::Stranger),
            (_, Some(reason)) => Err(reason),
        }
    }

    /// Counts the model's people for whom the evidence, on balance, says "the same person".
    pub fn exposure(&self, profile: &Profile) -> Option<Exposure> {
        let (model, people) = (&self.matcher.0, self.codes[0].len());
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
