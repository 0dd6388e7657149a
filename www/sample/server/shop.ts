import { randomBytes } from 'node:crypto';
import { Guard, type Source, sqlStore } from 'cursorprint/server';
import { Accounts } from './accounts.ts';
import { Checkout } from './checkout.ts';
import { Codes } from './codes.ts';
import { Database } from './database.ts';
import { migrate } from './migrations.ts';

const CALIBRATE_MS = 3_600_000;

export type Shop = Awaited<ReturnType<typeof openShop>>;

/** The parts of the sample site's server, on a SQLite file that is created if it is missing. */
export async function openShop(file: string, model?: Source) {
  const database = new Database(file);
  const store = sqlStore((sql, values) =>
    database.transaction(() => database.query(sql, ...values)),
  );
  const guard = await Guard.open({ store, model });
  await migrate(database, guard);
  const codes = new Codes(database);
  const calibrating = setInterval(() => guard.calibrate().catch(console.error), CALIBRATE_MS);
  return {
    database,
    guard,
    codes,
    accounts: new Accounts(database, guard),
    checkout: new Checkout(database, guard, codes),
    /** Stands in for the staff's own sign-in. */
    shopkeeperKey: randomBytes(16).toString('hex'),
    close() {
      clearInterval(calibrating);
      database.close();
    },
  };
}
