// One-time codes, which are this shop's second proof.
import { randomInt } from 'node:crypto';
import type { Letter } from '../protocol.ts';
import type { Visitor } from './accounts.ts';
import type { Database } from './database.ts';
import { Problem } from './http.ts';

const CODE_MS = 10 * 60_000;
const MOST_WRONG_CODES = 5;

/** A sign-in waits for at most one code of each kind. */
type Kind = 'order' | 'removal';

/** What a code confirms. */
interface Matter {
  id: string;
  /** As its letter names it: the packets, or the computer. */
  about: string;
  /** Why it was asked for, as JSON. */
  question: string;
}

type Sent = Matter & { code: string; endsAt: number };

export class Codes {
  constructor(private readonly database: Database) {}

  /** A code confirms what its letter names and nothing else, so a change takes a new one. */
  send(visitor: Visitor, kind: Kind, { id, about, question }: Matter): void {
    const earlier = this.awaited(visitor, kind);
    const { code, endsAt } =
      earlier?.about === about
        ? earlier
        : { code: `${randomInt(1e6)}`.padStart(6, '0'), endsAt: Date.now() + CODE_MS };
    const sql = 'INSERT OR REPLACE INTO codes VALUES (?, ?, ?, ?, ?, ?, ?)';
    this.database.query(sql, visitor.signIn, kind, id, about, question, code, endsAt);
  }

  awaited({ signIn }: Visitor, kind: Kind): Sent | undefined {
    const sql = 'SELECT * FROM codes WHERE signIn = ? AND kind = ? AND endsAt > ?';
    return this.database.query<Sent>(sql, signIn, kind, Date.now())[0];
  }

  /** Gives what the code confirms, or throws. */
  verify(visitor: Visitor, kind: Kind, id: string, code: string): Matter {
    const [sent, now] = [this.awaited(visitor, kind), Date.now()];
    if (sent?.id !== id)
      throw new Problem(410, 'That code has run out. Start again for a new one.');
    // Counted for the account, since whoever has the password can sign in any number of times.
    this.database.query('DELETE FROM wrongCodes WHERE triedAt <= ?', now - CODE_MS);
    const wrong = this.database.query('SELECT 1 FROM wrongCodes WHERE account = ?', visitor.id);
    if (wrong.length >= MOST_WRONG_CODES) {
      throw new Problem(429, 'There have been too many wrong codes. Try again in ten minutes.');
    }
    if (code === sent.code) return sent;
    this.database.query('INSERT INTO wrongCodes VALUES (?, ?)', visitor.id, now);
    throw new Problem(403, 'That is not the code.');
  }

  discard({ signIn }: Visitor, kind: Kind): void {
    this.database.query('DELETE FROM codes WHERE signIn = ? AND kind = ?', signIn, kind);
  }

  /** Stands in for every customer's e-mail or phone, where a real shop would send the codes. */
  letters(): Letter[] {
    const sql = `SELECT name AS "to", kind, about, code FROM codes
      JOIN sessions ON tokenHash = signIn JOIN accounts ON accounts.id = account
      WHERE codes.endsAt > ? ORDER BY codes.rowid DESC`;
    return this.database.query(sql, Date.now());
  }
}
