import assert from 'node:assert/strict';
import { test } from 'node:test';
import { AS_IN_NODE, PATTERN } from './pattern.ts';
import { Project } from './project.ts';

const project = new Project(
  // The last that runs on Node.js 20.
  ['wrangler@4.86.0'],
  {
    ...PATTERN,
    'wrangler.json': JSON.stringify({
      name: 'shop',
      compatibility_date: '2026-04-01',
      d1_databases: [{ binding: 'DB', database_name: 'shop', database_id: 'shop' }],
    }),
    'plain.js': `
      import { sqlStore } from 'cursorprint/server';
      import { check } from './check.js';
      async function fetch(request, env) {
        const query = async (sql, values) => (await env.DB.prepare(sql).bind(...values).all()).results;
        return new Response(await check(sqlStore(query)));
      }
      export default { fetch };`,
    'given.js': `
      import { Matcher } from 'cursorprint/server';
      import wasm from 'cursorprint/server.wasm';
      await Matcher.load({ wasm });
      const fetch = async () => new Response(await (await import('./check.js')).check());
      export default { fetch };`,
  },
  {
    WRANGLER_SEND_METRICS: 'false',
    WRANGLER_SEND_ERROR_REPORTS: 'false',
    // The banner looks for an update.
    WRANGLER_HIDE_BANNER: 'true',
    CLOUDFLARE_CF_FETCH_ENABLED: 'false',
  },
);

for (const [how, entry] of [
  ['on D1', 'plain.js'],
  ['given a WebAssembly.Module', 'given.js'],
] as const) {
  test(`a Worker decides as Node does, ${how}`, async (t) => {
    const where = ['--ip', '127.0.0.1', '--port', '0', '--inspector-port', '0'];
    const { origin } = await project.serve(t, 'wrangler', 'dev', entry, ...where);
    assert.equal(await (await fetch(origin)).text(), AS_IN_NODE);
  });
}
