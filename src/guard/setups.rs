//! An account's enrolled movement: a template for each set-up.

use serde::{Deserialize, Serialize};

use super::answer::Setup;
use super::reason::CheckReason;
use super::record::Evidence;
use crate::file::FileError;
use crate::gallery::Template;
use crate::matcher::{Enrolment, LEAST_ENROLMENT_SECONDS, Matcher, Policy};
use crate::profile::Sample;

/// As many as a template can bring along.
const MOST_SETUPS: usize = 5;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Setups {
    all: Vec<Kept>,
    last_id: u32,
}

#[derive(Serialize, Deserialize)]
struct Kept {
    id: u32,
    #[serde(with = "serde_bytes")]
    template: Vec<u8>,
    /// The template's, so that most requests need not open it.
    seconds: f32,
    first_used_ms: i64,
    last_used_ms: i64,
}

impl Kept {
    fn open(&self) -> Result<Template, FileError> {
        Template::from_bytes(&self.template)
    }

    fn store(&mut self, template: &Template) {
        (self.template, self.seconds) = (template.to_bytes(), template.seconds());
    }
}

impl Setups {
    pub fn brought(matcher: &Matcher, template: &Template, now_ms: i64) -> Self {
        let mut setups = Self::default();
        for template in matcher.split(template) {
            setups.add(&template, template.dates().unwrap_or([now_ms; 2]));
        }
        setups
    }

    pub fn list(&self) -> Result<Vec<Setup>, FileError> {
        let describe = |kept: &Kept| {
            Ok(Setup {
                id: kept.id.to_string(),
                seconds: kept.seconds,
                sessions: kept.open()?.sessions(),
                first_used: kept.first_used_ms,
                last_used: kept.last_used_ms,
            })
        };
        self.all.iter().map(describe).collect()
    }

    /// The activity that the longest one lacks before it can decide.
    pub fn seconds_needed(&self) -> f32 {
        (LEAST_ENROLMENT_SECONDS - self.longest().map_or(0.0, |it| it.seconds)).max(0.0).ceil()
    }

    /// The file of the longest one's template, if that can decide.
    pub fn main_template(&self) -> Option<&[u8]> {
        self.longest().filter(|_| self.seconds_needed() == 0.0).map(|it| &it.template[..])
    }

    pub fn revoke(&mut self, id: &str) -> bool {
        let place = self.all.iter().position(|it| it.id.to_string() == id);
        place.map(|place| self.all.remove(place)).is_some()
    }

    /// Verifies movement. What could not be judged leaves no trace, so it is no replay once there is
    /// more of it, and has no score, which would be a free guide for a forger.
    pub fn judge(
        &mut self,
        matcher: &Matcher,
        movement: &Sample,
        policy: Policy,
        learn: bool,
        now_ms: i64,
    ) -> Result<(CheckReason, Option<Evidence>), FileError> {
        let mut templates = self.templates()?;
        let (place, answer) = matcher.verify_among(movement, &mut templates, policy, learn, now_ms);
        let reason = CheckReason::of(&answer);
        if reason.asks() && !reason.is_failure() {
            return Ok((reason, None));
        }
        let kept = &mut self.all[place];
        kept.store(&templates[place]);
        if !reason.asks() {
            kept.last_used_ms = now_ms;
        }
        let (score, threshold) = (answer.score, answer.threshold);
        let (hand, computer) = (answer.hand, answer.computer);
        Ok((reason, Some(Evidence { score, threshold, hand, computer, setup: kept.id })))
    }

    /// Adds movement that a proof vouches for. Gives its set-up's id, or why it was refused.
    pub fn enrol(
        &mut self,
        matcher: &Matcher,
        movement: &Sample,
        now_ms: i64,
    ) -> Result<Result<u32, &'static str>, FileError> {
        let (templates, whole) = (self.templates()?, movement.whole());
        if templates.iter().any(|it| it.holds(&whole)) {
            return Ok(Err("replayed"));
        }
        let home = matcher.home_among(movement, &templates);
        let how = Enrolment { now_ms: Some(now_ms), force: true, replace: false };
        let template = match matcher.enrol(home.map(|it| &templates[it]), movement, 1, how) {
            Ok(template) => template,
            Err(refusal) => return Ok(Err(refusal.reason())),
        };
        let Some(kept) = home.map(|it| &mut self.all[it]) else {
            return Ok(Ok(self.add(&template, [now_ms; 2])));
        };
        kept.store(&template);
        kept.last_used_ms = now_ms;
        Ok(Ok(kept.id))
    }

    /// With no room left, the stalest goes: of those that can't decide, if there are any.
    fn add(&mut self, template: &Template, [first_used_ms, last_used_ms]: [i64; 2]) -> u32 {
        if self.all.len() >= MOST_SETUPS {
            let worth = |it: &Kept| (it.seconds >= LEAST_ENROLMENT_SECONDS, it.last_used_ms);
            let least = (0..self.all.len()).min_by_key(|&place| worth(&self.all[place]));
            self.all.remove(least.unwrap_or(0));
        }
        self.last_id += 1;
        let (id, seconds, template) = (self.last_id, template.seconds(), template.to_bytes());
        self.all.push(Kept { id, template, seconds, first_used_ms, last_used_ms });
        id
    }

    fn longest(&self) -> Option<&Kept> {
        self.all.iter().max_by(|a, b| a.seconds.total_cmp(&b.seconds))
    }

    fn templates(&self) -> Result<Vec<Template>, FileError> {
        self.all.iter().map(Kept::open).collect()
    }
}
