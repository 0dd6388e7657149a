// The pattern of docs/server.md, on a database. Call each inside a transaction, with the visitor as
// read in it: two requests that began from one template would lose one's update.
import type { Against, Arrival } from 'cursorprint/server';
import type { Question } from '../protocol.ts';
import type { Visitor } from './accounts.ts';
import type { Database } from './database.ts';
import type { Model } from './model.ts';

const MOST_SAMPLES = 50;
const SAMPLE_KEPT_MS = 30 * 60_000;

export class Movement {
  constructor(
    private readonly database: Database,
    private readonly model: Model,
  ) {}

  /** Keeps a sample until checkout, and says whether it did. */
  keep({ signIn, consent }: Visitor, sample: Uint8Array): boolean {
    if (!consent) return false;
    const receivedAt = Date.now();
    try {
      this.model.matcher.join([{ sample, receivedAt }]);
    } catch {
      return false; // Bytes that are no sample would spoil every later join.
    }
    // For the sign-in and not the account, or a thief's movement would mix with the owner's.
    this.database.query('INSERT INTO samples VALUES (?, ?, ?)', signIn, sample, receivedAt);
    const surplus = 'SELECT rowid FROM samples WHERE signIn = ? ORDER BY 1 DESC LIMIT -1 OFFSET ?';
    this.database.query(`DELETE FROM samples WHERE rowid IN (${surplus})`, signIn, MOST_SAMPLES);
    return true;
  }

  /** Why to ask for a code, or nothing if the movement is the customer's. */
  doubt(visitor: Visitor, sample: Uint8Array, against: Against): Question['because'] | undefined {
    if (!visitor.consent) return 'not-agreed';
    // Older samples say nothing of who is at the mouse now.
    if (!this.keep(visitor, sample)) return 'no-sample';
    if (!visitor.template || visitor.codesDue > 0) return 'learning';
    const match = this.model.matcher.verify(this.#visit(visitor), visitor.template, { against });
    this.#store(visitor, match.template);
    if (match.decision === 'accept') return undefined;
    if (match.reason && match.reason !== 'inconclusive') return match.reason;
    return match.newSetup ? 'new-setup' : (match.reason ?? 'unlike');
  }

  /** After a second proof, enrols the movement since the last absence or change of hand. */
  learn(visitor: Visitor, sample: Uint8Array): void {
    this.database.query(
      'UPDATE accounts SET codesDue = max(codesDue - 1, 0) WHERE id = ?',
      visitor.id,
    );
    if (!this.keep(visitor, sample)) return;
    try {
      const { matcher } = this.model;
      this.#store(visitor, matcher.enrol(this.#visit(visitor), visitor.template, { force: true }));
    } catch (error) {
      // A refusal, as of too little movement, must not cost the order.
      if (!Object(error).reason) throw error;
    }
  }

  /** Movement confirms one order. */
  discard({ signIn }: Visitor): void {
    this.database.query('DELETE FROM samples WHERE signIn = ?', signIn);
  }

  /** Deletes the samples of visits that never came to a checkout. */
  sweep(): void {
    this.database.query('DELETE FROM samples WHERE receivedAt < ?', Date.now() - SAMPLE_KEPT_MS);
  }

  #visit({ signIn }: Visitor): Uint8Array {
    const sql = 'SELECT sample, receivedAt FROM samples WHERE signIn = ? ORDER BY rowid';
    return this.model.matcher.join(this.database.query<Arrival>(sql, signIn));
  }

  #store({ id }: Visitor, template: Uint8Array): void {
    this.database.query('UPDATE accounts SET template = ? WHERE id = ?', template, id);
  }
}
