// Opens the shop's SQLite file, of any release, however its last server ended.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import sqlite from 'node-sqlite3-wasm';

// This SQLite takes its own lock for another writer's, and so never rolls back the journal of a
// commit that was cut short. It does recover a write-ahead log, for which it must hold the file alone.
const SETTINGS = `
  PRAGMA locking_mode = EXCLUSIVE;
  PRAGMA journal_mode = WAL;
  PRAGMA foreign_keys = ON;
  -- An erased template is overwritten in the file, and not merely unlinked.
  PRAGMA secure_delete = ON;`;

/** A file's `user_version` counts those that it has had. The first release did not set it. */
const MIGRATIONS = [
  `CREATE TABLE IF NOT EXISTS accounts (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    password BLOB NOT NULL,
    agreedAt INTEGER,
    template BLOB CHECK (template IS NULL OR agreedAt IS NOT NULL)
  );
  CREATE TABLE IF NOT EXISTS sessions (
    tokenHash TEXT PRIMARY KEY,
    account INTEGER NOT NULL REFERENCES accounts,
    endsAt INTEGER NOT NULL,
    doubted INTEGER NOT NULL DEFAULT 0
  );
  CREATE TABLE IF NOT EXISTS orders (
    number INTEGER PRIMARY KEY,
    account INTEGER NOT NULL REFERENCES accounts,
    packets TEXT NOT NULL,
    confirmedBy TEXT NOT NULL
  );`,

  `ALTER TABLE accounts ADD consent TEXT;
  ALTER TABLE accounts ADD codesDue INTEGER NOT NULL DEFAULT 0;
  UPDATE accounts SET consent = lower(hex(randomblob(32))) WHERE agreedAt NOT NULL;
  CREATE UNIQUE INDEX accountsByConsent ON accounts (consent);
  DELETE FROM sessions WHERE doubted;
  ALTER TABLE sessions DROP doubted;
  ALTER TABLE sessions ADD presentAt INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE sessions ADD wasAbsent INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE orders ADD id TEXT;
  CREATE UNIQUE INDEX ordersById ON orders (account, id);
  CREATE TABLE samples (
    signIn TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
    sample BLOB NOT NULL,
    receivedAt INTEGER NOT NULL
  );
  CREATE INDEX samplesBySignIn ON samples (signIn);
  CREATE TABLE heldOrders (
    signIn TEXT PRIMARY KEY REFERENCES sessions ON DELETE CASCADE,
    id TEXT NOT NULL,
    packets TEXT NOT NULL,
    because TEXT NOT NULL,
    strict TEXT,
    code TEXT NOT NULL,
    codeEndsAt INTEGER NOT NULL
  );
  CREATE TABLE wrongCodes (account INTEGER NOT NULL REFERENCES accounts, triedAt INTEGER NOT NULL);
  CREATE TABLE models (base TEXT PRIMARY KEY, calibrated BLOB NOT NULL);`,
];

export class Database {
  readonly #sqlite: sqlite.Database;
  readonly #owner: string;

  constructor(file: string) {
    this.#owner = `${file}.pid`;
    const owner = existsSync(this.#owner) && Number(readFileSync(this.#owner, 'utf8'));
    // In a container, a new server gets the number of the last.
    if (owner && owner !== process.pid && isRunning(owner)) {
      throw new Error(
        `${file} is in use by process ${owner}. If that is no shop, delete ${this.#owner}`,
      );
    }
    writeFileSync(this.#owner, `${process.pid}`);
    // The lock is a folder, which outlives a process that is killed.
    rmSync(`${file}.lock`, { recursive: true, force: true });
    this.#sqlite = new sqlite.Database(file);
    this.#sqlite.exec(SETTINGS);
    this.transaction(() => {
      const done = Number(this.#sqlite.get('PRAGMA user_version')?.user_version);
      for (const [place, migration] of MIGRATIONS.entries()) {
        if (place >= done) this.#sqlite.exec(`${migration} PRAGMA user_version = ${place + 1};`);
      }
    });
  }

  close(): void {
    this.#sqlite.close();
    rmSync(this.#owner, { force: true });
  }

  /** Does all of `work`, which must be synchronous, or none of it. */
  transaction<T>(work: () => T): T {
    this.#sqlite.exec('BEGIN IMMEDIATE');
    try {
      const result = work();
      // Or the log would keep what was just erased.
      this.#sqlite.exec('COMMIT; PRAGMA wal_checkpoint(TRUNCATE)');
      return result;
    } finally {
      if (this.#sqlite.inTransaction) this.#sqlite.exec('ROLLBACK');
    }
  }

  query<Row>(sql: string, ...values: sqlite.JSValue[]): Row[] {
    return this.#sqlite.all(sql, values) as Row[];
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
