import { createHash, randomBytes } from 'node:crypto';
import type { Database } from './database.ts';

const SIGN_IN_MS = 7 * 24 * 3600 * 1000;

/** One visit makes a poor template, and calibrating needs several of each account. */
const FIRST_CODES = 3;

export interface Customer {
  id: number;
  name: string;
  password: Uint8Array;
  consent: string | null;
  codesDue: number;
  template: Uint8Array | null;
}

/** A customer, or whoever has their password, in one sign-in. */
export interface Visitor extends Customer {
  signIn: string;
}

const newToken = () => randomBytes(32).toString('hex');
const hashed = (token: string) => createHash('sha256').update(token).digest('hex');

/** Customers, their sign-ins and their consent. */
export class Accounts {
  constructor(private readonly database: Database) {}

  /** The new account, or nothing if the name is taken. */
  add(name: string, password: Uint8Array): Customer | undefined {
    const sql = 'INSERT OR IGNORE INTO accounts (name, password) VALUES (?, ?) RETURNING *';
    return this.database.query<Customer>(sql, name, password)[0];
  }

  named(name: string): Customer | undefined {
    return this.database.query<Customer>('SELECT * FROM accounts WHERE name = ?', name)[0];
  }

  /** Gives the token for the cookie. */
  signIn({ id }: Customer): string {
    const [token, now] = [newToken(), Date.now()];
    this.database.query('DELETE FROM sessions WHERE endsAt < ?', now);
    const sql = 'INSERT INTO sessions (tokenHash, account, endsAt, presentAt) VALUES (?, ?, ?, ?)';
    this.database.query(sql, hashed(token), id, now + SIGN_IN_MS, now);
    return token;
  }

  visitor(token: string): Visitor | undefined {
    const sql = `SELECT accounts.*, tokenHash AS signIn FROM sessions JOIN accounts ON id = account
      WHERE tokenHash = ? AND endsAt > ?`;
    return this.database.query<Visitor>(sql, hashed(token), Date.now())[0];
  }

  /** The sign-in's samples and its held order go with it. */
  signOut(token: string): void {
    this.database.query('DELETE FROM sessions WHERE tokenHash = ?', hashed(token));
  }

  /** Gives the customer as they now are. To agree twice changes nothing. */
  agree(customer: Customer): Customer {
    const sql = `UPDATE accounts SET agreedAt = ?, consent = ?, codesDue = ?
      WHERE id = ? AND consent IS NULL RETURNING *`;
    const values = [Date.now(), newToken(), FIRST_CODES, customer.id];
    return this.database.query<Customer>(sql, ...values)[0] ?? customer;
  }

  /** Needs no sign-in, which may have ended while the browser was offline. */
  withdraw(consent: string): void {
    const signIns =
      'SELECT tokenHash FROM sessions JOIN accounts ON id = account WHERE consent = ?';
    this.database.query(`DELETE FROM samples WHERE signIn IN (${signIns})`, consent);
    const sql = `UPDATE accounts SET agreedAt = NULL, consent = NULL, codesDue = 0, template = NULL
      WHERE consent = ?`;
    this.database.query(sql, consent);
  }
}
