//! The guard over HTTP, for a site in any language, on SQLite or PostgreSQL.

mod database;
mod metrics;
mod postgres;
mod problem;
mod routes;
mod sqlite;
mod state;
mod upkeep;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use tokio::net::TcpListener;

use self::database::Database;
use self::state::Service;
use crate::guard::Guard;

/// After so long, a client that never finishes its request no longer keeps the service from ending.
const GRACE: Duration = Duration::from_secs(20);

/// Serves a guard until SIGTERM or Ctrl-C, and then finishes the requests that have begun.
/// `database` is a file's path or a PostgreSQL address. `on_ready` is told where it listens.
pub fn serve(
    guard: Guard,
    database: &str,
    listen: &str,
    token: &str,
    on_ready: impl FnOnce(SocketAddr),
) -> anyhow::Result<()> {
    let runtime = tokio::runtime::Runtime::new()?;
    let result = runtime.block_on(async {
        let listener = TcpListener::bind(listen)
            .await
            .with_context(|| format!("cannot listen on {listen}"))?;
        let service = Arc::new(Service::open(guard, Database::open(database).await?, token).await?);
        let (stop, later) = (stop_signal()?, stop_signal()?);
        on_ready(listener.local_addr()?);
        tokio::spawn(upkeep::run(service.clone()));
        let serving = axum::serve(listener, routes::router(service)).with_graceful_shutdown(stop);
        let impatience = async {
            later.await;
            tokio::time::sleep(GRACE).await;
        };
        tokio::select! {
            result = serving => Ok(result?),
            () = impatience => Ok(()),
        }
    });
    // A calibration of its own may be under way, and is not worth waiting for.
    runtime.shutdown_background();
    result
}

#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async { _ = tokio::signal::ctrl_c().await })
}

/// Writes a line of the log. No sample, account or sign-in is ever given to it.
fn log(text: impl std::fmt::Display) {
    use std::io::Write;
    _ = writeln!(std::io::stderr(), "{text}");
}
