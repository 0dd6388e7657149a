// The servers of docs/server.md, pasted as they stand.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { test } from 'node:test';
import { ROOT } from '../../../scripts/paths.ts';
import { serve } from '../../../scripts/server.ts';
import { temporaryFolder } from '../support/data.ts';
import { commands, snippet } from '../support/docs.ts';
import { assertShort, GUIDE, shopAt } from './customer.ts';
import { newFile, postgresQuery, startPostgres } from './databases.ts';
import { startService, TOKEN } from './service.ts';

const newPostgres = await startPostgres();

// What the guide leaves to the site.
const SHOP = `
  export const placed = [];
  export const findOrder = (account, id) => ({ id, isPlaced: placed.includes(id) });
  export const sendCode = () => {};
  export const isRightCode = (order, code) => code === '1234';
  export const place = ({ id }) => placed.push(id);
  export const pool = { query: async (...all) => ({ rows: await globalThis.query(...all) }) };`;
const APP = `
  import express from 'express';
  import { routes } from './routes.js';
  import { placed } from './shop.js';
  const signedIn = (request, _, next) =>
    Object.assign(request, { account: 'ada', signIn: request.get('cookie') }) && next();
  export const app = express().use(signedIn, routes)
    .get('/placed', (_, response) => response.json(placed))
    .post('/upload', express.raw({ limit: '1mb' }), ({ body }, response) => response.json(body.length));`;

test("Express places each order once, and leaves the site's other uploads alone", async (t) => {
  const [project, routes] = [temporaryFolder(), snippet(GUIDE, 'Express')];
  assertShort(routes);
  symlinkSync(join(ROOT, 'node_modules'), join(project, 'node_modules'));
  const manifest = { type: 'module', name: 'cursorprint', exports: { './server': './server.js' } };
  symlinkSync(join(ROOT, 'dist/package/server.js'), join(project, 'server.js'));
  const files = {
    'package.json': JSON.stringify(manifest),
    'routes.js': routes,
    'shop.js': SHOP,
    'app.js': APP,
  };
  for (const [file, text] of Object.entries(files)) writeFileSync(join(project, file), text);
  const query = postgresQuery(t, await newPostgres());
  Object.assign(globalThis, { query });
  const server = await serve({ '/': (await import(join(project, 'app.js'))).app });
  t.after(() => server.close());

  await shopAt(t, server.origin);
  assert.deepEqual(await query('SELECT key FROM cursorprint', []), []);
  const upload = {
    method: 'POST',
    headers: { 'content-type': 'application/octet-stream' },
    body: new Uint8Array(1e5),
  };
  assert.equal(await (await fetch(`${server.origin}/upload`, upload)).json(), 1e5);
});

test('a site that makes the curl calls places each order once', async (t) => {
  const [{ origin }, cwd] = [await startService(t, newFile()), temporaryFolder()];
  const lines = commands(GUIDE).map((line) => line.replace('http://127.0.0.1:8470', origin));
  const script = lines.slice(lines.findIndex((line) => line.startsWith('guard()')));
  assertShort(script.join('\n'));
  const definition = script.slice(0, script.indexOf('}') + 1);
  const placed: string[] = [];

  const server = await serve({
    async '/'(request, response) {
      const [, route, order = '', step] = `${request.url}`.split('/');
      writeFileSync(join(cwd, 'sample.cps'), await buffer(request));
      const env = {
        PATH: process.env.PATH,
        CURSORPRINT_TOKEN: TOKEN,
        account: 'ada',
        sign_in: `${request.headers.cookie}`.split('=')[1],
        order,
      };
      const run = (word: string) => {
        const line = script.find((it) => it.startsWith('guard ') && it.includes(word));
        return JSON.parse(
          execFileSync('sh', ['-c', [...definition, line].join('\n')], {
            cwd,
            env,
            encoding: 'utf8',
          }),
        );
      };
      const answer = (value: unknown) => response.end(JSON.stringify(value));
      if (route === 'consent') return answer(run(`${request.method}`));
      if (route === 'movement') return answer(run('/observe'));
      if (route !== 'orders') return answer(placed);
      const isConfirmed = () =>
        step ? request.headers['x-code'] === '1234' && run('/proven') : !run('/check').ask;
      if (!placed.includes(order) && isConfirmed()) placed.push(order);
      answer({ placed: placed.includes(order) });
    },
  });
  t.after(() => server.close());
  await shopAt(t, server.origin);
});
