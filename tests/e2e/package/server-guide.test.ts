// The shop of docs/server.md, pasted as it stands.
import assert from 'node:assert/strict';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type TestContext, test } from 'node:test';
import { Matcher } from 'cursorprint/server';
import { ROOT } from '../../../scripts/paths.ts';
import { simulated, stretches } from '../support/data.ts';
import { snippet, snippets } from '../support/docs.ts';
import { BASE, useSite } from '../support/site.ts';
import { fixed, play } from './host.ts';
import { sampleOf } from './in-node.ts';
import { catchInstance, html, withSimulatedModel } from './pasted.ts';

const GUIDE = 'docs/server.md';
const { project, installed } = withSimulatedModel();
symlinkSync(join(ROOT, 'node_modules/express'), join(project, 'node_modules/express'));
const routes = snippet(GUIDE, 'The routes');
for (const [file, text] of Object.entries({
  'package.json': '{ "type": "module" }',
  'movement.js': snippet(GUIDE, 'On the server'),
  'live.js': routes,
  'observing.js': routes.replace('IS_LIVE = true', 'IS_LIVE = false'),
  'job.js': snippet(GUIDE, 'Rolling out'),
  'shop.js': `
    export const findOrder = (account, id) => (account.orders[id] ??= { isCostly: true });
    export const sendCode = (order) => { order.code = '1234'; };
    export const isRightCode = (order, code) => order.code && code === order.code;
    export const place = () => {};`,
  'app.js': `
    import express from 'express';
    export async function open(mode) {
      const signIn = {};
      const account = { agreed: true, orders: {}, signIns: [signIn] };
      const signedIn = (request, _, next) => Object.assign(request, { account, signIn }) && next();
      return { account, signIn, app: express().use(signedIn, (await import('./' + mode + '.js')).routes) };
    }`,
})) {
  writeFileSync(join(project, file), text);
}
const { keep, needsProof, afterProof, matcher } = await import(join(project, 'movement.js'));
const { open } = await import(join(project, 'app.js'));

let shop = await open('live');
const [pageCode = '', importMap = ''] = snippets(GUIDE, '## On the page');
const site = useSite({
  '/': (request, response) => shop.app(request, response),
  [BASE]: html(importMap),
  [`${BASE}cursorprint/`]: installed,
  [`${BASE}page.js`]: fixed(pageCode, 'text/javascript'),
});

const [owner, later] = [simulated(0, 'long').events, simulated(0, 'short').events];
const other = simulated(1, 'long').events;

/** A new customer at a new shop. `send` moves, posts, and says whether the order was placed. */
async function arrive(t: TestContext, mode: 'live' | 'observing') {
  shop = await open(mode);
  const visit = await site.visit(t);
  await catchInstance(visit.page, 'cursorprint/collect.js', 'Collector');
  await visit.page.evaluate("import('./page.js').then((it) => (globalThis.shop = it).observe())");
  const send = async (events: typeof owner, path: string, code = '') => {
    await play(visit.page, events);
    const sent = `shop.send('/orders/${path}', { 'x-code': '${code}' })`;
    return visit.page.evaluate(`${sent}.then(async (response) => (await response.json()).placed)`);
  };
  return { ...visit, send };
}

test('a code teaches the shop a hand, which then orders without one', async (t) => {
  const { page, errors, send } = await arrive(t, 'live');
  assert.deepEqual([await send(owner, '0'), await send([], '0/code', '1234')], [false, true]);

  // The movement is handed in as another tab opens, and the order itself brings none.
  await play(page, later);
  await page.evaluate("dispatchEvent(new Event('blur'))");
  await page.waitForFunction(() => cp.progress().events === 0);
  const placed = [];
  for (const events of [[], [], later, other])
    placed.push(await send(events, `${placed.length + 1}`));
  assert.deepEqual([placed, errors], [[true, false, false, false], []]);

  const { template } = shop.account;
  assert.equal(await send(other, '4/code', '0000'), false);
  assert.equal(shop.account.template, template);
});

test('while it only observes, every visit is enrolled, the accepted ones too', async (t) => {
  const { send } = await arrive(t, 'observing');
  for (const [id, events] of stretches(owner, 50).slice(0, 3).entries()) {
    assert.deepEqual(
      [await send(events, `${id}`), await send([], `${id}/code`, '1234')],
      [false, true],
    );
  }
  assert.equal(shop.account.orders[2].check.decision, 'accept');
  assert.equal(matcher.inspect(shop.account.template).sessions, 3);
});

test('after a withdrawal nothing is kept, though a browser goes on sending', async (t) => {
  const { page, send } = await arrive(t, 'live');
  await send(owner, '0');
  await send([], '0/code', '1234');
  await send(other, '1');
  await page.request.post(site.url('/withdraw'));
  assert.deepEqual([await send(later, '2'), shop.signIn.samples], [false, []]);
  assert.deepEqual([await send(later, '2/code', '1234'), shop.account.template], [true, null]);
});

test("the server's pattern is short, repeats a decision, and needs the order's own sample", async (t) => {
  assert.ok(snippet(GUIDE, 'On the server').trim().split('\n').length < 30);
  const warn = t.mock.method(console, 'warn', () => {});
  const [account, signIn, order] = [{}, {}, {}];
  afterProof(account, {}, await sampleOf(owner));
  keep(signIn, await sampleOf(later));
  for (const sample of [undefined, new Uint8Array(0), new Uint8Array(9)]) {
    assert.equal(needsProof(account, signIn, {}, sample), true);
  }
  const empty = await sampleOf([]);
  assert.equal(needsProof(account, signIn, {}, empty, { against: 'Remote' }), true);
  assert.equal(warn.mock.callCount(), 3);
  assert.equal(needsProof(account, {}, {}, empty), true);
  assert.equal(needsProof(account, signIn, order, empty), false);
  assert.equal(needsProof(account, signIn, order, empty), false);
});

test('the job writes a model of the accounts that have agreed and have a template', async (t) => {
  const log = t.mock.method(console, 'log', () => {});
  const accounts: object[] = [{ agreed: true }, { agreed: false, template: new Uint8Array(9) }];
  for (let person = 0; person < 10; person++) {
    const account = { agreed: true };
    for (const events of stretches(simulated(person, 'long').events, 50).slice(0, 3)) {
      afterProof(account, {}, await sampleOf(events));
    }
    accounts.push(account);
  }
  process.chdir(project);
  (await import(join(project, 'job.js'))).recalibrate(accounts);
  const calibrated = await Matcher.load({ model: 'model.cpm' });
  assert.notEqual(calibrated.measure([]).model, matcher.measure([]).model);
  assert.ok(log.mock.calls.every((call) => call.arguments[1].ownersAccepted.claims > 0));
});
