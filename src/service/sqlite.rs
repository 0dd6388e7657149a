//! An SQLite file, which several processes of one machine can share.

use std::fs::OpenOptions;
use std::path::{self, Path};
use std::sync::{Mutex, PoisonError, mpsc};
use std::time::{Duration, Instant};
use std::{iter, thread};

use anyhow::anyhow;
use rusqlite::types::FromSql;
use rusqlite::{Connection, ErrorCode, TransactionBehavior};
use tokio::sync::oneshot;

use super::database::{CREATE, Swap};

/// An answered call outlasts a power cut, and what is erased is overwritten in the file.
const SETTINGS: &str = "
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA secure_delete = ON;";

const PATIENCE: Duration = Duration::from_secs(5);
const POLL: Duration = Duration::from_millis(1);
const MOST_IN_A_COMMIT: usize = 256;

type Job = (Swap, oneshot::Sender<anyhow::Result<bool>>);

pub(super) struct Sqlite {
    reader: Mutex<Connection>,
    writer: mpsc::Sender<Job>,
}

impl Sqlite {
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        // Given as it is, a name such as `:memory:` would be a database that nothing keeps.
        let path = path::absolute(path)?;
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        options.create(true).append(true).open(&path)?;

        let (reader, mut connection) = (connect(&path)?, connect(&path)?);
        let (writer, jobs) = mpsc::channel::<Job>();
        thread::spawn(move || {
            // Whatever has queued up during one commit shares the next, and its wait for the disk.
            while let Ok(first) = jobs.recv() {
                let batch = iter::once(first).chain(jobs.try_iter()).take(MOST_IN_A_COMMIT);
                let (swaps, replies): (Vec<_>, Vec<_>) = batch.unzip();
                let outcome = commit(&mut connection, &swaps);
                for (place, reply) in replies.into_iter().enumerate() {
                    _ = reply
                        .send(outcome.as_ref().map(|it| it[place]).map_err(|it| anyhow!("{it}")));
                }
            }
        });
        Ok(Self { reader: reader.into(), writer })
    }

    /// A read waits for no writer, and is over sooner than it could be handed to another thread.
    pub fn column<T: FromSql>(&self, sql: &str, key: &str) -> rusqlite::Result<Vec<T>> {
        let reader = self.reader.lock().unwrap_or_else(PoisonError::into_inner);
        reader.prepare_cached(sql)?.query_map([key], |row| row.get(0))?.collect()
    }

    pub async fn swap(&self, swap: Swap) -> anyhow::Result<bool> {
        let (reply, outcome) = oneshot::channel();
        self.writer.send((swap, reply)).map_err(|_| anyhow!("the writer has ended"))?;
        outcome.await?
    }
}

fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let (mut connection, start) = (Connection::open(path)?, Instant::now());
    // SQLite's own handler sleeps ever longer, and so starves beside a busy process.
    connection.busy_handler(Some(|tries: i32| {
        thread::sleep(POLL);
        POLL * tries.unsigned_abs() < PATIENCE
    }))?;
    // It is not called where two processes turn a new file to WAL at once.
    loop {
        match connection.execute_batch(&format!("{SETTINGS} {CREATE}")) {
            Err(error)
                if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy)
                    && start.elapsed() < PATIENCE =>
            {
                thread::sleep(POLL);
            }
            result => return result.map(|()| connection),
        }
    }
}

fn commit(connection: &mut Connection, swaps: &[Swap]) -> rusqlite::Result<Vec<bool>> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let run = |swap: &Swap| {
        // To SQLite, `$1` is a name and not a place.
        let mut statement = transaction.prepare_cached(swap.sql)?;
        statement.raw_bind_parameter("$1", &swap.key)?;
        for (name, value) in ["$2", "$3"].into_iter().zip(&swap.values) {
            statement.raw_bind_parameter(name, value)?;
        }
        Ok(statement.raw_execute()? == 1)
    };
    let won = swaps.iter().map(run).collect::<rusqlite::Result<_>>()?;
    transaction.commit()?;
    if swaps.iter().any(|it| it.is_deletion) {
        // Or the log would keep what was just erased. The commit stands even if this fails.
        _ = connection.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)");
    }
    Ok(won)
}
