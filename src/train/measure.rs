//! A model's rates on a site's templates, whose sessions stand in for the visits to come.

use serde::Serialize;

use super::accounts::{Account, accounts, claims};
use super::claim::Claim;
use super::error::TrainError;
use crate::gallery::Template;
use crate::matcher::limits::Limits;
use crate::matcher::norms::wilson;
use crate::matcher::{Against, FalseAccept, Matcher, Policy};
use crate::verdict::{Decision, ModelId};

/// A share of owners takes so many claims.
const FEWEST_OWNERS: f32 = 10.0;

/// One of impostors takes enough for so many to be expected: with fewer, even none would not show
/// the asked-for rate to hold. This is the "rule of three".
const FEWEST_EXPECTED: f32 = 3.0;

/// A share of claims.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(all(test, not(target_arch = "wasm32")), derive(ts_rs::TS))]
pub struct Rate {
    /// From 0 to 1; `None` with too few claims to tell.
    pub rate: Option<f32>,
    /// Its 95% interval, which allows for an account's claims going alike.
    pub interval: [f32; 2],
    /// How many claims there were.
    pub claims: usize,
}

/// How claims went against one kind of impostor.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(all(test, not(target_arch = "wasm32")), derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Rates {
    /// Each session that a template holds apart, claiming the rest of it.
    pub owners_accepted: Rate,
    /// The same claims.
    pub owners_rejected: Rate,
    /// Each part, claiming other accounts.
    pub impostors_accepted: Rate,
}

/// A model's rates on some accounts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(all(test, not(target_arch = "wasm32")), derive(ts_rs::TS))]
pub struct Measurement {
    /// The model.
    pub model: ModelId,
    /// How many accounts were used.
    pub accounts: usize,
    /// With the default policy.
    pub anyone: Rates,
    /// Against impostors at their own computers.
    pub remote: Rates,
}

impl Rate {
    /// From each account's count and claims. Wilson's interval takes as many tries as would give
    /// the variance that the accounts show: from one for each account to one for each claim.
    fn of(accounts: &[[f32; 2]], fewest: f32) -> Self {
        let [count, claims] = [0, 1].map(|at| accounts.iter().map(|it| it[at]).sum::<f32>());
        if claims < fewest {
            return Self { rate: None, interval: [0.0, 1.0], claims: claims as usize };
        }
        let (rate, people) =
            (count / claims, accounts.iter().filter(|it| it[1] > 0.0).count() as f32);
        let variance = accounts.iter().map(|[count, of]| (count - rate * of).powi(2)).sum::<f32>()
            / (claims * claims);
        let tries = if variance > 0.0 { rate * (1.0 - rate) / variance } else { people };
        Self {
            rate: Some(rate),
            interval: wilson(rate, tries.max(people).min(claims)),
            claims: claims as usize,
        }
    }
}

impl Rates {
    pub(super) fn of(claims: &[Claim], limits: &Limits, policy: Policy) -> Self {
        let accounts = claims.iter().map(|it| it.people[0] + 1).max().unwrap_or(0);
        let rate = |of_owners: bool, decision: Decision, fewest: f32| {
            let mut tallies = vec![[0.0; 2]; accounts];
            for claim in claims.iter().filter(|it| it.is_owners() == of_owners) {
                let [count, of] = &mut tallies[claim.people[0]];
                *count += f32::from(claim.decision(limits, policy) == decision);
                *of += 1.0;
            }
            Rate::of(&tallies, fewest)
        };
        let fewest_impostors = FEWEST_EXPECTED / policy.false_accept.share();
        Self {
            owners_accepted: rate(true, Decision::Accept, FEWEST_OWNERS),
            owners_rejected: rate(true, Decision::Reject, FEWEST_OWNERS),
            impostors_accepted: rate(false, Decision::Accept, fewest_impostors.round()),
        }
    }
}

impl Measurement {
    pub(super) fn of(
        model: &Matcher,
        accounts: &[Account],
        claims: &[Vec<Claim>; 2],
        false_accept: FalseAccept,
    ) -> Self {
        let [anyone, remote] = [Against::Anyone, Against::Remote].map(|against| {
            Rates::of(
                &claims[against as usize],
                &model.contents.limits,
                Policy { against, false_accept },
            )
        });
        Self { model: model.id(), accounts: accounts.len(), anyone, remote }
    }
}

/// A model's rates on a site's templates, so that the site can watch before it acts.
pub fn measure(
    matcher: &Matcher,
    templates: &[Template],
    false_accept: FalseAccept,
) -> Result<Measurement, TrainError> {
    measure_at(matcher, templates, [false_accept]).map(|[it]| it)
}

/// The same at several rates, for the work of one.
pub(crate) fn measure_at<const RATES: usize>(
    matcher: &Matcher,
    templates: &[Template],
    rates: [FalseAccept; RATES],
) -> Result<[Measurement; RATES], TrainError> {
    let accounts = accounts(matcher, templates)?;
    let claims = claims(&matcher.contents, &accounts, |_| true);
    Ok(rates.map(|rate| Measurement::of(matcher, &accounts, &claims, rate)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn accounts_whose_claims_all_go_alike_count_once_each() {
        // Wilson's interval for 10 of 100 is 5.52% to 17.44%.
        let accounts: Vec<_> = (0..100).map(|it| [if it < 10 { 5.0 } else { 0.0 }, 5.0]).collect();
        let Rate { rate, interval: [low, high], claims } = Rate::of(&accounts, 500.0);
        assert_eq!((rate, claims), (Some(0.1), 500));
        assert!((low - 0.0552).abs() < 1e-3 && (high - 0.1744).abs() < 1e-3, "{low} {high}");
        assert_eq!(Rate::of(&accounts, 501.0).rate, None);
    }
}
