// Opens the shop's SQLite file, however its last server ended.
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

  /** Runs several statements. */
  script(sql: string): void {
    this.#sqlite.exec(sql);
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
