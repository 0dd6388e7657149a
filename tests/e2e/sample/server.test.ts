// What the shop's server adds to the rules of tests/guard. The people are simulated.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import type { CursorEvent } from 'cursorprint';
import { serve } from '../../../scripts/server.ts';
import { SITE_MODEL, sampleOf, visitsOf } from '../package/in-node.ts';
import { simulated } from '../support/data.ts';
import { BASE } from '../support/site.ts';
import { PASSWORD as password, testShop } from './shop.ts';

const shop = await testShop(SITE_MODEL);
const { codeFor, customer, file } = shop;
const server = await serve(shop.routes);
after(() => server.close());

const packets = ['kale'];
const encoded = async (events: CursorEvent[]) =>
  Buffer.from(await sampleOf(events)).toString('base64');
const [later, still] = [await encoded(simulated(0, 'short').events), await encoded([])];

/** A browser's calls, with its cookie. A failure comes as `STATUS message`. */
function client(as?: string, cookie = '') {
  return async (name: string, body: object | string = {}, type = 'application/json') => {
    const response = await fetch(`${server.origin}${BASE}sample/api/${name}`, {
      method: 'POST',
      headers: { 'content-type': type, cookie },
      body: typeof body === 'string' ? body : JSON.stringify({ as, id: randomUUID(), ...body }),
    });
    cookie = response.headers.get('set-cookie')?.split(';')[0] ?? cookie;
    const answer = await response.json();
    return response.ok ? answer : `${response.status} ${answer.error}`;
  };
}

const signedIn = (name: string) => client(name, `plot=${shop.accounts.signIn(customer(name))}`);

/** A sign-in of a new customer, who has made three orders with the code. */
async function known(name: string) {
  await shop.register(name, await visitsOf(0));
  return signedIn(name);
}

test("a sign-in's movement places its own order, once though it is sent twenty times", async () => {
  const call = await known('twenty');
  assert.match(await call('movement', { sample: '???' }), /400/);
  await call('movement', { sample: later });
  const order = { id: 'a', packets, sample: still };
  assert.equal((await signedIn('twenty')('order', order)).ask.because, 'too-little-movement');
  const answers = await Promise.all(Array.from({ length: 20 }, () => call('order', order)));
  assert.ok(answers.every(({ placed }) => placed.confirmedBy === 'movement'));
  assert.equal((await call('account')).orders.length, 4);
});

test('a large order, or one after an absence, is checked against anyone', async (t) => {
  t.mock.timers.enable({ apis: ['Date'], now: Date.now() });
  await known('strict');
  for (const [seconds, packets, expected] of [
    [30, ['pea', 'bean', 'kale'], [null, 'remote']],
    [0, ['pea', 'bean', 'kale', 'chard'], ['large', 'anyone']],
    [90, ['pea'], ['absence', 'anyone']],
  ] as const) {
    const call = signedIn('strict');
    await call('movement', { sample: still });
    t.mock.timers.tick(seconds * 1000);
    const { ask } = await call('order', { packets, sample: still });
    const [check] = await shop.guard.checks(`${customer('strict').id}`);
    assert.deepEqual([ask.strict, check?.against], expected);
  }
});

test('a code does what its letter says, for its own sign-in and once', async () => {
  const call = await known('doubted');
  await call('order', { packets, sample: await encoded(simulated(1, 'short').events) });
  const stale = codeFor('doubted');
  const { ask } = await call('order', { id: '1', packets: ['pea'], sample: later });
  assert.equal(ask.because, 'earlier-doubt');
  const proof = { id: '1', code: codeFor('doubted') };
  assert.match(await call('confirm', { ...proof, code: stale }), /403/);
  assert.match(await signedIn('doubted')('confirm', proof), /410/);
  assert.match(await call('remove', proof), /410/);
  const { placed } = await call('confirm', proof);
  assert.deepEqual([placed.packets, placed.confirmedBy], ['pea', 'code']);
  assert.deepEqual(await call('confirm', proof), { placed });
  assert.match(await call('confirm', { ...proof, id: '2' }), /410/);

  assert.match(await call('ask-to-remove', { id: '9' }), /404/);
  assert.equal((await call('ask-to-remove', { id: '1' })).removing, '1');
  assert.match(await call('remove', proof), /403/);
});

test('a code runs out, and cannot be guessed from many sign-ins', async (t) => {
  t.mock.timers.enable({ apis: ['Date'], now: Date.now() });
  await shop.register('guessed');
  const attempt = async (guess?: string, waitMs = 0) => {
    const [call, id] = [signedIn('guessed'), randomUUID()];
    await call('order', { id, packets });
    const code = guess ?? codeFor('guessed');
    t.mock.timers.tick(waitMs);
    return call('confirm', { id, code });
  };
  for (let guess = 0; guess < 5; guess++) assert.match(await attempt(password), /403/);
  assert.match(await attempt(), /429/);
  assert.match(await attempt(undefined, 11 * 60_000), /410/);
  assert.ok((await attempt()).placed);
});

test('withdrawing leaves no trace in the files, and nothing more is taken', async () => {
  await shop.register('leaving', await visitsOf(6));
  const [call, sample] = [signedIn('leaving'), await encoded(simulated(6, 'short').events)];
  await call('movement', { sample });
  const { consent } = customer('leaving');
  const sql = `SELECT value FROM cursorprint WHERE key = 'account:${customer('leaving').id}'`;
  const kept = [
    shop.database.query<{ value: Uint8Array }>(sql)[0]?.value ?? [],
    Buffer.from(sample, 'base64'),
  ];
  const parts = kept.map((bytes) => Buffer.from(bytes.slice(100, 132)));
  const files = () => Buffer.concat([readFileSync(file), readFileSync(`${file}-wal`)]);
  const found = () => parts.map((part) => files().includes(part));
  assert.deepEqual(found(), [true, true]);
  assert.equal(await client()('withdraw', { consent }), null);
  assert.match(await call('movement', { sample }), /403 You have not agreed/);
  assert.equal((await call('order', { id: 'b', packets, sample })).ask.because, 'not-agreed');
  await call('confirm', { id: 'b', code: codeFor('leaving'), sample });
  assert.deepEqual([found(), await shop.setupsOf('leaving')], [[false, false], []]);
  assert.ok(!files().includes(password));

  // One that arrives late does not end a consent that was given since.
  await call('agree');
  await call('withdraw', { consent });
  assert.ok(customer('leaving').consent);
});

test('a wrong request gets a status and a reason', async () => {
  const name = "Zo\u00eb'); DROP TABLE accounts; --";
  const call = client(name);
  assert.match(await call('order', { packets }), /401/);
  assert.match(await call('register', { name, password: 'short' }), /400 The password/);
  assert.match(await call('register', { name: '  ', password }), /400 The name/);
  assert.equal((await call('register', { name, password })).name, name);
  assert.match(await call('register', { name: name.normalize('NFD'), password }), /409/);
  assert.match(await call('order', { packets: ['<b>'] }), /400 The packets/);
  assert.match(await call('order', { packets, id: '' }), /400 The id/);
  for (const each of 'agree decline movement order confirm ask-to-remove remove'.split(' '))
    assert.match(await call(each, { as: 'another' }), /409 Nothing was done/);
  for (const each of ['report', 'calibrate']) assert.match(await call(each, { key: 'x' }), /403/);
  assert.match(await call('agree', {}, 'text/plain'), /415/);
  assert.match(await call('agree', '{'), /400/);
  assert.match(await call('agree', `"${'x'.repeat(40_000)}"`), /413/);
  assert.match(await call('constructor'), /404/);
  assert.equal(await call('sign-out'), null);
  assert.equal(await call('account'), null);
  assert.match(await call('sign-in', { name, password: 'a guess' }), /403/);
  assert.match(await call('sign-in', { name: 'nobody', password }), /403/);
  assert.equal((await call('sign-in', { name, password })).consent, null);
});
