//! One pass over every account, in bounded memory.

use std::collections::BTreeMap;

use super::driver::{Outcome, Store, is_account, swap};
use super::error::GuardError;
use super::record::{Record, Tally};
use super::request::{Digest, Request};
use super::rules::Rules;
use crate::gallery::Template;
use crate::train::MOST_ACCOUNTS;

#[derive(Default)]
pub(super) struct Survey {
    pub accounts: u64,
    /// Records that this release can't open. One of them must not stop the work for all the others.
    pub unreadable: u64,
    pub tally: Tally,
    /// Those whose keys hash lowest, which is a fair draw, and the same in any order.
    templates: BTreeMap<Digest, Vec<u8>>,
}

impl Survey {
    /// Reads every record. Given the rules, it deletes what has expired as it goes.
    pub async fn of<S: Store>(store: &S, sweeper: Option<&Rules>) -> Outcome<Self, S> {
        let mut survey = Self::default();
        let keys = store.keys().await.map_err(GuardError::Store)?;
        for key in keys.iter().filter(|key| is_account(key)) {
            let stored = store.get(key).await.map_err(GuardError::Store)?;
            match stored.as_deref().map(Record::from_bytes) {
                None => continue,
                Some(Ok(record)) => survey.add(key, record),
                Some(Err(_)) => survey.unreadable += 1,
            }
            let now_ms = store.now_ms().map_err(GuardError::Store)?;
            let swept =
                sweeper.and_then(|it| it.apply(stored.as_deref(), &Request::SWEEP, now_ms).ok());
            if let Some((record, _)) = swept.filter(|it| it.0 != stored) {
                // Whichever request wins the swap has swept the record too.
                swap(store, key, &stored, &record).await?;
            }
        }
        Ok(survey)
    }

    pub fn templates(&self) -> Vec<Template> {
        self.templates.values().filter_map(|it| Template::from_bytes(it).ok()).collect()
    }

    fn add(&mut self, key: &str, record: Record) {
        self.accounts += 1;
        self.tally.proofs += record.tally.proofs;
        for (reason, count) in record.tally.reasons {
            *self.tally.reasons.entry(reason).or_default() += count;
        }
        if let Some(template) = record.setups.main_template() {
            self.templates.insert(Digest::of(key), template.to_vec());
        }
        if self.templates.len() > MOST_ACCOUNTS {
            self.templates.pop_last();
        }
    }
}
