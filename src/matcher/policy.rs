//! How strictly a claim is to be judged.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The shares of impostors for which a limit is stored, each a fixed factor below the last.
pub(crate) const RATES: [f32; 6] = [0.25, 0.05, 0.01, 0.002, 0.0004, 0.00008];

/// The impostor whom a false-accept rate is to hold against.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(all(test, not(target_arch = "wasm32")), derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Against {
    /// Even somebody at the owner's own computer.
    #[default]
    Anyone,
    /// Somebody at a computer of their own.
    Remote,
}

/// The share of impostors to let in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FalseAccept(pub(crate) f32);

/// How many impostors to let in, and of which kind.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Policy {
    /// The kind.
    pub against: Against,
    /// The share.
    pub false_accept: FalseAccept,
}

/// Part of a policy was out of range.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadPolicy {
    /// The share was.
    #[error("the share of impostors to accept must be from 0.0001 to 0.25")]
    Rate,
    /// The kind was.
    #[error("against must be `anyone` or `remote`")]
    Against,
}

impl FromStr for Against {
    type Err = BadPolicy;

    fn from_str(name: &str) -> Result<Self, BadPolicy> {
        match name {
            "anyone" => Ok(Self::Anyone),
            "remote" => Ok(Self::Remote),
            _ => Err(BadPolicy::Against),
        }
    }
}

impl FalseAccept {
    /// Checks a share. Rarer ones than 1 in 10,000 are past what any of our data can show.
    pub fn new(share: f32) -> Result<Self, BadPolicy> {
        (0.0001..=RATES[0]).contains(&share).then_some(Self(share)).ok_or(BadPolicy::Rate)
    }

    /// The share.
    pub fn share(self) -> f32 {
        self.0
    }
}

impl Default for FalseAccept {
    fn default() -> Self {
        Self(0.01)
    }
}

impl Policy {
    /// Checks a caller's options. What is left out has its default.
    pub fn new(against: Option<&str>, false_accept: Option<f32>) -> Result<Self, BadPolicy> {
        Ok(Self {
            against: against.map(str::parse).transpose()?.unwrap_or_default(),
            false_accept: false_accept.map(FalseAccept::new).transpose()?.unwrap_or_default(),
        })
    }
}

impl From<Against> for Policy {
    fn from(against: Against) -> Self {
        Self { against, ..Self::default() }
    }
}
