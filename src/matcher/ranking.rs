//! Who is it? Everyone in a directory is ranked, and the first may be named.

use super::decide::LEAST_PROBE_SECONDS;
use super::directory::{Among, Directory};
use super::embed::Embedding;
use super::norms::rarity;
use super::policy::{Against, Policy};
use super::probe::Probe;
use super::score::Question;
use crate::observe::shows_movement;
use crate::profile::{Profile, Sample};
use crate::select::best;
use crate::verdict::{Candidate, Decision, Exposure, Reason, Verdict};

/// Among more people than this, only so many of the nearest are scored.
const SHORTLIST: usize = 256;

/// A score is evidence against the impostors of any circumstance. Among people who were all recorded
/// alike, a difference of scores is worth this many times as much.
const SHARPNESS: f32 = 1.7;

/// Being nobody known is as likely as being somebody with this score.
const STRANGER: f32 = -1.0;

/// Every further person is a further chance for a stranger, whose nearest match seldom stands out
/// from the next. So a name needs a surplus, over the threshold and over the runner-up together, of
/// this much times the logarithm of the people: against anyone, and against remote impostors.
const SURPLUS: [f32; 2] = [1.45, 0.8];

/// The most that the lead over the runner-up counts, times that logarithm too.
const MOST_LEAD: f32 = 1.6;

/// A person's number and score.
type Ranked = (usize, f32);

/// The people in the running, best first, and the name or why there is none.
struct Ranking {
    people: Vec<Ranked>,
    named: Result<usize, Reason>,
}

impl Ranking {
    fn probabilities(&self) -> impl Iterator<Item = (usize, f32)> {
        let highest = self.people.first().map_or(STRANGER, |first| first.1.max(STRANGER));
        let odds = move |score: f32| libm::expf(SHARPNESS * (score - highest)).max(0.0);
        let total = self.people.iter().map(|it| odds(it.1)).sum::<f32>() + odds(STRANGER);
        self.people.iter().map(move |&(person, score)| (person, odds(score) / total))
    }
}

impl Directory {
    fn rank(&self, probe: &Probe, least: usize, among: Among) -> Ranking {
        let (whole, count) = (&probe.whole, SHORTLIST.max(least));
        let shortlist = self.shortlist(whole, 0, count);
        let score = |&person: &usize| {
            self.matcher
                .nearest(whole, self.setups(person), Question::Rank)
                .map_or(f32::MIN, |it| it.1)
        };
        let scores: Vec<f32> = shortlist.iter().map(score).collect();
        let mut people: Vec<Ranked> =
            best(&scores, count).iter().map(|&it| (shortlist[it], scores[it])).collect();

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

    /// Names the first of some ranked people, who are the best of `count`, if they stand out.
    fn name_first<'a>(
        &self,
        probe: &Probe,
        mut ranked: impl Iterator<Item = &'a Ranked>,
        count: usize,
    ) -> Result<usize, Reason> {
        let &(first, _) = ranked.next().ok_or(Reason::Stranger)?;
        let claim = |person, against: Against| self.decide(probe, person, Policy::from(against));
        // The model knows what its own people have in common. The enrolled may all share a computer.
        let against =
            if self.enrolled(first).is_some() { Against::Anyone } else { Against::Remote };
        let (answer, crowd) = (claim(first, against), libm::logf(count as f32));
        if let Some(reason) =
            answer.reason.filter(|it| !matches!(it, Reason::Inconclusive | Reason::HandChanged))
        {
            return Err(reason);
        }
        let is_named = match ranked.next() {
            None if count == 1 => answer.decision == Decision::Accept,
            second => {
                let lead = second.map_or(f32::MAX, |it| answer.score - claim(it.0, against).score);
                let surplus = answer.score - answer.threshold.unwrap_or(f32::MAX)
                    + lead.min(MOST_LEAD * crowd);
                surplus >= SURPLUS[against as usize] * crowd
                    && answer.reason != Some(Reason::HandChanged)
                    && claim(first, Against::Remote).decision == Decision::Accept
            }
        };
        is_named.then_some(first).ok_or(Reason::Stranger)
    }

    /// The enrolled person whom a verdict would name.
    #[cfg(feature = "lab")]
    pub(crate) fn named(&self, probe: &Probe) -> Option<&str> {
        self.rank(probe, 0, Among::Enrolled).named.ok().map(|person| self.name(person))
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
            let setup = self.matcher.nearest(whole, self.setups(person), Question::Rank);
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
