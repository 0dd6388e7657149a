//! All that is kept of an account, and for how long.

use serde::{Deserialize, Serialize};

use super::movement::SignIns;
use super::reason::CheckReason;
use super::request::{Action, Digest};
use super::setups::Setups;
use crate::file::{self, FileError, FileKind};
use crate::profile::ABSENCE_MS;

/// For so long, a check is answered as it was before.
const REPEAT_MS: i64 = 2 * 60_000;

/// Checks and failed sign-ins are remembered for thirty days.
const MEMORY_MS: i64 = 30 * 86_400_000;

const MOST_FAILURES: usize = 3;
const MOST_CHECKS: usize = 32;
const MOST_PROOFS: usize = 32;

/// Templates and samples lie in it as their own files, so that their formats can change apart.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Record {
    /// The time of the last request that changed it.
    pub clock_ms: i64,
    pub setups: Setups,
    pub sign_ins: SignIns,
    /// Why every check asks until a proof is given, if it does.
    pub lock: Option<CheckReason>,
    /// Sign-ins that failed and have given no proof since, and when. Nothing can crowd them out.
    failures: Vec<(Digest, i64)>,
    /// The latest checks, oldest first.
    pub checks: Vec<Entry>,
    /// The actions of the latest proofs. No flood of checks can make one of them count again.
    proofs: Vec<Digest>,
    pub tally: Tally,
}

/// A check that was made.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Entry {
    pub action: Action,
    /// Whether the site asked for `remote`.
    pub is_remote: bool,
    pub false_accept: f32,
    pub model: u32,
    pub at_ms: i64,
    pub reason: CheckReason,
    pub after_absence: bool,
    pub seconds: f32,
    pub evidence: Option<Evidence>,
    pub is_proven: bool,
    /// When the time began for which it is repeated.
    pub repeats_from_ms: Option<i64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Evidence {
    pub score: f32,
    pub threshold: Option<f32>,
    pub hand: Option<f32>,
    pub computer: Option<f32>,
    pub setup: u32,
}

/// What has happened since the account agreed. Repeats do not count.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Tally {
    pub reasons: std::collections::BTreeMap<CheckReason, u64>,
    pub proofs: u64,
}

impl Record {
    pub fn starting(now_ms: i64) -> Self {
        Self { clock_ms: now_ms, ..Self::default() }
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        file::open(FileKind::Record, bytes)?.read()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        file::seal(FileKind::Record, self)
    }

    pub fn expire(&mut self, now_ms: i64) {
        let is_recent = |at_ms: i64| now_ms.saturating_sub(at_ms) < MEMORY_MS;
        self.failures.retain(|it| is_recent(it.1));
        self.checks.retain(|it| is_recent(it.at_ms));
        self.sign_ins.expire(now_ms);
    }

    /// Sets the clock for a sign-in's request. Replicas' clocks differ a little, so it never runs
    /// back by less than an absence. After a longer leap, no age in the record can be trusted.
    pub fn advance(&mut self, sign_in: Digest, now_ms: i64) {
        if self.clock_ms.saturating_sub(now_ms) > ABSENCE_MS as i64 {
            self.clock_ms = now_ms;
            self.sign_ins.lose_track(sign_in, now_ms);
            self.checks.iter_mut().for_each(|it| it.repeats_from_ms = None);
        }
        self.clock_ms = self.clock_ms.max(now_ms);
    }

    /// Why no movement of this account is judged at present.
    pub fn bar(&self) -> Option<CheckReason> {
        (self.failures.len() >= MOST_FAILURES).then_some(CheckReason::TooManyFailures).or(self.lock)
    }

    /// The same for one sign-in. The owner's proof elsewhere gives a thief's no further try.
    pub fn bar_for(&self, sign_in: Digest) -> Option<CheckReason> {
        let has_failed = self.failures.iter().any(|it| it.0 == sign_in);
        self.bar().or(has_failed.then_some(CheckReason::AwaitingProof))
    }

    /// The same check, if it is recent enough to be answered again.
    pub fn earlier(&self, action: &Action, is_remote: bool) -> Option<&Entry> {
        let same = self.checks.iter().rfind(|it| it.action == *action && it.is_remote == is_remote);
        let is_recent = |from_ms| self.clock_ms.saturating_sub(from_ms) < REPEAT_MS;
        same.filter(|it| it.repeats_from_ms.is_some_and(is_recent))
    }

    pub fn note_check(&mut self, entry: Entry) {
        if entry.reason.is_failure() {
            self.lock = Some(CheckReason::AwaitingProof);
            self.failures.push((entry.action.sign_in, self.clock_ms));
        }
        if entry.reason.asks() {
            // A site may give every checkout one name, and each ask has a proof of its own.
            self.proofs.retain(|it| *it != entry.action.id);
        }
        *self.tally.reasons.entry(entry.reason).or_default() += 1;
        push_bounded(&mut self.checks, entry, MOST_CHECKS);
    }

    pub fn is_proven(&self, action: &Action) -> bool {
        self.proofs.contains(&action.id)
    }

    /// Unlocks the account, and says whether the action was asked.
    pub fn note_proof(&mut self, action: &Action) -> bool {
        self.lock = None;
        self.failures.retain(|it| it.0 != action.sign_in);
        self.tally.proofs += 1;
        push_bounded(&mut self.proofs, action.id, MOST_PROOFS);
        let mut was_asked = false;
        for entry in &mut self.checks {
            if entry.action == *action && entry.reason.asks() && !entry.is_proven {
                (entry.is_proven, entry.repeats_from_ms) = (true, Some(self.clock_ms));
                was_asked = true;
            }
        }
        was_asked
    }
}

pub(super) fn push_bounded<T>(list: &mut Vec<T>, item: T, most: usize) {
    list.push(item);
    list.drain(..list.len().saturating_sub(most));
}
