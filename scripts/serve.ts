import { join } from 'node:path';
import { shopApi } from '../www/sample/server/calls.ts';
import { openShop } from '../www/sample/server/shop.ts';
import { ROOT } from './paths.ts';
import { serve, siteRoutes } from './server.ts';

const DEFAULT_PORT = 8080;

const asked = process.argv[2] ?? process.env.PORT;
const database = process.env.SAMPLE_DATABASE ?? join(ROOT, 'pkg/small-plot.sqlite');
// The demo is still worth serving where another server has the shop's file.
const shop = await openShop(database, process.env.SAMPLE_MODEL).catch(({ message }) =>
  console.error(`The sample site will have no accounts: ${message}`),
);
process.on('exit', () => shop?.close());
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit());

const routes = { ...siteRoutes('/'), ...(shop ? { '/sample/api/': shopApi(shop) } : {}) };
const { origin } = await serve(routes, Number(asked ?? DEFAULT_PORT)).catch((error) => {
  if (asked === undefined && error.code === 'EADDRINUSE') return serve(routes);
  console.error(`Cannot serve on port ${asked ?? DEFAULT_PORT}: ${error.message}`);
  process.exit(1);
});

console.log(`Demo:        ${origin}/`);
if (shop) {
  console.log(`Sample site: ${origin}/sample/, with its accounts in ${database}`);
  console.log(`Shopkeeper:  ${origin}/sample/shopkeeper.html#${shop.shopkeeperKey}`);
}
console.log('Stop with Ctrl+C.');
