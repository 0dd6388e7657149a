//! What all requests share.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::Duration;

use anyhow::anyhow;
use sha2::{Digest, Sha256};
use tokio::runtime::Handle;
use tokio::sync::Mutex;

use super::database::Database;
use super::metrics::Metrics;
use super::problem::Problem;
use crate::guard::{Adoption, Answer, Guard, GuardError, GuardReport, Request, Store};

/// A checkout is waiting, so a database that hangs must become an error.
const PATIENCE: Duration = Duration::from_secs(10);

const QUEUES: usize = 4096;

pub(super) struct Service {
    guard: Guard,
    database: Database,
    token_hash: [u8; 32],
    pub metrics: Metrics,
    /// One account's requests take turns. They would be right without, but lose many swaps.
    queues: Vec<Mutex<()>>,
    hasher: RandomState,
    /// One pass over all accounts runs at a time, which bounds its memory and leaves cores free.
    surveying: Arc<Mutex<()>>,
}

impl Service {
    pub async fn open(guard: Guard, database: Database, token: &str) -> anyhow::Result<Self> {
        guard.rules(&database).await.map_err(|error| anyhow!("{error:#}"))?;
        Ok(Self {
            guard,
            database,
            token_hash: Sha256::digest(token).into(),
            metrics: Metrics::new(),
            queues: (0..QUEUES).map(|_| Mutex::new(())).collect(),
            hasher: RandomState::new(),
            surveying: Arc::default(),
        })
    }

    /// Comparing hashes takes a time that says nothing of the token.
    pub fn is_token(&self, given: &str) -> bool {
        Sha256::digest(given)[..] == self.token_hash
    }

    pub async fn call(&self, account: &str, request: &Request) -> Result<Answer, Problem> {
        let answer = in_time(async {
            let _turn = self.queues[self.hasher.hash_one(account) as usize % QUEUES].lock().await;
            self.guard.call(&self.database, account, request).await
        });
        answer.await.inspect(|answer| self.metrics.note_answer(answer))
    }

    pub async fn check_health(&self) -> Result<(), Problem> {
        in_time(async { self.database.get("").await.map(drop).map_err(GuardError::Store) }).await
    }

    pub async fn calibrate(self: Arc<Self>) -> Result<Adoption, Problem> {
        self.survey(|it, runtime| runtime.block_on(it.guard.calibrate(&it.database))).await
    }

    pub async fn report(self: Arc<Self>) -> Result<GuardReport, Problem> {
        self.survey(|it, runtime| runtime.block_on(it.guard.report(&it.database))).await
    }

    /// Does long work on a thread of its own, so that no check waits for it.
    async fn survey<T: Send + 'static>(
        self: Arc<Self>,
        work: fn(&Self, Handle) -> Result<T, GuardError<anyhow::Error>>,
    ) -> Result<T, Problem> {
        let turn = self.surveying.clone().lock_owned().await;
        let outcome = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            work(&self, Handle::current())
        });
        Ok(outcome.await.map_err(Problem::unavailable)??)
    }
}

async fn in_time<T>(
    work: impl Future<Output = Result<T, GuardError<anyhow::Error>>>,
) -> Result<T, Problem> {
    let outcome = tokio::time::timeout(PATIENCE, work).await;
    Ok(outcome.map_err(|_| Problem::unavailable("the database did not answer in time"))??)
}
