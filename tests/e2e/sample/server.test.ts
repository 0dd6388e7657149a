// The shop's server by itself, with simulated people and their model.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import type { CursorEvent } from 'cursorprint';
import sqlite from 'node-sqlite3-wasm';
import { serve } from '../../../scripts/server.ts';
import { SITE_MODEL, sampleOf } from '../package/in-node.ts';
import { simulated, stretches } from '../support/data.ts';
import { BASE } from '../support/site.ts';
import { PASSWORD as password, testShop } from './shop.ts';

const { database, routes } = await testShop(SITE_MODEL);
const server = await serve(routes);
after(() => server.close());

const packets = ['kale'];
const encoded = async (events: CursorEvent[]) =>
  Buffer.from(await sampleOf(events)).toString('base64');
const enrolment = await encoded(simulated(0, 'long').events);
const later = await encoded(simulated(0, 'short').events);

/** A browser's calls, with its cookie. A failure comes as `STATUS message`. */
function client() {
  let cookie = '';
  return async (name: string, body: unknown = {}, type = 'application/json') => {
    const response = await fetch(`${server.origin}${BASE}sample/api/${name}`, {
      method: 'POST',
      headers: { 'content-type': type, cookie },
      body: typeof body === 'string' ? body : JSON.stringify(body),
    });
    cookie = response.headers.get('set-cookie')?.split(';')[0] ?? cookie;
    const answer = await response.json();
    return response.ok ? answer : `${response.status} ${answer.error}`;
  };
}

/** Only one account at a time has a template, or the owner would be in their own cohort. */
async function withCustomer(name: string, use: (call: ReturnType<typeof client>) => Promise<void>) {
  const call = client();
  await call('register', { name, password });
  await call('agree');
  assert.equal((await call('enrol', { sample: enrolment, password })).enrolled, true);
  await use(call).finally(() => call('withdraw'));
}

test('twenty requests at once lose no update', () =>
  withCustomer('twenty', async (call) => {
    const moves = [1, 2, 3, 4].flatMap((person) =>
      stretches(simulated(person, 'long').events, 35).slice(0, 5),
    );
    const samples = [later, ...(await Promise.all(moves.slice(1).map(encoded)))];
    const sendAll = async () => {
      const answers = await Promise.all(
        samples.map((sample) => call('order', { packets, sample })),
      );
      return answers.filter(({ ask }) => ask?.reason === 'replayed').length;
    };
    assert.deepEqual([samples.length, await sendAll(), await sendAll()], [20, 0, 20]);
  }));

test('of one sample sent twenty times at once, one is accepted', () =>
  withCustomer('copies', async (call) => {
    await Promise.all(Array.from({ length: 20 }, () => call('order', { packets, sample: later })));
    assert.equal((await call('account')).orders.length, 1);
  }));

test('after a rejection, only the password places an order', () =>
  withCustomer('doubted', async (call) => {
    const thief = await encoded(simulated(1, 'short').events);
    assert.equal((await call('order', { packets, sample: thief })).ask.because, 'rejected');
    assert.equal((await call('order', { packets, sample: later })).ask.reason, 'earlier');
    assert.match(await call('order', { packets, password: 'a guess' }), /403/);
    assert.equal((await call('order', { packets, password })).placed.confirmedBy, 'password');
  }));

test('a missing or damaged sample is asked about', () =>
  withCustomer('damaged', async (call) => {
    for (const sample of [undefined, '', '???', later.slice(0, 200)]) {
      assert.equal((await call('order', { packets, sample })).ask.because, 'undecided');
    }
  }));

test('withdrawing leaves no trace of the template in the file, and nothing more is taken', () =>
  withCustomer('leaving', async (call) => {
    const reader = new sqlite.Database(database, { readOnly: true });
    const row = reader.get("SELECT template FROM accounts WHERE name = 'leaving'");
    reader.close();
    const part = Buffer.from((row as { template: Uint8Array }).template.subarray(100, 132));
    assert.ok(readFileSync(database).includes(part));
    assert.equal((await call('withdraw')).enrolled, false);
    assert.ok(!readFileSync(database).includes(part) && !readFileSync(database).includes(password));
    assert.match(await call('enrol', { sample: enrolment, password }), /403 You have not agreed/);
    assert.equal((await call('order', { packets, sample: later })).ask.because, 'not-enrolled');
  }));

test('a hand is enrolled only with the password, and never over another', () =>
  withCustomer('guarded', async (call) => {
    assert.match(await call('enrol', { sample: later, password }), /409/);
    await call('withdraw');
    await call('agree');
    assert.match(await call('enrol', { sample: later, password: 'a guess' }), /403/);
    assert.match(await call('enrol', { sample: await encoded([]), password }), /422/);
  }));

test('a wrong request gets a status and a reason', async () => {
  const call = client();
  const name = "Zo\u00eb'); DROP TABLE accounts; --";
  assert.match(await call('order', { packets }), /401/);
  assert.match(await call('register', { name, password: 'short' }), /400 The password/);
  assert.match(await call('register', { name: '  ', password }), /400 The name/);
  assert.equal((await call('register', { name, password })).name, name);
  assert.match(await call('register', { name: name.normalize('NFD'), password }), /409/);
  assert.match(await call('order', { packets: ['<b>'] }), /400 The packets/);
  assert.match(await call('agree', {}, 'text/plain'), /415/);
  assert.match(await call('agree', '{'), /400/);
  assert.match(await call('agree', `"${'x'.repeat(20_000)}"`), /413/);
  assert.match(await call('constructor'), /404/);
  assert.equal(await call('sign-out'), null);
  assert.equal(await call('account'), null);
  assert.match(await call('sign-in', { name, password: 'a guess' }), /403/);
  assert.match(await call('sign-in', { name: 'nobody', password }), /403/);
  assert.equal((await call('sign-in', { name, password })).agreed, false);
});
