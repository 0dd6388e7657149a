import { randomBytes } from 'node:crypto';
import type { Source } from 'cursorprint/server';
import { Accounts } from './accounts.ts';
import { Checkout } from './checkout.ts';
import { Database } from './database.ts';
import { Mailbox } from './mailbox.ts';
import { Model } from './model.ts';
import { Movement } from './movement.ts';
import { Policy } from './policy.ts';

const SWEEP_MS = 60_000;

export type Shop = Awaited<ReturnType<typeof openShop>>;

/** The parts of the sample site's server, on a SQLite file that is created if it is missing. */
export async function openShop(file: string, baseModel?: Source) {
  const database = new Database(file);
  const model = await Model.load(database, baseModel);
  const [movement, policy] = [new Movement(database, model), new Policy(database)];
  const mailbox = new Mailbox();
  const sweeping = setInterval(() => database.transaction(() => movement.sweep()), SWEEP_MS);
  return {
    database,
    model,
    movement,
    policy,
    mailbox,
    accounts: new Accounts(database),
    checkout: new Checkout(database, movement, policy, mailbox),
    /** Stands in for the staff's own sign-in. */
    shopkeeperKey: randomBytes(16).toString('hex'),
    close() {
      clearInterval(sweeping);
      database.close();
    },
  };
}
