// The service by itself: its door, its routes and its upkeep.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { PATIENCE_MS } from '../../../scripts/browsers.ts';
import { CLI } from '../../../scripts/paths.ts';
import { sampleOf } from '../package/in-node.ts';
import { simulated, temporaryFolder } from '../support/data.ts';
import { newFile } from './databases.ts';
import { first, later, startService, TOKEN } from './service.ts';

interface Schema {
  $ref?: string;
  properties?: object;
  required?: string[];
}
interface Operation {
  parameters?: { $ref: string }[];
  responses: { 200: { content: Record<string, { schema: Schema }> } };
}

test('it refuses to start without a token', () => {
  for (const env of [{}, { CURSORPRINT_TOKEN: ' ' }]) {
    const { status, stderr } = spawnSync(CLI, ['guard'], {
      env,
      cwd: temporaryFolder(),
      encoding: 'utf8',
    });
    assert.deepEqual([status, /set CURSORPRINT_TOKEN/.test(stderr)], [1, true]);
  }
});

test('every route answers as its OpenAPI description says, and all but one need the token', async (t) => {
  const service = await startService(t, newFile());
  const { paths, components } = await service.call('GET', '/openapi.json');
  const resolved = ({ $ref }: Schema) =>
    $ref
      ?.split('/')
      .slice(2)
      .reduce((it, name) => it[name], components);
  const routes = Object.entries<Record<string, Operation>>(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      path,
      method: method.toUpperCase(),
      operation,
    })),
  );
  assert.equal(routes.length, 13);
  for (const { path, method, operation } of routes) {
    const query = (operation.parameters ?? [])
      .map(resolved)
      .filter((it) => it.in === 'query' && it.required);
    const address = `${path.replace(/{\w+}/g, 'x')}?${query.map((it) => `${it.name}=x`).join('&')}`;
    for (const authorization of ['', 'Bearer', `Bearer ${TOKEN}x`, TOKEN]) {
      const { status } = await fetch(service.origin + address, {
        method,
        headers: { authorization },
      });
      assert.equal(status, path === '/health' ? 200 : 401, address);
    }
    const response = await service.send(method, address);
    const [type, { schema }] = Object.entries(operation.responses[200].content)[0] ?? assert.fail();
    assert.deepEqual(
      [response.status, response.headers.get('content-type')?.split(';')[0]],
      [200, type],
    );
    const { properties } = resolved(schema) ?? schema;
    if (properties)
      assert.deepEqual(Object.keys(await response.json()).sort(), Object.keys(properties).sort());
  }
  assert.equal((await fetch(`${service.origin}/nowhere`)).status, 401);
});

test('a wrong request gets a status and a reason, and a wrong sample only asks', async (t) => {
  const service = await startService(t, newFile());
  await service.enrol('ada');
  const check = '/accounts/ada/check?signIn=a&action=b';
  for (const [method, path, body, expected] of [
    ['POST', '/accounts/ada/check?signIn=a', later, /400 .*action/],
    ['POST', '/accounts/ada/check?signIn=&action=b', later, /400 signIn must not be empty/],
    ['POST', `${check}&against=Remote`, later, /400 against must be/],
    ['POST', `${check}&agianst=remote`, later, /400 .*agianst/],
    ['POST', check, new Uint8Array((256 << 10) + 1), /413/],
    ['PUT', '/accounts/bob', later, /400 this is not a Cursorprint template/],
    ['GET', '/accounts/%ff', undefined, /400/],
    ['GET', check, undefined, /405/],
    ['GET', '/nowhere', undefined, /404/],
  ] as const) {
    const response = await service.send(method, path, body);
    assert.match(`${response.status} ${(await response.json()).error}`, expected);
  }
  assert.equal((await service.check('ada', 'home', later.slice(9))).reason, 'bad-sample');
  assert.equal(service.log(), '');
});

test('with --shadow it asks, and the account and the metrics say what it would have said', async (t) => {
  const service = await startService(t, newFile(), '--shadow');
  const { setup } = await service.enrol('ada');
  assert.equal((await service.check('ada', 'home', later)).ask, true);
  const { setups, checks } = await service.call('GET', '/accounts/ada');
  assert.deepEqual([setups[0].id, checks[0].wouldAsk], [setup, false]);
  const metrics = await (await service.send('GET', '/metrics')).text();
  assert.match(metrics, /cursorprint_checks_total{ask="true",reason="shadow"} 1\n/);
  assert.doesNotMatch(metrics, /ada|home/);
  assert.deepEqual(await service.call('DELETE', `/accounts/ada/setups/${setup}`), {
    revoked: true,
  });
});

test('only its owner can read the file, and a withdrawal leaves no trace in it', async (t) => {
  const file = newFile();
  const service = await startService(t, file);
  await service.enrol('ada');
  await service.call('POST', '/accounts/ada/observe?signIn=home', later);
  const files = () => Buffer.concat([readFileSync(file), readFileSync(`${file}-wal`)]);
  const found = () =>
    [first, later].map((it) =>
      [100, 200].some((at) => files().includes(Buffer.from(it.slice(at, at + 32)))),
    );
  assert.deepEqual([found(), statSync(file).mode & 0o077], [[true, true], 0]);
  await service.call('DELETE', '/accounts/ada');
  assert.deepEqual(found(), [false, false]);
});

test('on SIGTERM it finishes the request that has begun', async (t) => {
  const service = await startService(t, newFile());
  await service.enrol('ada');
  const headers = {
    authorization: `Bearer ${TOKEN}`,
    expect: '100-continue',
    'content-length': later.length,
  };
  const begun = request(`${service.origin}/accounts/ada/check?signIn=a&action=b&against=remote`, {
    method: 'POST',
    headers,
  });
  await once(begun, 'continue');
  const ended = service.stop('SIGTERM');
  while (await fetch(`${service.origin}/health`).catch(() => null)) await setTimeout(10);
  const [response] = await once(begun.end(later), 'response');
  assert.equal(Object(await json(response)).ask, false);
  assert.deepEqual(await ended, [0, null]);
});

test('it calibrates by itself as accounts grow', { timeout: PATIENCE_MS }, async (t) => {
  const service = await startService(t, newFile());
  const samples = Array.from({ length: 10 }, (_, it) => sampleOf(simulated(it, 'long').events));
  for (const [person, sample] of (await Promise.all(samples)).entries())
    await service.enrol(`${person}`, sample);
  while (!service.log()) await setTimeout(100, null, { signal: t.signal });
  assert.match(service.log(), /^calibrated on \d+ accounts/);
});
