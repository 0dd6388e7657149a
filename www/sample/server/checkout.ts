// An order is placed on the movement, or else held until a one-time code is given.
import { randomInt } from 'node:crypto';
import type { Calls, Order, Question } from '../protocol.ts';
import type { Customer, Visitor } from './accounts.ts';
import type { Database } from './database.ts';
import { Problem } from './http.ts';
import type { Mailbox } from './mailbox.ts';
import type { Movement } from './movement.ts';
import type { Policy } from './policy.ts';

const CODE_MS = 10 * 60_000;
const MOST_WRONG_CODES = 5;
const ORDERS = 'SELECT number, packets, confirmedBy FROM orders WHERE account = ?';

interface HeldOrder extends Question {
  id: string;
  packets: string;
  code: string;
  codeEndsAt: number;
}

export class Checkout {
  constructor(
    private readonly database: Database,
    private readonly movement: Movement,
    private readonly policy: Policy,
    private readonly mailbox: Mailbox,
  ) {}

  orders({ id }: Customer): Order[] {
    return this.database.query(`${ORDERS} ORDER BY number`, id);
  }

  order(visitor: Visitor, id: string, packets: string[], sample: Uint8Array): Calls['order'][1] {
    const placed = this.#placed(visitor, id);
    if (placed) return { placed };
    const order = { id, packets: packets.join(', ') };
    const held = this.#held(visitor);
    // The decision stands until the code is given. To try until the dice fall right must not work.
    if (held) {
      this.movement.keep(visitor, sample);
      return this.#hold(visitor, order, held);
    }
    const strict = this.policy.strictness(visitor, packets);
    const because = this.movement.doubt(visitor, sample, strict ? 'anyone' : 'remote');
    if (because) return this.#hold(visitor, order, { because, strict });
    return this.#place(visitor, order, 'movement');
  }

  /** Gives nothing for a wrong code. To throw would roll back the count of them. */
  confirm(visitor: Visitor, id: string, code: string, sample: Uint8Array) {
    const placed = this.#placed(visitor, id);
    if (placed) return { placed };
    const [held, now] = [this.#held(visitor), Date.now()];
    if (held?.id !== id || held.codeEndsAt <= now) {
      throw new Problem(410, 'That code has run out. Place the order again for a new one.');
    }
    // Counted for the account, since whoever has the password can sign in any number of times.
    this.database.query('DELETE FROM wrongCodes WHERE triedAt <= ?', now - CODE_MS);
    const wrong = this.database.query('SELECT 1 FROM wrongCodes WHERE account = ?', visitor.id);
    if (wrong.length >= MOST_WRONG_CODES) {
      throw new Problem(429, 'There have been too many wrong codes. Try again in ten minutes.');
    }
    if (code !== held.code) {
      return void this.database.query('INSERT INTO wrongCodes VALUES (?, ?)', visitor.id, now);
    }
    this.movement.learn(visitor, sample);
    this.abandon(visitor);
    return this.#place(visitor, held, 'code');
  }

  /** Drops the sign-in's held order, and its letter. */
  abandon({ signIn }: Visitor): void {
    const sql = 'DELETE FROM heldOrders WHERE signIn = ? RETURNING code';
    for (const { code } of this.database.query<HeldOrder>(sql, signIn)) this.mailbox.discard(code);
  }

  #hold(visitor: Visitor, { id, packets }: Wanted, { because, strict }: Question) {
    const held = this.#held(visitor);
    // A code confirms the packets that its letter names, and no others.
    const { code, codeEndsAt } =
      held?.packets === packets && held.codeEndsAt > Date.now()
        ? held
        : { code: `${randomInt(1e6)}`.padStart(6, '0'), codeEndsAt: Date.now() + CODE_MS };
    this.abandon(visitor);
    const sql = 'INSERT INTO heldOrders VALUES (?, ?, ?, ?, ?, ?, ?)';
    this.database.query(sql, visitor.signIn, id, packets, because, strict, code, codeEndsAt);
    this.mailbox.send({ to: visitor.name, packets, code }, codeEndsAt);
    return { ask: { because, strict } };
  }

  #place(visitor: Visitor, { id, packets }: Wanted, confirmedBy: Order['confirmedBy']) {
    this.movement.discard(visitor);
    this.policy.noteOwner(visitor);
    const sql = 'INSERT INTO orders (account, id, packets, confirmedBy) VALUES (?, ?, ?, ?)';
    this.database.query(sql, visitor.id, id, packets, confirmedBy);
    return { placed: this.#placed(visitor, id) as Order };
  }

  #placed(customer: Customer, id: string): Order | undefined {
    return this.database.query<Order>(`${ORDERS} AND id = ?`, customer.id, id)[0];
  }

  #held({ signIn }: Visitor): HeldOrder | undefined {
    return this.database.query<HeldOrder>('SELECT * FROM heldOrders WHERE signIn = ?', signIn)[0];
  }
}

type Wanted = Pick<HeldOrder, 'id' | 'packets'>;
