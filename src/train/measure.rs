//! A model's rates on a site's templates, whose parts stand in for the samples to come.

use std::collections::BTreeSet;

use serde::Serialize;

use super::error::TrainError;
use crate::gallery::Template;
use crate::matcher::norms::wilson;
use crate::matcher::{
    Against, FalseAccept, LEAST_ENROLMENT_SECONDS, LEAST_PROBE_SECONDS, Matcher, Policy,
};
use crate::profile::Profile;
use crate::select::evenly;
use crate::verdict::{Decision, ModelId, Verification};

/// More accounts than this, evenly chosen, change no figure by more than its interval.
pub(super) const MOST_ACCOUNTS: usize = 2000;

/// The most accounts that one account's movement falsely claims.
const MOST_CLAIMED: usize = 40;

/// A share of claims.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(all(test, not(target_arch = "wasm32")), derive(ts_rs::TS))]
pub struct Rate {
    /// From 0 to 1; `None` without any claim.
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
    /// Each part of a template, claiming the rest of it.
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

/// A template, and the parts of its longest set-up.
pub(super) struct Account<'a> {
    template: &'a Template,
    parts: Vec<usize>,
}

impl Account<'_> {
    pub fn parts(&self) -> impl Iterator<Item = Profile> {
        self.parts.iter().map(|&part| self.template.profile([part]))
    }

    fn without(&self, part: Option<usize>) -> Profile {
        self.template.profile(self.parts.iter().copied().filter(|&it| Some(it) != part))
    }
}

/// Those of the templates that can decide. Any that share a session are one account.
pub(super) fn accounts<'a>(
    matcher: &Matcher,
    templates: &'a [Template],
) -> Result<Vec<Account<'a>>, TrainError> {
    matcher.contents.limits.as_ref().ok_or(TrainError::OnlyRanks)?;
    let account = |template| {
        let (parts, setups) = matcher.setups(template);
        let (parts, setup) =
            parts.into_iter().zip(setups).max_by(|a, b| a.1.seconds.total_cmp(&b.1.seconds))?;
        (setup.seconds >= LEAST_ENROLMENT_SECONDS).then_some(Account { template, parts })
    };
    let long_enough = templates.iter().filter(|it| it.seconds() >= LEAST_ENROLMENT_SECONDS);
    let mut sessions = BTreeSet::new();
    let is_new = |template: &&Template| {
        let is_copy = template.checksums().any(|it| sessions.contains(&it));
        sessions.extend(template.checksums());
        !is_copy
    };
    Ok(evenly(long_enough.filter(is_new).collect(), MOST_ACCOUNTS)
        .into_iter()
        .filter_map(account)
        .collect())
}

/// The claimant's number, whether the account is theirs, and the answer.
pub(super) type Claim = (usize, bool, Verification);

/// Some numbered accounts claim themselves and each other.
pub(super) fn claims(
    matcher: &Matcher,
    accounts: &[(usize, &Account)],
    policy: Policy,
) -> Vec<Claim> {
    let embed = |profile: Profile| matcher.contents.embed(&profile);
    let wholes: Vec<_> = accounts.iter().map(|it| [embed(it.1.without(None))]).collect();
    let mut claims = Vec::new();
    for (place, &(number, account)) in accounts.iter().enumerate() {
        for (&part, profile) in account
            .parts
            .iter()
            .zip(account.parts())
            .filter(|it| it.1.seconds >= LEAST_PROBE_SECONDS)
        {
            let probe = matcher.probe_of_part(profile);
            let mut claim = |is_owner, setups: &[_]| {
                claims.push((number, is_owner, matcher.decide(&probe, setups, policy)));
            };
            let rest = account.without(Some(part));
            if rest.seconds >= LEAST_ENROLMENT_SECONDS {
                claim(true, &[embed(rest)]);
            }
            let others = wholes[place + 1..].iter().chain(&wholes[..place]);
            others.take(MOST_CLAIMED).for_each(|other| claim(false, other));
        }
    }
    claims
}

impl Rate {
    /// From each account's count and claims. Wilson's interval takes as many tries as would give
    /// the variance that the accounts show: from one for each account to one for each claim.
    fn of(accounts: &[[f32; 2]]) -> Self {
        let [count, claims] = [0, 1].map(|at| accounts.iter().map(|it| it[at]).sum::<f32>());
        if claims == 0.0 {
            return Self { rate: None, interval: [0.0, 1.0], claims: 0 };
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

pub(super) fn measurement(
    model: ModelId,
    accounts: usize,
    claims: impl Fn(Against) -> Vec<Claim>,
) -> Measurement {
    let [anyone, remote] = [Against::Anyone, Against::Remote].map(claims).map(|claims| {
        let rate = |of_owners: bool, decision: Decision| {
            let mut tallies = vec![[0.0; 2]; accounts];
            for (number, _, answer) in claims.iter().filter(|it| it.1 == of_owners) {
                let [count, of] = tallies[*number];
                tallies[*number] = [count + f32::from(answer.decision == decision), of + 1.0];
            }
            Rate::of(&tallies)
        };
        Rates {
            owners_accepted: rate(true, Decision::Accept),
            owners_rejected: rate(true, Decision::Reject),
            impostors_accepted: rate(false, Decision::Accept),
        }
    });
    Measurement { model, accounts, anyone, remote }
}

pub(super) fn measure_accounts(
    matcher: &Matcher,
    accounts: &[Account],
    false_accept: FalseAccept,
) -> Measurement {
    let numbered: Vec<_> = accounts.iter().enumerate().collect();
    measurement(matcher.id(), accounts.len(), |against| {
        claims(matcher, &numbered, Policy { against, false_accept })
    })
}

/// A model's rates on a site's templates, so that the site can watch before it acts.
pub fn measure(
    matcher: &Matcher,
    templates: &[Template],
    false_accept: FalseAccept,
) -> Result<Measurement, TrainError> {
    Ok(measure_accounts(matcher, &accounts(matcher, templates)?, false_accept))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn accounts_whose_claims_all_go_alike_count_once_each() {
        // Wilson's interval for 10 of 100 is 5.52% to 17.44%.
        let accounts: Vec<_> = (0..100).map(|it| [if it < 10 { 5.0 } else { 0.0 }, 5.0]).collect();
        let Rate { rate, interval: [low, high], claims } = Rate::of(&accounts);
        assert_eq!((rate, claims), (Some(0.1), 500));
        assert!((low - 0.0552).abs() < 1e-3 && (high - 0.1744).abs() < 1e-3, "{low} {high}");
    }
}
