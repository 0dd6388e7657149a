// The docs' code, pasted as it stands. The people are simulated, and so the model is theirs.
import assert from 'node:assert/strict';
import { cpSync, writeFileSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { test } from 'node:test';
import { transform } from 'esbuild';
import type { Page } from 'playwright-core';
import { PACKAGE } from '../../../scripts/paths.ts';
import { simulated, stretches, temporaryFolder } from '../support/data.ts';
import { snippet, snippets } from '../support/docs.ts';
import { storedNames } from '../support/inspect.ts';
import { BASE, useSite } from '../support/site.ts';
import { fixed, HOST, load, play } from './host.ts';
import { SITE_MODEL, sampleOf } from './in-node.ts';

const project = temporaryFolder();
const installed = join(project, 'node_modules/cursorprint');
cpSync(PACKAGE, installed, { recursive: true });
cpSync(SITE_MODEL, join(installed, 'model.cpm'));
writeFileSync(join(project, 'server.mjs'), snippet('docs/server.md', 'On the server'));
const { keep, needsProof, afterProof } = await import(join(project, 'server.mjs'));

const [account, signIn] = [{}, {}];
const answering =
  (handle: (sample: Uint8Array) => unknown): RequestListener =>
  async (request, response) =>
    response.end(`${handle(await buffer(request))}`);
const html = (body: string) =>
  fixed(`<!doctype html><link rel="icon" href="data:,">${body}`, 'text/html');

const site = useSite({
  ...HOST,
  [`${BASE}cursorprint/`]: installed,
  [`${BASE}quick-start`]: html(snippet('docs/embedding.md', 'Quick start')),
  [`${BASE}shop`]: html(
    '<script type="importmap">{"imports":{"cursorprint/collect":"./cursorprint/collect.js"}}</script>',
  ),
  [`${BASE}page.js`]: fixed(snippet('docs/server.md', 'On the page'), 'text/javascript'),
  '/movement': answering((sample) => keep(signIn, sample).length),
  [`${BASE}order`]: answering((sample) => needsProof(account, signIn, {}, sample)),
  [`${BASE}proof`]: answering((sample) => afterProof(account, signIn, sample)),
});

const [owner, later] = [simulated(0, 'long').events, simulated(0, 'short').events];
const other = simulated(1, 'long').events;

/** Makes the instance that a snippet starts the page's `cp`, so that it can be given movement. */
function catchInstance(page: Page, file: string, name: string) {
  return page.evaluate(`import('./cursorprint/${file}').then(({ ${name}: { prototype } }) => {
    const { start } = prototype;
    prototype.start = function () { globalThis.cp = this; start.call(this); };
  })`);
}

test('the quick start', async (t) => {
  const { page, errors } = await site.visit(t, 'quick-start');
  const press = (name: string) => page.getByRole('button', { name }).press('Enter');
  const says = (text: RegExp) => page.locator('output').filter({ hasText: text }).waitFor();
  await page.waitForFunction("document.querySelector('#forget').onclick");
  await catchInstance(page, 'cursorprint.js', 'Cursorprint');
  await press('Recognise me');
  await press('Remember me');
  await says(/\d.* more|more.*\d/);
  await play(page, owner);
  await press('Remember me');
  await says(/Remembered/);
  await play(page, later);
  await says(/accept/);
  await play(page, other);
  await says(/reject/);
  await press('Forget me');
  await says(/Forgotten/);
  assert.deepEqual([await storedNames(page), errors], [[], []]);
});

test('a site of several pages goes on only where the last page was running', async (t) => {
  const { page } = await site.visit(t);
  const arrive = async () => {
    await page.reload();
    await page.evaluate(`{
      const { load } = Cursorprint;
      Cursorprint.load = async (options) => (globalThis.cp = await load(options));
      ${snippet('docs/embedding.md', 'A site of several pages')}
    }`);
    return page.evaluate(() => cp.running);
  };
  assert.equal(await arrive(), false);
  await page.evaluate(() => cp.start());
  assert.equal(await arrive(), true);
});

test('continuous verification asks once when somebody takes over', async (t) => {
  const { page, errors } = await site.visit(t);
  await load(page, { model: 'cursorprint/model.cpm' });
  await page.evaluate(`
    const cursorprint = cp;
    const askForPassword = () => { globalThis.questions += 1; };
    globalThis.questions = 0;
    ${snippet('docs/embedding.md', 'Continuous verification')}`);
  const questionsAfter = async (events: typeof owner) => {
    await page.evaluate(
      (json) => {
        for (const stretch of JSON.parse(json)) cp.push(stretch);
      },
      JSON.stringify(stretches(events, 0.25)),
    );
    return page.evaluate('questions');
  };
  await play(page, owner);
  await page.evaluate(() => cp.enrol('me'));
  assert.deepEqual([await questionsAfter(later), await questionsAfter(other), errors], [0, 1, []]);
});

test("the server's page and server work together", async (t) => {
  const { page, errors } = await site.visit(t, 'shop');
  await catchInstance(page, 'collect.js', 'Collector');
  await page.evaluate("import('./page.js').then((shop) => (globalThis.shop = shop).observe())");
  const send = async (events: typeof owner, address: string) => {
    await play(page, events);
    return page.evaluate(`shop.send('${address}').then((response) => response.text())`);
  };
  const asked = [await send(owner, 'order')];
  await send([], 'proof');

  // The movement is handed in as another tab opens, and the order itself brings none.
  await play(page, later);
  await page.evaluate("dispatchEvent(new Event('blur'))");
  await page.waitForFunction(() => cp.progress().events === 0);
  for (const events of [[], [], later, other]) asked.push(await send(events, 'order'));
  assert.deepEqual([asked, errors], [['true', 'false', 'true', 'true', 'true'], []]);
});

test("the server's pattern is short, repeats a decision, and needs the order's own sample", async () => {
  assert.ok(snippet('docs/server.md', 'On the server').trim().split('\n').length < 30);
  const [account, signIn, order] = [{}, {}, {}];
  afterProof(account, {}, await sampleOf(owner));
  keep(signIn, await sampleOf(later));
  for (const sample of [undefined, new Uint8Array(0), new Uint8Array(9)]) {
    assert.equal(needsProof(account, signIn, {}, sample), true);
  }
  const empty = await sampleOf([]);
  assert.equal(needsProof(account, {}, {}, empty), true);
  assert.equal(needsProof(account, signIn, order, empty), false);
  assert.equal(needsProof(account, signIn, order, empty), false);
});

test('no snippet for a page needs top-level await, which Vite 6 refuses', async () => {
  const files = ['docs/embedding.md', 'docs/api.md', 'www/package/README.md'];
  const all = [
    ...files.flatMap((file) => snippets(file)),
    snippet('docs/server.md', 'On the page'),
  ];
  assert.ok(all.length >= 8);
  for (const code of all) {
    await transform(code.match(/<script.*?>(.*)<\/script>/s)?.[1] ?? code, {
      target: 'es2020',
      loader: 'jsx',
    });
  }
});
