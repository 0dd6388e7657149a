//! What each request does to an account's record.

use super::answer::{Answer, Check, Proof, Status};
use super::reason::CheckReason;
use super::record::{Entry, Record};
use super::request::{Action, Body, Kind, Request};
use super::setups::Setups;
use crate::file::FileError;
use crate::gallery::Template;
use crate::matcher::{
    Against, FalseAccept, LEAST_PROBE_SECONDS, LEAST_VISIT_SECONDS, Matcher, Policy,
};

/// A site's choices.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    /// Whether every check asks, and only records what it would have said.
    pub shadow: bool,
    /// The share of impostors to let in.
    pub false_accept: FalseAccept,
    /// Whether the site's people all use one computer, as at a kiosk.
    pub same_computer: bool,
}

/// The guard's rules, with one model.
#[derive(Clone, Debug)]
pub struct Rules {
    /// The model that decides.
    pub matcher: Matcher,
    /// The site's choices.
    pub settings: Settings,
}

impl Rules {
    /// An account's record after a request, and the answer. An account that has not agreed has no
    /// record. The answer holds only if the new record takes the place of this very one.
    pub fn apply(
        &self,
        stored: Option<&[u8]>,
        request: &Request,
        now_ms: i64,
    ) -> Result<(Option<Vec<u8>>, Answer), FileError> {
        let unchanged = || stored.map(<[u8]>::to_vec);
        // An unknown account answers as an empty one would, which is then thrown away.
        let open = || {
            let mut record = stored.map_or_else(|| Ok(unknown(now_ms)), Record::from_bytes)?;
            record.expire(now_ms);
            Ok::<_, FileError>(record)
        };
        let change = |work: &dyn Fn(&mut Record) -> Result<Answer, FileError>| {
            let mut record = open()?;
            let answer = work(&mut record)?;
            record.sign_ins.trim();
            Ok((stored.map(|_| record.to_bytes()), answer))
        };
        match &request.0 {
            Kind::Agree(_) if stored.is_some() => {
                Ok((unchanged(), Answer::Agreed { created: false }))
            }
            Kind::Agree(template) => {
                let record = self.start(template.as_ref(), now_ms);
                Ok((Some(record.to_bytes()), Answer::Agreed { created: true }))
            }
            Kind::Withdraw => Ok((None, Answer::Withdrawn { erased: stored.is_some() })),
            Kind::Observe(sign_in, Body::Sample(sample)) => change(&|record| {
                record.advance(*sign_in, now_ms);
                record.sign_ins.get(*sign_in).take(&self.matcher, sample, record.clock_ms)?;
                Ok(Answer::Observed { kept: stored.is_some() })
            }),
            Kind::Observe(..) => Ok((unchanged(), Answer::Observed { kept: false })),
            Kind::Check(action, body, against) => change(&|record| {
                record.advance(action.sign_in, now_ms);
                self.check(record, action, body, *against).map(Answer::Check)
            }),
            Kind::Proven(..) if stored.is_none() => {
                Ok((None, Answer::Proof(Proof::new(Err("not-agreed")))))
            }
            Kind::Proven(action, body) => change(&|record| {
                record.advance(action.sign_in, now_ms);
                self.proven(record, action, body).map(Answer::Proof)
            }),
            Kind::Revoke(id) => {
                change(&|record| Ok(Answer::Revoked { revoked: record.setups.revoke(id) }))
            }
            Kind::Sweep => change(&|_| Ok(Answer::Swept)),
            Kind::Setups => Ok((unchanged(), Answer::Setups(open()?.setups.list()?))),
            Kind::Checks => {
                let checks = open()?.checks.iter().rev().map(Entry::answer).collect();
                Ok((unchanged(), Answer::Checks(checks)))
            }
            Kind::Status => Ok((unchanged(), Answer::Status(status(&open()?, stored.is_some())))),
        }
    }

    fn start(&self, template: Option<&Template>, now_ms: i64) -> Record {
        let mut record = Record::starting(now_ms);
        if let Some(template) = template {
            record.setups = Setups::brought(&self.matcher, template, now_ms);
            // Nothing says how many tries it has had, or who brought it.
            record.lock = Some(CheckReason::FirstProof);
        }
        record
    }

    fn check(
        &self,
        record: &mut Record,
        action: &Action,
        body: &Body,
        against: Against,
    ) -> Result<Check, FileError> {
        let Self { matcher, settings } = self;
        let (now_ms, is_remote) = (record.clock_ms, against == Against::Remote);
        let earlier = record.earlier(action, is_remote);
        // Another guard on the store may have accepted it, but one in shadow never does.
        let repeat = earlier.filter(|it| it.reason.asks() || !settings.shadow).map(Entry::repeat);
        // The retry of a confirmed action brings movement that is spent.
        if let Some(sample) = body.sample().filter(|_| repeat.as_ref().is_none_or(|it| it.ask)) {
            record.sign_ins.get(action.sign_in).take(matcher, sample, now_ms)?;
        }
        if let Some(repeat) = repeat {
            return Ok(repeat);
        }

        let bar = record.bar_for(action.sign_in);
        let sign_in = record.sign_ins.get(action.sign_in);
        let (movement, after_absence) = (sign_in.movement(matcher)?, sign_in.was_absent);
        let seconds = movement.seconds();
        let obstacle = bar.or(match body {
            // Older samples say nothing of who is at the mouse now.
            Body::Missing => Some(CheckReason::NoSample),
            Body::Unreadable => Some(CheckReason::BadSample),
            Body::Sample(sample) if sample.is_touch_only => Some(CheckReason::TouchOnly),
            _ if record.setups.seconds_needed() > 0.0 => Some(CheckReason::StillLearning),
            _ if seconds >= LEAST_PROBE_SECONDS => None,
            _ if after_absence => Some(CheckReason::TooLittleSinceAbsence),
            _ => Some(CheckReason::TooLittleMovement),
        });
        let against = if after_absence { Against::Anyone } else { against };
        let policy = Policy { against, false_accept: settings.false_accept };
        let (mut reason, evidence) = match obstacle {
            Some(reason) => (reason, None),
            None => record.setups.judge(matcher, &movement, policy, !settings.shadow, now_ms)?,
        };
        match reason {
            // Its movement is left for the proof to enrol.
            CheckReason::Recognised if settings.shadow => reason = CheckReason::Shadow,
            CheckReason::Recognised => sign_in.settle(now_ms),
            _ => {}
        }
        let entry = Entry {
            action: action.clone(),
            is_remote,
            false_accept: settings.false_accept.share(),
            model: matcher.id().0,
            at_ms: now_ms,
            reason,
            after_absence,
            seconds,
            evidence,
            is_proven: false,
            repeats_from_ms: Some(now_ms),
        };
        let answer = entry.answer();
        record.note_check(entry);
        Ok(answer)
    }

    fn proven(
        &self,
        record: &mut Record,
        action: &Action,
        body: &Body,
    ) -> Result<Proof, FileError> {
        if record.is_proven(action) {
            return Ok(Proof::new(Err("already-proven")));
        }
        let (matcher, now_ms) = (&self.matcher, record.clock_ms);
        let was_asked = record.note_proof(action);
        let sign_in = record.sign_ins.get(action.sign_in);
        let mut movement = sign_in.movement(matcher)?;
        if let Some(sample) = body.sample() {
            sign_in.take(matcher, sample, now_ms)?;
            // Fetching a code is often an absence. The proof still vouches for what was asked about.
            let latest = sign_in.movement(matcher)?;
            if latest.seconds() >= LEAST_VISIT_SECONDS {
                movement = latest;
            }
        }
        sign_in.settle(now_ms);
        Ok(Proof::new(match was_asked {
            true => record.setups.enrol(matcher, &movement, now_ms)?,
            false => Err("not-asked"),
        }))
    }
}

fn unknown(now_ms: i64) -> Record {
    let mut record = Record::starting(now_ms);
    record.lock = Some(CheckReason::NotAgreed);
    record
}

fn status(record: &Record, agreed: bool) -> Status {
    let seconds_needed = record.setups.seconds_needed();
    let asks = record.bar().or((seconds_needed > 0.0).then_some(CheckReason::StillLearning));
    Status { agreed, seconds_needed, asks }
}
