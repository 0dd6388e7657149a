import { join } from 'node:path';
import { openShop } from '../www/sample/server/shop.ts';
import { ROOT } from './paths.ts';
import { serve, siteRoutes } from './server.ts';

const DEFAULT_PORT = 8080;

const asked = process.argv[2] ?? process.env.PORT;
const database = process.env.SAMPLE_DATABASE ?? join(ROOT, 'pkg/small-plot.sqlite');
const shop = await openShop(database, process.env.SAMPLE_MODEL);
// A handler runs between two transactions. Killed inside one, SQLite would leave its lock behind.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit());

const routes = { ...siteRoutes('/'), '/sample/api/': shop.api };
const { origin } = await serve(routes, Number(asked ?? DEFAULT_PORT)).catch((error) => {
  if (asked === undefined && error.code === 'EADDRINUSE') return serve(routes);
  console.error(`Cannot serve on port ${asked ?? DEFAULT_PORT}: ${error.message}`);
  process.exit(1);
});

console.log(
  `Demo:        ${origin}/\nSample site: ${origin}/sample/, with its accounts in ${database}\nStop with Ctrl+C.`,
);
