//! Teaching the model a site's own accounts, and keeping the result in the store.

use serde::{Deserialize, Serialize};

use super::driver::{Guard, Outcome, Store};
use super::rules::Rules;
use super::survey::Survey;
use crate::matcher::Matcher;
use crate::train::{self, Calibrated, Measurement, TrainError};

/// What came of calibrating.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(all(test, not(target_arch = "wasm32")), derive(ts_rs::TS))]
pub struct Adoption {
    /// Whether the site's own space decides from now on. If not, the shipped model does, though
    /// more strictly against anyone if the accounts pass each other too often.
    pub adopted: bool,
    /// The shipped model's rates on the site's accounts; `null` with too few of them.
    pub before: Option<Measurement>,
    /// The rates of the site's model, on accounts that were left out of its fit.
    pub after: Option<Measurement>,
}

#[derive(Serialize, Deserialize)]
struct Stored<'a> {
    /// The id of the model that it was learnt from.
    base: u32,
    same_computer: bool,
    model: &'a [u8],
}

/// The stored model, if it is a calibration of this guard's own that holds under its settings.
pub(super) fn open(bytes: &[u8], rules: &Rules) -> Option<Matcher> {
    let Stored { base, same_computer, model } = postcard::from_bytes(bytes).ok()?;
    let holds = base == rules.matcher.id().0 && (rules.settings.same_computer || !same_computer);
    holds.then(|| Matcher::from_bytes(model).ok())?
}

impl Guard {
    /// Deletes what has expired, and learns afresh from the accounts that still agree. A model that
    /// is not adopted takes the last one with it, which may have learnt from people who withdrew.
    pub async fn calibrate<S: Store>(&self, store: &S) -> Outcome<Adoption, S> {
        let Rules { matcher, settings } = &self.base;
        let (base, same_computer) = (matcher.id().0, settings.same_computer);
        let templates = Survey::of(store, Some(&self.base)).await?.templates();
        let calibrated = match train::calibrate(matcher, &templates, same_computer) {
            Err(TrainError::TooFewAccounts(_) | TrainError::Degenerate) => None,
            result => Some(result?),
        };
        let report = calibrated.as_ref().map(|it| it.report);
        // One that is not adopted may still be stricter against anyone.
        let differs = |it: &Calibrated| it.model.contents.limits != matcher.contents.limits;
        let stored = calibrated.filter(|it| it.report.adopted || differs(it)).and_then(|it| {
            postcard::to_allocvec(&Stored { base, same_computer, model: &it.model.to_bytes() }).ok()
        });
        self.store_model(store, stored).await?;
        Ok(Adoption {
            adopted: report.is_some_and(|it| it.adopted),
            before: report.map(|it| it.before),
            after: report.map(|it| it.after),
        })
    }
}
