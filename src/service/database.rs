//! The one table that the service, `sqlStore` and `sql_store` share.

use std::time::UNIX_EPOCH;

use anyhow::{Context, bail};

use super::postgres::Postgres;
use super::sqlite::Sqlite;
use crate::guard::Store;

pub(super) const CREATE: &str =
    "CREATE TABLE IF NOT EXISTS cursorprint (key TEXT PRIMARY KEY, value BYTEA NOT NULL)";
pub(super) const GET: &str = "SELECT value FROM cursorprint WHERE key = $1";
pub(super) const KEYS: &str = "SELECT key FROM cursorprint WHERE key > $1 ORDER BY key LIMIT 1000";

/// A statement that changes one row if the swap is won. It takes the key, and then the values.
pub(super) struct Swap {
    pub sql: &'static str,
    pub key: String,
    pub values: Vec<Vec<u8>>,
    pub is_deletion: bool,
}

pub(super) enum Database {
    Sqlite(Sqlite),
    Postgres(Postgres),
}

impl Database {
    pub async fn open(address: &str) -> anyhow::Result<Self> {
        // An address may hold a password, so no message repeats one.
        Ok(match address.split_once("://") {
            Some(("postgres" | "postgresql", _)) => {
                Self::Postgres(Postgres::open(address).await.context("cannot open PostgreSQL")?)
            }
            Some(_) => bail!("the database must be a file's path, or start with postgres://"),
            None => Self::Sqlite(
                Sqlite::open(address.as_ref()).with_context(|| format!("cannot open {address}"))?,
            ),
        })
    }
}

impl Store for Database {
    type Error = anyhow::Error;

    async fn get(&self, key: &str) -> anyhow::Result<Option<Vec<u8>>> {
        Ok(match self {
            Self::Sqlite(it) => it.column(GET, key)?.pop(),
            Self::Postgres(it) => it.column(GET, key).await?.pop(),
        })
    }

    async fn swap(
        &self,
        key: &str,
        expected: Option<&[u8]>,
        value: Option<&[u8]>,
    ) -> anyhow::Result<bool> {
        let sql = match (expected, value) {
            (None, None) => return Ok(self.get(key).await?.is_none()),
            (None, Some(_)) => "INSERT INTO cursorprint VALUES ($1, $2) ON CONFLICT DO NOTHING",
            (Some(_), None) => "DELETE FROM cursorprint WHERE key = $1 AND value = $2",
            (Some(_), Some(_)) => "UPDATE cursorprint SET value = $3 WHERE key = $1 AND value = $2",
        };
        let values = [expected, value].into_iter().flatten().map(<[u8]>::to_vec).collect();
        let swap = Swap { sql, key: key.to_owned(), values, is_deletion: value.is_none() };
        match self {
            Self::Sqlite(it) => it.swap(swap).await,
            Self::Postgres(it) => it.swap(swap).await,
        }
    }

    async fn keys(&self) -> anyhow::Result<Vec<String>> {
        let mut keys: Vec<String> = Vec::new();
        loop {
            let last = keys.last().map_or("", String::as_str);
            let page: Vec<String> = match self {
                Self::Sqlite(it) => it.column(KEYS, last)?,
                Self::Postgres(it) => it.column(KEYS, last).await?,
            };
            if page.is_empty() {
                return Ok(keys);
            }
            keys.extend(page);
        }
    }

    fn now_ms(&self) -> anyhow::Result<i64> {
        Ok(UNIX_EPOCH.elapsed()?.as_millis().try_into()?)
    }
}
