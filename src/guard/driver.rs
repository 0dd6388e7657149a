//! Runs the rules on a store: read the record, apply the request, swap, and try again if that is lost.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::answer::Answer;
use super::calibration;
use super::error::{BadCall, GuardError};
use super::request::{Kind, Request, filled};
use super::rules::{Rules, Settings};
use crate::matcher::Matcher;

/// Every account's key starts so, and no other key does.
const ACCOUNT_PREFIX: &str = "account:";
pub(super) const MODEL_KEY: &str = "model";

/// Even with every byte escaped, PostgreSQL can index such a key.
const MOST_ACCOUNT_BYTES: usize = 800;

/// A swap is lost only when another is won, so this many take a crowd on one account.
const MOST_SWAPS: usize = 1000;

/// How long a guard goes without looking for a new calibration.
const MODEL_FRESH_MS: u64 = 30_000;

/// Bytes by key, and the time. It is all that a guard knows of the world.
#[allow(async_fn_in_trait, reason = "wasm's futures are not `Send`, and need not be")]
pub trait Store {
    /// Why a call failed.
    type Error;

    /// What a key holds.
    async fn get(&self, key: &str) -> Result<Option<Vec<u8>>, Self::Error>;

    /// Atomically writes `value`, if the key still holds `expected`. `None` is an absent key.
    async fn swap(
        &self,
        key: &str,
        expected: Option<&[u8]>,
        value: Option<&[u8]>,
    ) -> Result<bool, Self::Error>;

    /// Every key.
    async fn keys(&self) -> Result<Vec<String>, Self::Error>;

    /// The time, in Unix milliseconds.
    fn now_ms(&self) -> Result<i64, Self::Error>;
}

pub(super) type Outcome<T, S> = Result<T, GuardError<<S as Store>::Error>>;

/// A site's guard. Any number of them, in any language, can share a store.
#[derive(Debug)]
pub struct Guard {
    /// The rules with the model that calibrating starts from.
    pub(super) base: Rules,
    current: Mutex<Current>,
}

/// The model in use, and the stored bytes that it was chosen by.
#[derive(Debug)]
struct Current {
    matcher: Matcher,
    stored: Option<Vec<u8>>,
    read_ms: Option<i64>,
}

impl Guard {
    /// A guard that decides with this model, unless its store holds a calibration of it.
    pub fn new(matcher: Matcher, settings: Settings) -> Self {
        let current = Current { matcher: matcher.clone(), stored: None, read_ms: None }.into();
        Self { base: Rules { matcher, settings }, current }
    }

    /// The rules with the site's latest model.
    pub async fn rules<S: Store>(&self, store: &S) -> Outcome<Rules, S> {
        let now_ms = store.now_ms().map_err(GuardError::Store)?;
        let read_ms = self.current().read_ms;
        if read_ms.is_none_or(|it| it.abs_diff(now_ms) >= MODEL_FRESH_MS) {
            self.use_model(store.get(MODEL_KEY).await.map_err(GuardError::Store)?, now_ms);
        }
        Ok(Rules { matcher: self.current().matcher.clone(), settings: self.base.settings })
    }

    /// Answers a request, once the store holds what that answer rests on.
    pub async fn call<S: Store>(
        &self,
        store: &S,
        account: &str,
        request: &Request,
    ) -> Outcome<Answer, S> {
        let key = key_of(account)?;
        // Erasing needs no model.
        let rules = match request.0 {
            Kind::Withdraw => self.base.clone(),
            _ => self.rules(store).await?,
        };
        for _ in 0..MOST_SWAPS {
            let stored = store.get(&key).await.map_err(GuardError::Store)?;
            // Read after the record, or a slow store would look like a clock that ran back.
            let now_ms = store.now_ms().map_err(GuardError::Store)?;
            let (record, answer) = rules.apply(stored.as_deref(), request, now_ms)?;
            if record == stored || swap(store, &key, &stored, &record).await? {
                return Ok(answer);
            }
            // Another call has agreed. To try again could undo a withdrawal that followed it.
            if let Kind::Agree(_) = request.0 {
                return Ok(Answer::Agreed { created: false });
            }
        }
        Err(GuardError::Contended(MOST_SWAPS))
    }

    /// Stores the site's model, or removes it, and uses what it stored.
    pub(super) async fn store_model<S: Store>(
        &self,
        store: &S,
        model: Option<Vec<u8>>,
    ) -> Outcome<(), S> {
        for _ in 0..MOST_SWAPS {
            let stored = store.get(MODEL_KEY).await.map_err(GuardError::Store)?;
            if stored == model || swap(store, MODEL_KEY, &stored, &model).await? {
                self.use_model(model, store.now_ms().map_err(GuardError::Store)?);
                return Ok(());
            }
        }
        Err(GuardError::Contended(MOST_SWAPS))
    }

    fn use_model(&self, stored: Option<Vec<u8>>, now_ms: i64) {
        let mut current = self.current();
        if current.stored != stored {
            let own = stored.as_deref().and_then(|it| calibration::open(it, &self.base));
            current.matcher = own.unwrap_or_else(|| self.base.matcher.clone());
            current.stored = stored;
        }
        current.read_ms = Some(now_ms);
    }

    fn current(&self) -> MutexGuard<'_, Current> {
        self.current.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) async fn swap<S: Store>(
    store: &S,
    key: &str,
    expected: &Option<Vec<u8>>,
    value: &Option<Vec<u8>>,
) -> Outcome<bool, S> {
    store.swap(key, expected.as_deref(), value.as_deref()).await.map_err(GuardError::Store)
}

/// PostgreSQL's text can't hold a NUL, and some drivers end a string there.
fn key_of(account: &str) -> Result<String, BadCall> {
    if filled("account", account)?.len() > MOST_ACCOUNT_BYTES {
        return Err(BadCall::LongAccount(MOST_ACCOUNT_BYTES));
    }
    Ok(format!("{ACCOUNT_PREFIX}{}", account.replace('%', "%25").replace('\0', "%00")))
}

pub(super) fn is_account(key: &str) -> bool {
    key.starts_with(ACCOUNT_PREFIX)
}
