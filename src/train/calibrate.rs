//! Teaching a model a site's own space and thresholds, from its templates.

use serde::Serialize;

use super::error::TrainError;
use super::measure::{Account, Measurement, accounts, claims, measure_accounts, measurement};
use super::site::{self, Visits};
use super::thresholds::thresholds;
use crate::gallery::Template;
use crate::matcher::contents::{Contents, Scorer};
use crate::matcher::policy::Thresholds;
use crate::matcher::site::{Calibration, Reach};
use crate::matcher::{Against, Matcher};
use crate::select::evenly;

const FEWEST_ACCOUNTS: usize = 8;

/// Accounts are left out of the fit a third at a time. A small site is divided in several ways,
/// until about so many have been left out.
const FOLDS: usize = 3;
const LEFT_OUT: usize = 300;
const MOST_DIVISIONS: usize = 6;

/// With so many accounts, a threshold that is lower than the model's own is half trusted.
const HALF_TRUST: f32 = 10.0;

/// A template's parts are shorter than most samples, and so are taken for somebody else more often.
/// They may reach this many times the asked-for rate.
const SITE_MARGIN: f32 = 1.7;

/// The lowest threshold for 1%, however well the accounts separate.
const LOWEST: f32 = -0.5;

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
    /// With the site's, on accounts that were left out of its space. They did set its thresholds.
    pub after: Measurement,
}

/// The places of each fold's accounts. Each division is a fixed shuffle, by a hash of the places.
fn folds(accounts: usize) -> Vec<Vec<usize>> {
    let divide = |division: usize| {
        let mut order: Vec<usize> = (0..accounts).collect();
        order.sort_by_key(|&place| {
            ((place + 1).pow(2) as u32 ^ (division as u32).wrapping_mul(0x85eb_ca6b))
                .wrapping_mul(0x9e37_79b1)
        });
        (0..FOLDS).map(move |fold| order.iter().copied().skip(fold).step_by(FOLDS).collect())
    };
    (0..LEFT_OUT.div_ceil(accounts).min(MOST_DIVISIONS)).flat_map(divide).collect()
}

/// Learns a site's space, and its thresholds against `remote`. Where its people all use the
/// `same_computer`, as at a kiosk, those hold against anyone too.
pub fn calibrate(
    matcher: &Matcher,
    templates: &[Template],
    same_computer: bool,
) -> Result<Calibrated, TrainError> {
    let accounts = accounts(matcher, templates)?;
    let too_few = || TrainError::TooFewAccounts(accounts.len());
    if accounts.len() < FEWEST_ACCOUNTS {
        return Err(too_few());
    }
    let base = Contents::clone(&matcher.contents).without_people();
    let usual =
        base.limits.as_ref().ok_or(TrainError::OnlyRanks)?.on_a_site[usize::from(!same_computer)];
    let space =
        if let Scorer::Forests(forests) = &base.scorer { Some(&forests.space) } else { None };
    let visits = |account: &Account| -> Option<Visits> {
        let rows = account.parts().map(|part| Some(space?.layout.row(&part)));
        Some(site::visits(space?, &rows.collect::<Option<Vec<_>>>()?))
    };
    let visits: Vec<Visits> = accounts.iter().filter_map(visits).collect();
    let fit_without = |left_out: &[usize]| {
        let kept = visits.iter().enumerate().filter(|it| !left_out.contains(&it.0)).map(|it| it.1);
        space.map(|space| site::fit(space, &kept.collect::<Vec<_>>())).transpose()
    };
    let reach = if same_computer { Reach::Anyone } else { Reach::Remote };
    let model = |site, thresholds| Contents {
        calibration: Some(Calibration { site, thresholds, reach }),
        ..base.clone()
    };

    let mut rounds = Vec::new();
    for fold in folds(accounts.len()) {
        let left_out = evenly(fold.iter().map(|&it| (it, &accounts[it])).collect(), LEFT_OUT);
        rounds.push((fit_without(&fold)?, left_out));
    }
    let left_out_claims = |thresholds, against: Against| -> Vec<_> {
        let round = |(site, left_out): &(Option<_>, Vec<_>)| {
            let contents = model(site.clone(), thresholds).into();
            claims(&Matcher { contents, id: matcher.id() }, left_out, against.into())
        };
        rounds.iter().flat_map(round).collect()
    };
    let impostors = left_out_claims(usual, Against::Remote).into_iter().filter(|it| !it.1);
    let scores: Vec<_> = impostors.map(|it| (it.2.score, 1.0)).collect();
    let own = thresholds(&scores, SITE_MARGIN, LOWEST).ok_or_else(too_few)?;
    // A dozen accounts give a poor quantile, so few of them can raise a threshold but barely lower it.
    let trust = accounts.len() as f32 / (accounts.len() as f32 + HALF_TRUST);
    let leaned = Thresholds(std::array::from_fn(|rate| {
        own.0[rate] + (1.0 - trust) * (usual.0[rate] - own.0[rate]).max(0.0)
    }));

    let model = Matcher::new(model(fit_without(&[])?, leaned));
    let after = measurement(model.id(), accounts.len(), |against| left_out_claims(leaned, against));
    Ok(Calibrated {
        model,
        report: Report { before: measure_accounts(matcher, &accounts, Default::default()), after },
    })
}
