import { serve, siteRoutes } from './server.ts';

const DEFAULT_PORT = 8080;

const asked = process.argv[2] ?? process.env.PORT;
const routes = siteRoutes('/');
const { origin } = await serve(routes, Number(asked ?? DEFAULT_PORT)).catch((error) => {
  if (asked === undefined && error.code === 'EADDRINUSE') return serve(routes);
  console.error(`Cannot serve on port ${asked ?? DEFAULT_PORT}: ${error.message}`);
  process.exit(1);
});

console.log(`Demo:        ${origin}/\nSample site: ${origin}/sample/\nStop with Ctrl+C.`);
