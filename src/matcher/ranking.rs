//! Who is it? Everyone in a directory is ranked, and the first may be named.

use super::decide::{LEAST_PROBE_SECONDS, prominence};
use super::directory::{Among, Directory};
use super::embed::Embedding;
use super::evidence::place;
use super::limits::Odds;
use super::norms::rarity;
use super::policy::Against;
use super::probe::Probe;
use super::score::Question;
use crate::observe::shows_movement;
use crate::profile::{Profile, Sample};
use crate::select::best;
use crate::verdict::{Candidate, Decision, Exposure, Reason, Verdict};

/// Among more people than this, only so many of the nearest are scored.
const SHORTLIST: usize = 256;

/// How much the odds count beside a plain distance, for each second of the probe. Distance copes
/// better with a short one's noise, and the odds with another frame rate.
const ODDS_WEIGHT: f32 = 0.003;

/// A person's number, and the logarithm of the odds that it is them and not a stranger.
type Ranked = (usize, f32);

/// The people in the running, best first, and the name or why there is none.
struct Ranking {
    people: Vec<Ranked>,
    named: Result<usize, Reason>,
}

impl Ranking {
    fn probabilities(&self) -> impl Iterator<Item = (usize, f32)> {
        let highest = self.people.first().map_or(0.0, |first| first.1.max(0.0));
        let odds = move |log_odds: f32| libm::expf(log_odds - highest).max(0.0);
        let total = self.people.iter().map(|it| odds(it.1)).sum::<f32>() + odds(0.0);
        self.people.iter().map(move |&(person, log_odds)| (person, odds(log_odds) / total))
    }
}

impl Directory {
    fn rank(&self, probe: &Probe, least: usize, among: Among) -> Ranking {
        let (whole, count) = (&probe.whole, SHORTLIST.max(least));
        let shortlist = self.shortlist(whole, 0, count);
        let model = &self.matcher.contents;
        let Odds { sharpness, even } = model.limits.odds;
        let log_odds = |&person: &usize| {
            let nearest = model.nearest(whole, self.setups(person), Question::Rank);
            nearest
                .map(|it| sharpness * (it.1 - even))
                .filter(|it| it.is_finite())
                .unwrap_or(f32::MIN)
        };
        let odds: Vec<f32> = shortlist.iter().map(log_odds).collect();
        let mut people: Vec<Ranked> =
            best(&odds, count).iter().map(|&it| (shortlist[it], odds[it])).collect();
        self.order_fitted(whole, &mut people);

        let is_enrolled = |it: &&Ranked| it.0 >= self.fitted.len();
        let enrolled = people.iter().filter(is_enrolled);
        let mut named = self.name_first(probe, enrolled, self.gallery().people().len());
        if let Ok(person) = named {
            // One of the model's people who is nearer still is taken to be the same person.
            people.drain(..people.iter().position(|it| it.0 == person).unwrap_or(0));
        } else if named == Err(Reason::Stranger)
            && self.may_name_fitted(among)
            && people.first().is_some_and(|first| !is_enrolled(&first))
        {
            named = self.name_first(probe, people.iter(), self.count());
        }
        match probe.flaw {
            Some((_, reason)) => named = Err(reason),
            None if named == Err(Reason::Stranger) && whole.seconds < LEAST_PROBE_SECONDS => {
                named = Err(Reason::TooLittleMovement);
            }
            None => {}
        }
        Ranking { people, named }
    }

    /// Among the people whom a space was fitted on, plain distance in it tells best who is nearest.
    /// So they take their places in that order, and each place keeps its odds.
    fn order_fitted(&self, probe: &Embedding, people: &mut [Ranked]) -> Option<()> {
        let is_fitted = |it: &Ranked| it.0 < self.fitted.len();
        let fitted: Vec<Ranked> = people.iter().copied().filter(is_fitted).collect();
        let site = self.matcher.contents.site_of(&self.setups(fitted.first()?.0)[0])?;
        let distance = site.distances_from(probe)?;
        let weight = ODDS_WEIGHT * probe.seconds;
        let nearness = |&(it, odds): &Ranked| weight * odds - distance(&self.setups(it)[0]);
        let order = best(&fitted.iter().map(nearness).collect::<Vec<_>>(), fitted.len());
        // Distance is lost on a computer unlike even the nearest person's, so a doubt of that is enough.
        let (model, nearest) = (&self.matcher.contents, &self.setups(fitted[order[0]].0)[0]);
        let doubtful = model.limits.computer.at(place(probe, nearest)) / 2.0;
        (model.score(probe, nearest, Question::Computer) >= doubtful).then_some(())?;
        let places = people.iter_mut().filter(|it| is_fitted(it));
        places.zip(order).for_each(|(place, it)| place.0 = fitted[it].0);
        Some(())
    }

    /// Names the first of some ranked people, who are the best of `count`, if their claim is
    /// accepted and stands out.
    fn name_first<'a>(
        &self,
        probe: &Probe,
        mut ranked: impl Iterator<Item = &'a Ranked>,
        count: usize,
    ) -> Result<usize, Reason> {
        let &(first, _) = ranked.next().ok_or(Reason::Stranger)?;
        // The model knows what its own people have in common. The enrolled may all share a computer.
        let against =
            if self.enrolled(first).is_some() { Against::Anyone } else { Against::Remote };
        let (model, answer) = (&self.matcher.contents, self.decide(probe, first, against.into()));
        let threshold = match (answer.decision, answer.reason, answer.threshold) {
            (Decision::Accept, _, Some(threshold)) => threshold,
            (_, None | Some(Reason::Inconclusive | Reason::HandChanged), _) => {
                return Err(Reason::Stranger);
            }
            (_, Some(reason), _) => return Err(reason),
        };
        let claim = Question::Claim(against);
        let runner_up =
            ranked.next().and_then(|it| model.nearest(&probe.whole, self.setups(it.0), claim));
        let least = model.scale(against, &self.setups(first)[0]).crowd[against as usize];
        let stands_out =
            runner_up.is_none_or(|it| prominence(answer.score, threshold, it.1, count) >= least);
        stands_out.then_some(first).ok_or(Reason::Stranger)
    }

    /// Whom a verdict among all would name.
    #[cfg(feature = "lab")]
    pub(crate) fn named(&self, probe: &Probe) -> Option<&str> {
        self.rank(probe, 0, Among::All).named.ok().map(|person| self.name(person))
    }

    /// The probability of each of [`Self::people`], as a verdict gives it, once there is any.
    pub fn probabilities(&self, sample: &Sample) -> Option<Vec<f32>> {
        let probe = Some(self.matcher.probe(sample)).filter(|it| shows_movement(&it.profile))?;
        let mut probabilities = vec![0.0; self.count()];
        for (person, probability) in self.rank(&probe, 0, Among::All).probabilities() {
            probabilities[person] = probability;
        }
        Some(probabilities)
    }

    /// Ranks the `top` likeliest people, and names the first if the evidence allows.
    pub fn identify(&self, sample: &Sample, top: usize, among: Among) -> Verdict {
        let probe = self.matcher.probe(sample);
        let (whole, seconds) = (&probe.whole, probe.whole.seconds);
        if !shows_movement(&probe.profile) {
            return Verdict::new(
                Vec::new(),
                Err(probe.flaw.map_or(Reason::TooLittleMovement, |it| it.1)),
                seconds,
            );
        }
        let candidate = |(person, probability): (usize, f32)| {
            let setup = self.matcher.contents.nearest(whole, self.setups(person), Question::Rank);
            let [hand, computer] = [Question::Hand, Question::Computer]
                .map(|question| setup.map(|it| self.matcher.contents.score(whole, it.0, question)));
            let (user, enrolled) = (self.name(person).into(), self.enrolled(person).is_some());
            Candidate { user, probability, enrolled, hand, computer }
        };
        let ranking = self.rank(&probe, top, among);
        let candidates = ranking.probabilities().take(top.max(1)).map(candidate).collect();
        let mut verdict =
            Verdict::new(candidates, ranking.named.map(|it| self.name(it).into()), seconds);
        verdict.candidates.truncate(top);
        verdict
    }

    /// Counts the model's people for whom the evidence, on balance, says "the same person".
    pub fn exposure(&self, profile: &Profile) -> Option<Exposure> {
        let (model, people) = (&self.matcher.contents, self.fitted.len());
        let probe = (shows_movement(profile) && people > 0).then(|| model.embed(profile))?;
        let among = |question| {
            let is_alike = |it: &Embedding| model.score(&probe, it, question) > 0.0;
            rarity((0..people).filter(|&it| self.setups(it).iter().any(is_alike)).count(), people)
        };
        Some(Exposure {
            people,
            overall: among(Question::Claim(Against::Anyone)),
            hand: among(Question::Hand),
            computer: among(Question::Computer),
        })
    }
}
