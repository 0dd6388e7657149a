import { createHash, randomBytes } from 'node:crypto';
import sqlite from 'node-sqlite3-wasm';
import type { Order } from '../protocol.ts';

const SESSION_MS = 7 * 24 * 3600 * 1000;
const COHORT_SIZE = 50;

const SCHEMA = `
  -- An erased template is overwritten in the file, and not merely unlinked.
  PRAGMA secure_delete = ON;
  CREATE TABLE IF NOT EXISTS accounts (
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
  );`;

export interface Customer {
  id: number;
  name: string;
  password: Uint8Array;
  agreedAt: number | null;
  template: Uint8Array | null;
}

export interface Visitor extends Customer {
  /** This session's movement was rejected, and its password has not been given since. */
  doubted: 0 | 1;
}

const hashed = (token: string) => createHash('sha256').update(token).digest('hex');

/** The shop's SQLite database. Every call is synchronous. */
export class Records {
  readonly #database: sqlite.Database;

  constructor(file: string) {
    this.#database = new sqlite.Database(file);
    this.#database.exec(SCHEMA);
  }

  close(): void {
    this.#database.close();
  }

  /** Keeps any other writer out between `work`'s reads and its writes. */
  transaction<T>(work: () => T): T {
    this.#database.exec('BEGIN IMMEDIATE');
    try {
      const result = work();
      this.#database.exec('COMMIT');
      return result;
    } finally {
      if (this.#database.inTransaction) this.#database.exec('ROLLBACK');
    }
  }

  /** The new account, or nothing if the name is taken. */
  addCustomer(name: string, password: Uint8Array): Customer | undefined {
    const sql = 'INSERT OR IGNORE INTO accounts (name, password) VALUES (?, ?) RETURNING *';
    return this.#rows<Customer>(sql, name, password)[0];
  }

  customer(name: string): Customer | undefined {
    return this.#rows<Customer>('SELECT * FROM accounts WHERE name = ?', name)[0];
  }

  openSession({ id }: Customer): string {
    const token = randomBytes(32).toString('hex');
    this.#rows('DELETE FROM sessions WHERE endsAt < ?', Date.now());
    const sql = 'INSERT INTO sessions (tokenHash, account, endsAt) VALUES (?, ?, ?)';
    this.#rows(sql, hashed(token), id, Date.now() + SESSION_MS);
    return token;
  }

  visitor(token: string): Visitor | undefined {
    const sql = `SELECT accounts.*, doubted FROM sessions JOIN accounts ON id = account
      WHERE tokenHash = ? AND endsAt > ?`;
    return this.#rows<Visitor>(sql, hashed(token), Date.now())[0];
  }

  setDoubted(token: string, doubted: boolean): void {
    this.#rows('UPDATE sessions SET doubted = ? WHERE tokenHash = ?', doubted, hashed(token));
  }

  closeSession(token: string): void {
    this.#rows('DELETE FROM sessions WHERE tokenHash = ?', hashed(token));
  }

  agree({ id }: Customer): void {
    this.#rows('UPDATE accounts SET agreedAt = ifnull(agreedAt, ?) WHERE id = ?', Date.now(), id);
  }

  withdraw({ id }: Customer): void {
    this.#rows('UPDATE accounts SET agreedAt = NULL, template = NULL WHERE id = ?', id);
  }

  setTemplate({ id }: Customer, template: Uint8Array): void {
    this.#rows('UPDATE accounts SET template = ? WHERE id = ?', template, id);
  }

  /** Some other customers' templates. */
  cohort({ id }: Customer): Uint8Array[] {
    const sql = 'SELECT template FROM accounts WHERE template NOT NULL AND id != ? LIMIT ?';
    const rows = this.#rows<{ template: Uint8Array }>(sql, id, COHORT_SIZE);
    return rows.map(({ template }) => template);
  }

  addOrder({ id }: Customer, packets: string, confirmedBy: Order['confirmedBy']): Order {
    const sql = 'INSERT INTO orders (account, packets, confirmedBy) VALUES (?, ?, ?)';
    const { lastInsertRowid } = this.#database.run(sql, [id, packets, confirmedBy]);
    return { number: Number(lastInsertRowid), packets, confirmedBy };
  }

  orders({ id }: Customer): Order[] {
    const sql = 'SELECT number, packets, confirmedBy FROM orders WHERE account = ? ORDER BY number';
    return this.#rows(sql, id);
  }

  #rows<Row>(sql: string, ...values: sqlite.JSValue[]): Row[] {
    return this.#database.all(sql, values) as Row[];
  }
}
