//! What the guard has done for a site, and what another rate would do.

use std::collections::BTreeMap;

use serde::Serialize;

use super::driver::{Guard, Outcome, Store};
use super::reason::CheckReason;
use super::survey::Survey;
use crate::matcher::FalseAccept;
use crate::train::{self, Rates};
use crate::verdict::ModelId;

const RATES: [f64; 3] = [0.001, 0.01, 0.05];

/// The checks of all accounts that still agree, and the model's rates on them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(all(test, not(target_arch = "wasm32")), derive(ts_rs::TS))]
pub struct GuardReport {
    /// How many accounts agree.
    pub accounts: u64,
    /// How many more have a record that can't be opened.
    pub unreadable: u64,
    /// Their checks, without the repeated ones.
    pub checks: u64,
    /// Those that needed no second proof.
    pub saved: u64,
    /// The second proofs that were given.
    pub proofs: u64,
    /// How many checks asked, for each reason. `shadow` counts those that would have been saved.
    pub reasons: BTreeMap<CheckReason, u64>,
    /// Identifies the model in use.
    pub model: ModelId,
    /// Whether that is the site's own. It has then learnt from these accounts, which flatters it.
    pub calibrated: bool,
    /// What it does at a `falseAccept` of 0.1%, 1% and 5%.
    pub rates: Vec<RatesAt>,
}

/// The measured rates at one asked-for share of impostors.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(all(test, not(target_arch = "wasm32")), derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct RatesAt {
    /// The share.
    pub false_accept: f64,
    /// How many accounts had enough movement to be measured.
    pub accounts: usize,
    /// Against anyone.
    pub anyone: Rates,
    /// Against impostors at their own computers.
    pub remote: Rates,
}

impl Guard {
    /// Reads every record, and changes none.
    pub async fn report<S: Store>(&self, store: &S) -> Outcome<GuardReport, S> {
        let matcher = self.rules(store).await?.matcher;
        let survey = Survey::of(store, None).await?;
        let measured = train::measure_at(
            &matcher,
            &survey.templates(),
            RATES.map(|it| FalseAccept(it as f32)),
        )?;
        let rates = RATES.into_iter().zip(measured).map(|(false_accept, it)| RatesAt {
            false_accept,
            accounts: it.accounts,
            anyone: it.anyone,
            remote: it.remote,
        });
        let mut reasons = survey.tally.reasons;
        Ok(GuardReport {
            accounts: survey.accounts,
            unreadable: survey.unreadable,
            checks: reasons.values().sum(),
            saved: reasons.remove(&CheckReason::Recognised).unwrap_or(0),
            proofs: survey.tally.proofs,
            reasons,
            model: matcher.id(),
            calibrated: matcher.id() != self.base.matcher.id(),
            rates: rates.collect(),
        })
    }
}
