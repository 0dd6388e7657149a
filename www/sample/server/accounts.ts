import { createHash, randomBytes } from 'node:crypto';
import type { Guard } from 'cursorprint/server';
import type { Database } from './database.ts';

const SIGN_IN_MS = 7 * 24 * 3600 * 1000;

export interface Customer {
  id: number;
  name: string;
  password: Uint8Array;
  consent: string | null;
  /** 1 once they have said "No thanks". */
  declined: number;
}

/** A customer, or whoever has their password, in one sign-in. */
export interface Visitor extends Customer {
  signIn: string;
}

const newToken = () => randomBytes(32).toString('hex');
const hashed = (token: string) => createHash('sha256').update(token).digest('hex');

/** Customers, their sign-ins and their consent. */
export class Accounts {
  constructor(
    private readonly database: Database,
    private readonly guard: Guard,
  ) {}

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
    const sql = 'INSERT INTO sessions (tokenHash, account, endsAt) VALUES (?, ?, ?)';
    this.database.query(sql, hashed(token), id, now + SIGN_IN_MS);
    return token;
  }

  visitor(token: string): Visitor | undefined {
    const sql = `SELECT accounts.*, tokenHash AS signIn FROM sessions JOIN accounts ON id = account
      WHERE tokenHash = ? AND endsAt > ?`;
    return this.database.query<Visitor>(sql, hashed(token), Date.now())[0];
  }

  /** The sign-in's codes go with it. */
  signOut(token: string): void {
    this.database.query('DELETE FROM sessions WHERE tokenHash = ?', hashed(token));
  }

  /** To agree twice changes nothing. */
  async agree({ id }: Customer): Promise<void> {
    const sql = `UPDATE accounts SET agreedAt = ?, consent = ?, declined = 0
      WHERE id = ? AND consent IS NULL`;
    this.database.query(sql, Date.now(), newToken(), id);
    await this.guard.agree(`${id}`);
  }

  decline({ id }: Customer): void {
    this.database.query('UPDATE accounts SET declined = 1 WHERE id = ? AND consent IS NULL', id);
  }

  /** Needs no sign-in, which may have ended while the browser was offline. */
  async withdraw(consent: string): Promise<void> {
    const sql = 'SELECT id FROM accounts WHERE consent = ?';
    const [customer] = this.database.query<Customer>(sql, consent);
    if (!customer) return;
    // In this order, a withdrawal that is cut short can be sent again.
    await this.guard.withdraw(`${customer.id}`);
    const end = 'UPDATE accounts SET agreedAt = NULL, consent = NULL WHERE consent = ?';
    this.database.query(end, consent);
  }
}
