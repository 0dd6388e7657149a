import { join } from 'node:path';
import { after, type TestContext } from 'node:test';
import { siteRoutes } from '../../../scripts/server.ts';
import { shopApi } from '../../../www/sample/server/calls.ts';
import { openShop, type Shop } from '../../../www/sample/server/shop.ts';
import { temporaryFolder } from '../support/data.ts';
import { BASE } from '../support/site.ts';

export const PASSWORD = 'a row of peas';

export const newFile = () => join(temporaryFolder(), 'shop.sqlite');

/** A shop with an empty database, for the tests of the calling file. */
export async function testShop(model?: string) {
  const file = newFile();
  const shop = await openShop(file, model);
  after(() => shop.close());
  return { shop, file, routes: { ...siteRoutes(BASE), [`${BASE}sample/api/`]: shopApi(shop) } };
}

/** The newest code that a customer was sent. */
export function codeFor({ codes }: Shop, name: string): string {
  return codes.letters().find(({ to }) => to === name)?.code ?? '';
}

/** The set-ups at which the guard knows a customer. */
export function setupsOf({ accounts, guard }: Shop, name: string) {
  return guard.setups(`${accounts.named(name)?.id}`);
}

/** Gives a function that moves this process's clock on, until the test ends. */
export function hastenedClock(test: TestContext): (ms: number) => void {
  const { now } = Date;
  let ahead = 0;
  Date.now = () => now() + ahead;
  test.after(() => Object.assign(Date, { now }));
  return (ms) => {
    ahead += ms;
  };
}
