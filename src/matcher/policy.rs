//! How strictly a claim is to be judged.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The shares of impostors for which a threshold is stored, each a fixed factor below the last.
pub(crate) const RATES: [f32; 6] = [0.25, 0.05, 0.01, 0.002, 0.0004, 0.00008];

/// The impostor whom a false-accept rate is to hold against.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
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

/// The score that accepts, for each of [`RATES`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Thresholds(pub [f32; RATES.len()]);

impl Thresholds {
    pub fn at(&self, rate: FalseAccept) -> f32 {
        let place = libm::logf(RATES[0] / rate.0) / libm::logf(RATES[0] / RATES[1]);
        let below = (place as usize).min(RATES.len() - 2);
        let (low, high) = (self.0[below], self.0[below + 1]);
        low + (place - below as f32) * (high - low)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_threshold_is_interpolated_in_the_logarithm_of_the_rate() {
        let thresholds = Thresholds([0.0, 1.0, 3.0, 4.0, 5.0, 6.0]);
        for (rate, expected) in [(0.25, 0.0), (0.01, 3.0), (0.05 / 5_f32.sqrt(), 2.0)] {
            assert!((thresholds.at(FalseAccept(rate)) - expected).abs() < 1e-4, "{rate}");
        }
    }
}
