import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type RequestListener, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, join, normalize } from 'node:path';
import sirv from 'sirv';
import { DATA, SITE } from './paths.ts';
import { indexRecordings } from './recordings.ts';

/** Path prefixes, each with the folder or the handler that answers below it. */
export type Routes = Record<string, string | RequestListener>;

export interface Server {
  /** Such as `http://127.0.0.1:8080`. */
  origin: string;
  close(): Promise<void>;
}

/** Serves on loopback. The longest matching prefix answers; port 0 takes a free one. */
export async function serve(routes: Routes, port = 0): Promise<Server> {
  const handlers = Object.entries(routes)
    .sort(([a], [b]) => b.length - a.length)
    .map(([prefix, route]) => ({
      prefix,
      handle: typeof route === 'string' ? folder(route) : route,
    }));
  const server = createServer((request, response) => {
    const url = request.url ?? '/';
    if (`${pathOf(url)}/` in routes && !(pathOf(url) in routes)) return addSlash(url, response);
    const handler = handlers.find(({ prefix }) => url.startsWith(prefix));
    if (!handler) return void response.writeHead(404).end();
    request.url = `/${url.slice(handler.prefix.length)}`;
    handler.handle(request, response);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

function folder(root: string): RequestListener {
  const files = sirv(root, { dev: true, etag: true });
  return (request, response) => {
    const path = pathOf(request.url ?? '/');
    const lacksSlash = !path.endsWith('/') && existsSync(join(root, normalize(path), 'index.html'));
    return lacksSlash ? addSlash(request.url ?? '/', response) : files(request, response);
  };
}

const pathOf = (url: string) => url.replace(/\?.*/, '');

/** Without its last slash, a folder's page would look for its files in the folder above. */
function addSlash(url: string, response: ServerResponse): void {
  const path = pathOf(url);
  response.writeHead(307, { location: `./${basename(path)}/${url.slice(path.length)}` }).end();
}

/** The built site under `base`, with the SapiMouse recordings of `data` at `recordings/`. */
export function siteRoutes(base: string, data = DATA): Routes {
  const recordings = data && join(data, 'sapimouse');
  if (!recordings || !existsSync(recordings)) return { [base]: SITE };
  const index = indexRecordings(recordings);
  return {
    [base]: SITE,
    [`${base}recordings/`]: recordings,
    [`${base}recordings/index.json`]: (_, response) => {
      response.writeHead(200, { 'content-type': 'application/json' }).end(index);
    },
  };
}
