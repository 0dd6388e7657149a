// The shop's server by itself, with simulated people and their model.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import type { CursorEvent } from 'cursorprint';
import { serve } from '../../../scripts/server.ts';
import type { Customer } from '../../../www/sample/server/accounts.ts';
import { SITE_MODEL, sampleOf } from '../package/in-node.ts';
import { simulated, stretches } from '../support/data.ts';
import { BASE } from '../support/site.ts';
import { register } from './customers.ts';
import { codeFor, hastenedClock, PASSWORD as password, setupsOf, testShop } from './shop.ts';

const { shop, file, routes } = await testShop(SITE_MODEL);
const server = await serve(routes);
after(() => server.close());

const packets = ['kale'];
const encoded = async (events: CursorEvent[]) =>
  Buffer.from(await sampleOf(events)).toString('base64');
const minutes = stretches(simulated(0, 'long').events, 60).slice(0, 3);
const firstVisits = await Promise.all(minutes.map(async (it) => ({ sample: await sampleOf(it) })));
const later = await encoded(simulated(0, 'short').events);
const thief = await encoded(simulated(1, 'short').events);
const still = await encoded([]);
const customer = (name: string) => shop.accounts.named(name) as Customer;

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
  await register(shop, name, firstVisits);
  return signedIn(name);
}

test('an order that is sent twenty times at once is placed once', async () => {
  const call = await known('twenty');
  const send = () => call('order', { id: 'a', packets, sample: later });
  const answers = await Promise.all(Array.from({ length: 20 }, send));
  assert.deepEqual([...new Set(answers.map(({ placed }) => placed.confirmedBy))], ['movement']);
  assert.equal((await call('account')).orders.length, firstVisits.length + 1);
});

test("one sign-in's samples confirm no other's order, and only one of its own", async () => {
  const call = await known('apart');
  await call('movement', { sample: later });
  const body = { packets, sample: still };
  assert.equal((await signedIn('apart')('order', body)).ask.because, 'too-little-movement');
  assert.equal((await call('order', body)).placed.confirmedBy, 'movement');
  assert.equal((await call('order', body)).ask.because, 'too-little-movement');
});

test('an order with a missing or damaged sample is never decided on older ones', async () => {
  await known('damaged');
  for (const sample of [undefined, '', '???', later.slice(0, 200)]) {
    const call = signedIn('damaged');
    await call('movement', { sample: later });
    assert.match(await call('movement', { sample }), /400/);
    assert.equal((await call('order', { packets, sample })).ask.because, 'no-sample');
  }
});

test('a large order, or one after an absence, is checked against anyone', async (t) => {
  await known('strict');
  const pass = hastenedClock(t);
  const checked = async (seconds: number, packets: string[]) => {
    const call = signedIn('strict');
    await call('movement', { sample: still });
    pass(seconds * 1000);
    const { ask } = await call('order', { packets, sample: still });
    return [ask.strict, (await shop.guard.checks(`${customer('strict').id}`))[0]?.against];
  };
  assert.deepEqual(await checked(30, ['pea', 'bean', 'kale']), [null, 'remote']);
  assert.deepEqual(await checked(0, ['pea', 'bean', 'kale', 'chard']), ['large', 'anyone']);
  assert.deepEqual(await checked(90, packets), ['absence', 'anyone']);
});

test('movement from before an absence neither confirms an order nor is enrolled', async (t) => {
  const call = await known('absent');
  const [{ setups }, pass] = [await call('account'), hastenedClock(t)];
  await call('movement', { sample: later });
  pass(90_000);
  const { ask } = await call('order', { id: 'a', packets, sample: still });
  assert.deepEqual(ask, { because: 'too-little-movement', strict: 'absence' });
  assert.ok(
    (await call('confirm', { id: 'a', code: codeFor(shop, 'absent'), sample: still })).placed,
  );
  assert.deepEqual((await call('account')).setups, setups);
});

test('once movement is not accepted, only a code places an order, and only once', async () => {
  const call = await known('doubted');
  const { ask } = await call('order', { packets, sample: thief });
  const stale = codeFor(shop, 'doubted');
  assert.ok(ask);
  const again = await call('order', { id: 'a', packets: ['pea'], sample: later });
  assert.equal(again.ask.because, 'earlier-doubt');
  const code = codeFor(shop, 'doubted');
  assert.match(await call('confirm', { id: 'a', code: stale }), /403/);
  assert.match(await call('confirm', { id: 'a', code: password }), /403/);
  assert.match(await signedIn('doubted')('confirm', { id: 'a', code }), /410/);
  const { placed } = await call('confirm', { id: 'a', code });
  assert.deepEqual([placed.packets, placed.confirmedBy], ['pea', 'code']);
  assert.deepEqual(await call('confirm', { id: 'a', code }), { placed });
  assert.match(await call('confirm', { id: 'b', code }), /410/);
});

test('a code runs out, and cannot be guessed from many sign-ins', async (t) => {
  await register(shop, 'guessed');
  const pass = hastenedClock(t);
  const attempt = async (code: () => string, waitMs = 0) => {
    const [call, id] = [signedIn('guessed'), randomUUID()];
    await call('order', { id, packets });
    const given = code();
    pass(waitMs);
    return call('confirm', { id, code: given });
  };
  const right = () => codeFor(shop, 'guessed');
  for (let guess = 0; guess < 5; guess++) assert.match(await attempt(() => 'a guess'), /403/);
  assert.match(await attempt(right), /429/);
  assert.match(await attempt(right, 11 * 60_000), /410/);
  assert.ok((await attempt(right)).placed);
});

test("a set-up is removed only by its own code, and never by an order's", async () => {
  const call = await known('removing');
  await call('order', { id: '1', packets });
  const code = codeFor(shop, 'removing');
  assert.match(await call('remove', { id: '1', code }), /410/);
  assert.match(await call('ask-to-remove', { id: '2' }), /404/);
  assert.equal((await call('ask-to-remove', { id: '1' })).removing, '1');
  assert.match(await call('remove', { id: '1', code }), /403/);
  assert.deepEqual((await call('remove', { id: '1', code: codeFor(shop, 'removing') })).setups, []);
});

test('withdrawing leaves no trace in the files, and nothing more is taken', async () => {
  await register(shop, 'leaving');
  const call = signedIn('leaving');
  const [enrolled, sample] = await Promise.all(
    (['long', 'short'] as const).map((length) => encoded(simulated(6, length).events)),
  );
  await call('order', { id: 'a', packets, sample: still });
  await call('confirm', { id: 'a', code: codeFor(shop, 'leaving'), sample: enrolled });
  await call('movement', { sample });
  const { consent } = customer('leaving');
  const [{ value = [] } = {}] = shop.database.query<{ value: Uint8Array }>(
    'SELECT value FROM cursorprint WHERE key = ?',
    `account:${customer('leaving').id}`,
  );
  const parts = [value, Buffer.from(`${sample}`, 'base64')].map((bytes) =>
    Buffer.from(bytes.slice(100, 132)),
  );
  const files = () => Buffer.concat([readFileSync(file), readFileSync(`${file}-wal`)]);
  const found = () => parts.map((part) => files().includes(part));
  assert.deepEqual(found(), [true, true]);
  assert.equal(await client()('withdraw', { consent }), null);
  assert.match(await call('movement', { sample }), /403 You have not agreed/);
  assert.equal((await call('order', { id: 'b', packets, sample })).ask.because, 'not-agreed');
  await call('confirm', { id: 'b', code: codeFor(shop, 'leaving'), sample });
  assert.deepEqual([found(), await setupsOf(shop, 'leaving')], [[false, false], []]);
  assert.ok(!files().includes(password));

  // One that arrives late does not end a consent that was given since.
  await call('agree');
  await call('withdraw', { consent });
  assert.ok(customer('leaving').consent);
});

test("only the shopkeeper's key reports and calibrates", async () => {
  for (const name of ['report', 'calibrate']) {
    assert.match(await client()(name, { key: 'a guess' }), /403/);
  }
  assert.equal((await client()('report', { key: shop.shopkeeperKey })).calibrated, false);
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
  for (const each of [
    'agree',
    'decline',
    'movement',
    'order',
    'confirm',
    'ask-to-remove',
    'remove',
  ]) {
    assert.match(await call(each, { as: 'another' }), /409 Nothing was done/);
  }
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
