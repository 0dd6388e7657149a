//! PostgreSQL, which any number of replicas can share.

use std::time::Duration;

use anyhow::anyhow;
use deadpool_postgres::{Manager, Pool, Runtime};
use tokio_postgres::config::SslMode;
use tokio_postgres::types::{FromSqlOwned, ToSql};
use tokio_postgres::{Config, NoTls};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::database::{CREATE, GET, Swap};

const CONNECTIONS: usize = 16;
const PATIENCE: Duration = Duration::from_secs(5);

pub(super) struct Postgres(Pool);

impl Postgres {
    pub async fn open(address: &str) -> anyhow::Result<Self> {
        let mut config: Config = address.parse()?;
        // Or a connection to a server that has vanished would stay in the pool for many minutes.
        config.tcp_user_timeout(config.get_tcp_user_timeout().copied().unwrap_or(PATIENCE));
        let manager = if config.get_ssl_mode() == SslMode::Require {
            let (tls, _) = MakeRustlsConnect::with_native_certs()
                .map_err(|_| anyhow!("no root certificate was found; name one in SSL_CERT_FILE"))?;
            Manager::new(config, tls)
        } else {
            Manager::new(config, NoTls)
        };
        let builder = Pool::builder(manager).max_size(CONNECTIONS).runtime(Runtime::Tokio1);
        let pool = builder.create_timeout(Some(PATIENCE)).build()?;
        let client = pool.get().await?;
        if let Err(error) = client.batch_execute(CREATE).await {
            // Another replica may have just made the table, or this role may only use it.
            client.query(GET, &[&""]).await.map_err(|_| error)?;
        }
        Ok(Self(pool))
    }

    pub async fn column<T: FromSqlOwned>(&self, sql: &str, key: &str) -> anyhow::Result<Vec<T>> {
        let client = self.0.get().await?;
        let rows = client.query(&client.prepare_cached(sql).await?, &[&key]).await?;
        Ok(rows.iter().map(|row| row.try_get(0)).collect::<Result<_, _>>()?)
    }

    pub async fn swap(&self, swap: Swap) -> anyhow::Result<bool> {
        let client = self.0.get().await?;
        let mut values: Vec<&(dyn ToSql + Sync)> = vec![&swap.key];
        values.extend(swap.values.iter().map(|it| it as &(dyn ToSql + Sync)));
        // The server's detail of an error may quote the row.
        let brief = |error: tokio_postgres::Error| match error.as_db_error() {
            Some(error) => anyhow!("{}", error.message()),
            None => error.into(),
        };
        let statement = client.prepare_cached(swap.sql).await?;
        Ok(client.execute(&statement, &values).await.map_err(brief)? == 1)
    }
}
