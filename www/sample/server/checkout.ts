// An order is placed on the movement, or else held until a one-time code is given.
import type { Check, CheckReason, Guard } from 'cursorprint/server';
import type { Calls, HeldOrder, Order, Question } from '../protocol.ts';
import type { Customer, Visitor } from './accounts.ts';
import type { Codes } from './codes.ts';
import type { Database } from './database.ts';

const LARGE_ORDER_PACKETS = 4;
const ORDERS = 'SELECT number, packets, confirmedBy FROM orders WHERE account = ?';

/** What a customer is told. Any finer reason would guide a forger. */
const TOLD: Partial<Record<CheckReason, Question['because']>> = {
  'not-agreed': 'not-agreed',
  'still-learning': 'learning',
  'first-proof': 'learning',
  'awaiting-proof': 'earlier-doubt',
  'too-many-failures': 'earlier-doubt',
  'no-sample': 'no-sample',
  'bad-sample': 'no-sample',
  'touch-only': 'touch-only',
  'too-little-movement': 'too-little-movement',
  'too-little-since-absence': 'too-little-movement',
  'new-setup': 'new-setup',
};

export class Checkout {
  constructor(
    private readonly database: Database,
    private readonly guard: Guard,
    private readonly codes: Codes,
  ) {}

  orders({ id }: Customer): Order[] {
    return this.database.query(`${ORDERS} ORDER BY number`, id);
  }

  held(visitor: Visitor): HeldOrder | null {
    const held = this.codes.awaited(visitor, 'order');
    return held
      ? { id: held.id, packets: held.about.split(', '), ask: JSON.parse(held.question) }
      : null;
  }

  async order(
    visitor: Visitor,
    id: string,
    packets: string[],
    sample: Uint8Array,
  ): Promise<Calls['order'][1]> {
    const placed = this.#placed(visitor, id);
    if (placed) return { placed };
    const against = packets.length >= LARGE_ORDER_PACKETS ? 'anyone' : 'remote';
    const check = await this.guard.check(`${visitor.id}`, visitor.signIn, id, sample, { against });
    const about = packets.join(', ');
    if (!check.ask) return this.#place(visitor, id, about, check.proven ? 'code' : 'movement');
    const ask = questionOf(check);
    this.codes.send(visitor, 'order', { id, about, question: JSON.stringify(ask) });
    return { ask };
  }

  async confirm(visitor: Visitor, id: string, code: string, sample: Uint8Array) {
    const placed = this.#placed(visitor, id);
    if (placed) return { placed };
    const { about } = this.codes.verify(visitor, 'order', id, code);
    await this.guard.proven(`${visitor.id}`, visitor.signIn, id, sample);
    return this.#place(visitor, id, about, 'code');
  }

  /** Two copies of a request may both come this far, and the id is unique. */
  #place(visitor: Visitor, id: string, packets: string, confirmedBy: Order['confirmedBy']) {
    this.database.transaction(() => {
      const sql =
        'INSERT OR IGNORE INTO orders (account, id, packets, confirmedBy) VALUES (?, ?, ?, ?)';
      this.database.query(sql, visitor.id, id, packets, confirmedBy);
      this.codes.discard(visitor, 'order');
    });
    return { placed: this.#placed(visitor, id) as Order };
  }

  #placed(customer: Customer, id: string): Order | undefined {
    return this.database.query<Order>(`${ORDERS} AND id = ?`, customer.id, id)[0];
  }
}

function questionOf({ reason, against, afterAbsence }: Check): Question {
  const strict = afterAbsence ? 'absence' : against === 'anyone' ? 'large' : null;
  return { because: TOLD[reason] ?? 'unsure', strict };
}
