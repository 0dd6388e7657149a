//! Teaching a model a site's own space and thresholds, from its templates.

use serde::Serialize;

use super::accounts::{Account, accounts, claims};
use super::claim::{Claim, impostors};
use super::error::TrainError;
use super::measure::{Measurement, Rates};
use super::quantile::{Prior, higher, towards};
use super::site::{self, Visits};
use crate::gallery::Template;
use crate::matcher::contents::{Contents, Scorer};
use crate::matcher::limits::{Curve, Limits};
use crate::matcher::policy::RATES;
use crate::matcher::site::{Calibration, Reach};
use crate::matcher::{Against, FalseAccept, Matcher, Policy};
use crate::verdict::Decision;

pub(super) const FEWEST_ACCOUNTS: usize = 8;

/// Accounts are left out of the fit a sixth at a time, so that the rest are nearly the whole site.
const FOLDS: usize = 6;

/// Some of any site's people share a computer. So its threshold starts this far from the model's own
/// against remote impostors, towards that against anyone.
const SHARING: f32 = 0.2;

/// A site's model, and what it gains.
#[derive(Clone, Debug)]
pub struct Calibrated {
    /// It holds no name and no person's template.
    pub model: Matcher,
    /// The rates.
    pub report: Report,
}

/// The rates on a site's templates.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(all(test, not(target_arch = "wasm32")), derive(ts_rs::TS))]
pub struct Report {
    /// With the model that was given.
    pub before: Measurement,
    /// With the new one, each claimant being left out of its space. They did set its thresholds.
    pub after: Measurement,
    /// Whether the site's was better. If not, the new model judges as the old one did, except that
    /// it is stricter against anyone where the accounts pass each other too often.
    pub adopted: bool,
}

/// The model with the site's space, and the claims that each account makes while left out of it.
fn on_site(
    base: &Contents,
    accounts: &[Account],
    reach: Reach,
) -> Result<(Contents, [Vec<Claim>; 2]), TrainError> {
    let space =
        if let Scorer::Forests(forests) = &base.scorer { Some(&forests.space) } else { None };
    let visits = |account: &Account| -> Option<Visits> {
        let rows = account.visits().map(|part| Some(space?.layout.row(&part)));
        Some(site::visits(space?, &rows.collect::<Option<Vec<_>>>()?))
    };
    let visits: Vec<Visits> = accounts.iter().filter_map(visits).collect();
    let without = |fold: Option<usize>| -> Result<Contents, TrainError> {
        let kept = visits.iter().enumerate().filter(|it| Some(it.0 % FOLDS) != fold).map(|it| it.1);
        let site = space.map(|space| site::fit(space, &kept.collect::<Vec<_>>())).transpose()?;
        Ok(Contents { calibration: Some(Calibration { site, reach }), ..base.clone() })
    };
    let mut all = [Vec::new(), Vec::new()];
    for fold in 0..FOLDS {
        let more = claims(&without(Some(fold))?, accounts, |it| it % FOLDS == fold);
        all.iter_mut().zip(more).for_each(|(all, more)| all.extend(more));
    }
    Ok((without(None)?, all))
}

/// An impostor at the owner's computer is at least as alike as the site's other accounts are. So
/// those can raise the thresholds against anyone, but never lower them.
fn tighten(limits: &mut Limits, claims: &[Claim]) -> Option<()> {
    let scale = usize::from(claims.first()?.evidence.is_on_site);
    let usual = limits.scales[scale].accepting[Against::Anyone as usize];
    let own = impostors(claims, limits).curve(&usual, Prior::Shape)?;
    limits.scales[scale].accepting[Against::Anyone as usize] =
        Curve(std::array::from_fn(|rate| higher(&usual.0[rate], &own.0[rate])));
    Some(())
}

/// The shares of owners who are accepted at the default rate and at each rarer one, so that a tie
/// at one rate is settled by the next.
fn owners_accepted(claims: &[Claim], limits: &Limits, against: Against) -> Vec<f32> {
    let owners = || claims.iter().filter(|it| it.is_owners());
    let share = |rate: f32| {
        let policy = Policy { against, false_accept: FalseAccept(rate) };
        let accepted = owners().filter(|it| it.decision(limits, policy) == Decision::Accept);
        accepted.count() as f32 / owners().count().max(1) as f32
    };
    RATES.into_iter().filter(|&rate| rate <= FalseAccept::default().share()).map(share).collect()
}

/// Learns a site's space, and its thresholds against `remote`. Where its people all use the
/// `same_computer`, as at a kiosk, those hold against anyone too. They are adopted if they let more
/// owners in, or if the given model lets in too many of the site's impostors.
pub fn calibrate(
    matcher: &Matcher,
    templates: &[Template],
    same_computer: bool,
) -> Result<Calibrated, TrainError> {
    let accounts = accounts(matcher, templates)?;
    if accounts.len() < FEWEST_ACCOUNTS {
        return Err(TrainError::TooFewAccounts(accounts.len()));
    }
    let old = Contents::clone(&matcher.contents).without_people();
    let old_claims = claims(&old, &accounts, |_| true);
    let before = Measurement::of(matcher, &accounts, &old_claims, FalseAccept::default());

    let (reach, against) = if same_computer {
        (Reach::Anyone, Against::Anyone)
    } else {
        (Reach::Remote, Against::Remote)
    };
    let (mut new, mut new_claims) = on_site(&old, &accounts, reach)?;
    let (kind, accepting) = (against as usize, &mut new.limits.scales[1].accepting);
    let usual = towards(&accepting[kind], &accepting[Against::Anyone as usize], SHARING);
    let fitted = impostors(&new_claims[kind], &old.limits).curve(&usual, Prior::Level);
    fitted.inspect(|curve| accepting[kind..].fill(*curve));

    let leaks =
        |Rates { impostors_accepted: it, .. }| it.rate > Some(FalseAccept::default().share());
    let adopted = fitted.is_some()
        && (leaks([before.anyone, before.remote][kind])
            || owners_accepted(&new_claims[kind], &new.limits, against)
                > owners_accepted(&old_claims[kind], &old.limits, against));
    if !(adopted && same_computer) {
        let judged_as_before = old.calibration.as_ref().is_none_or(|it| it.reach != Reach::Anyone);
        if !adopted {
            (new, new_claims) = (old, old_claims);
        } else if judged_as_before {
            // No site enters these claims, so those among all accounts serve.
            [new_claims[0], _] = old_claims;
        }
        tighten(&mut new.limits, &new_claims[0]);
    }
    let model = Matcher::new(new);
    let after = Measurement::of(&model, &accounts, &new_claims, FalseAccept::default());
    Ok(Calibrated { model, report: Report { before, after, adopted } })
}
