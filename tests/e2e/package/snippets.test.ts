// The docs' code, pasted as it stands.
import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { transform } from 'esbuild';
import { PACKAGE } from '../../../scripts/paths.ts';
import { beginning, simulated, stretches, temporaryFolder } from '../support/data.ts';
import { snippet, snippets } from '../support/docs.ts';
import { passTime, storedNames } from '../support/inspect.ts';
import { BASE, useSite } from '../support/site.ts';
import { HOST, html, load, play } from './host.ts';
import { SITE_MODEL } from './in-node.ts';
import { catchInstance } from './pasted.ts';

// The people are simulated, and so their model takes the shipped one's place.
const installed = temporaryFolder();
cpSync(PACKAGE, installed, { recursive: true });
cpSync(SITE_MODEL, join(installed, 'model.cpm'));

const site = useSite({
  ...HOST,
  [`${BASE}cursorprint/`]: installed,
  [`${BASE}quick-start`]: html(snippet('docs/embedding.md', 'Quick start')),
});

const [owner, later] = [simulated(0, 'long').events, simulated(0, 'short').events];
const other = simulated(1, 'long').events;

test('the quick start', async (t) => {
  const { page } = await site.visit(t, 'quick-start');
  const press = (name: string) => page.getByRole('button', { name }).press('Enter');
  const says = (text: RegExp) => page.locator('output').filter({ hasText: text }).waitFor();
  await page.waitForFunction("document.querySelector('#forget').onclick");
  await catchInstance(page, 'cursorprint/cursorprint.js', 'Cursorprint');
  await press('Remember me');
  await says(/agree first/);
  await press('Recognise me');
  // That is enough to enrol, but too little for any accept.
  await play(page, beginning(owner, 12));
  await press('Remember me');
  await says(/\d.* more|more.*\d/);
  await play(page, owner);
  await press('Remember me');
  await says(/Remembered/);
  await play(page, later);
  await says(/accept/);
  await passTime(page, 61);
  await says(/undecided/);
  await play(page, other);
  await says(/reject/);
  await press('Forget me');
  await says(/Forgotten/);
  assert.deepEqual(await storedNames(page), []);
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
  const { page } = await site.visit(t);
  await load(page, { model: 'cursorprint/model.cpm' });
  await page.evaluate(`
    const cursorprint = cp;
    const askForPassword = () => { globalThis.questions += 1; };
    globalThis.questions = 0;
    ${snippet('docs/embedding.md', 'Continuous verification')}`);
  const questionsAfter = (events: typeof owner) =>
    page.evaluate(
      `for (const it of ${JSON.stringify(stretches(events, 0.25))}) cp.push(it); questions`,
    );
  await play(page, owner);
  await page.evaluate(() => cp.enrol('me'));
  assert.deepEqual([await questionsAfter(later), await questionsAfter(other)], [0, 1]);
});

test('a recording is kept on request, as a file', async (t) => {
  const { page } = await site.visit(t);
  await catchInstance(page, 'package/cursorprint.js', 'Cursorprint');
  await page.evaluate(`{
    ${snippet('docs/embedding.md', 'A model for your own site')}
    void (globalThis.file = record(new Promise((done) => (globalThis.finish = done))));
  }`);
  await page.waitForFunction('globalThis.cp');
  await play(page, later);
  const text = await page.evaluate<string>('finish(), file.then((blob) => blob.text())');
  assert.equal(text.trim().split('\n').length, later.length + 1);
});

test('no snippet for a page needs top-level await, which Vite 6 refuses', async () => {
  const files = ['docs/embedding.md', 'docs/api.md', 'www/package/README.md'];
  const all = files.flatMap((it) => snippets(it)).concat(snippet('docs/server.md', 'On the page'));
  assert.ok(all.length >= 8);
  for (const code of all) {
    const script = code.match(/<script.*?>(.*)<\/script>/s)?.[1] ?? code;
    await transform(script, { target: 'es2020', loader: 'jsx' });
  }
});
