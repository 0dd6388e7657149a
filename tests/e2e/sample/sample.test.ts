import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Page } from 'playwright-core';
import { beginning, dataPath, needsData, readRecording } from '../support/data.ts';
import { pageListeners, seriousFindings, storedNames } from '../support/inspect.ts';
import { replay } from '../support/replay.ts';
import { useSite } from '../support/site.ts';
import { browse, enrol, follow, PAGES, ready } from './visitor.ts';

const site = useSite();

const gathered = (page: Page) =>
  page.locator('progress').evaluate((bar: HTMLProgressElement) => bar.value);

test('without consent, browsing observes nothing and stores nothing', async (t) => {
  const { page, errors } = await site.visit(t, 'sample/');
  for (const name of PAGES) {
    await ready(page);
    assert.ok(!(await pageListeners(page)).includes('pointerout'));
    await page.mouse.move(300, 300, { steps: 3 });
    await follow(page, name);
    assert.deepEqual(await storedNames(page), []);
    assert.equal(await page.locator('#lamp').textContent(), 'Off');
  }
  assert.deepEqual(errors, []);
});

test('consent, enrolment, verification across pages, and erasure', async (t) => {
  const { page, requests, errors } = await site.visit(t, 'sample/');
  await page.getByRole('button', { name: 'I agree' }).press('Enter');
  assert.deepEqual(await storedNames(page), []);
  assert.ok(await page.getByRole('button', { name: 'Remember me' }).isDisabled());

  await browse(page, 0, 15);
  await page.waitForFunction(() => document.querySelector('progress')?.value);
  const before = await gathered(page);
  await follow(page, 'Seed order');
  assert.ok((await gathered(page)) >= before, 'the evidence did not carry over');
  assert.deepEqual(await seriousFindings(page), []);

  const name = '<img src=x onerror=alert(1)>';
  await enrol(page, name);
  assert.equal(await page.locator('#headline').textContent(), `Undecided: is this ${name}?`);
  await browse(page, 0, 15);
  await follow(page, 'Calendar');
  assert.ok(Number(await page.locator('#seconds').textContent()) >= 8);
  assert.doesNotMatch(await page.locator('#explanation').innerText(), /too little/);
  assert.deepEqual(await seriousFindings(page), []);
  assert.deepEqual(await storedNames(page), ['indexedDB:small-plot']);

  await page.getByRole('button', { name: 'Stop and erase' }).press('Enter');
  await page.getByText('Everything was erased.').waitFor();
  assert.deepEqual(await storedNames(page), []);
  await page.goBack();
  await ready(page);
  assert.equal(await page.locator('#lamp').textContent(), 'Off');
  assert.deepEqual(await storedNames(page), []);

  const own = /^[\w/-]*(\.(html|css|js|svg|wasm|cpm))?$/;
  const foreign = requests.filter((url) => !own.test(url.replace(site.url('sample/'), '')));
  assert.deepEqual([foreign, errors], [[], []]);
});

test(
  'a real person is accepted on another page, until somebody takes over',
  needsData(),
  async (t) => {
    const { page } = await site.visit(t, 'sample/');
    const play = async (path: string, seconds: number) => {
      // The recorded clicks were aimed at a game, and must not press this site's links or buttons.
      await page.evaluate('document.body.inert = true');
      await replay(page, beginning(readRecording(dataPath(`sapimouse/${path}.csv`)), seconds));
      await page.evaluate('document.body.inert = false');
    };
    await page.getByRole('button', { name: 'I agree' }).press('Enter');
    await play('user73/session_3min', 75);
    await page.getByLabel('A name to know you by').fill('Ada');
    await page.getByRole('button', { name: 'Remember me', disabled: false }).press('Enter');
    await page.locator('#checking').waitFor();

    await follow(page, 'Seed order');
    await play('user73/session_1min', 40);
    await follow(page, 'Journal');
    assert.equal(await page.locator('#headline').textContent(), 'This moves like Ada');
    await play('user75/session_1min', 40);
    await page.getByText('This does not move like Ada').waitFor();
  },
);

test('a touch-only visitor is told why nothing happens', async (t) => {
  const { page } = await site.visit(t, 'sample/', { hasTouch: true });
  await page.getByRole('button', { name: 'I agree' }).tap();
  await page.getByRole('heading', { level: 1 }).tap();
  await page.getByText('Touch and pen are ignored').waitFor();
  assert.equal(await gathered(page), 0);
});

test('the site and its form work, by keyboard, when the model cannot be loaded', async (t) => {
  const { page } = await site.visit(t, 'sample/');
  await page.route('**/model.cpm', (route) => route.fulfill({ status: 404 }));
  await page.getByRole('link', { name: 'Seed order' }).press('Enter');
  await page.getByText(/model\.cpm: the server answered 404/).waitFor();
  await page.getByLabel('Kale').press('Space');
  await page.getByRole('button', { name: 'Review the order' }).press('Enter');
  assert.match(await page.locator('output').innerText(), /kale/);
});

for (const [colorScheme, width] of [
  ['light', 1280],
  ['dark', 360],
] as const) {
  test(`every page is accessible and still, ${colorScheme} at ${width} px`, async (t) => {
    const viewport = { width, height: 800 };
    const { page } = await site.visit(t, 'sample/', {
      colorScheme,
      viewport,
      reducedMotion: 'reduce',
    });
    for (const name of PAGES) {
      await follow(page, name);
      assert.deepEqual(await seriousFindings(page), []);
      const { overflow, animated } = await page.evaluate(() => ({
        overflow: document.documentElement.scrollWidth - innerWidth,
        animated: [...document.querySelectorAll('*')]
          .map((element) => getComputedStyle(element))
          .filter((style) => style.transitionDuration !== '0s' || style.animationName !== 'none')
          .length,
      }));
      assert.deepEqual([overflow, animated], [0, 0]);
    }
  });
}
