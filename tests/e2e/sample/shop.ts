import { join } from 'node:path';
import { after } from 'node:test';
import { siteRoutes } from '../../../scripts/server.ts';
import { openShop } from '../../../www/sample/server/shop.ts';
import { temporaryFolder } from '../support/data.ts';
import { BASE } from '../support/site.ts';

export const PASSWORD = 'a row of peas';

/** A shop with an empty database, for the tests of the calling file. */
export async function testShop(model?: string) {
  const database = join(temporaryFolder(), 'shop.sqlite');
  const shop = await openShop(database, model);
  after(() => shop.close());
  return { database, routes: { ...siteRoutes(BASE), [`${BASE}sample/api/`]: shop.api } };
}
