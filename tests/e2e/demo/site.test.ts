import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Page } from 'playwright-core';
import { seriousFindings, storedNames } from '../support/inspect.ts';
import { useSite } from '../support/site.ts';
import { button, ready } from './page.ts';

const site = useSite();

/** Each view's link, and something that shows it has loaded. */
const VIEWS = {
  Replay: '.transport',
  'Protect me': 'main:has(.tiles) .chart svg',
  Lab: '.drop-zone',
  Live: '.hero',
};

async function tour(page: Page, look: (view: string) => Promise<void>): Promise<void> {
  await ready(page);
  for (const [name, loaded] of Object.entries(VIEWS)) {
    await page.getByRole('navigation').getByRole('link', { name }).click();
    await page.locator(loaded).waitFor();
    await look(name);
  }
}

test('the page asks for nothing outside its own folder, and stores nothing', async (t) => {
  const { page, requests, errors } = await site.visit(t);
  await tour(page, async () => assert.deepEqual(await storedNames(page), []));
  assert.ok(
    requests.some((url) => /lab.*\.wasm$/.test(url)),
    'the workers’ requests are seen too',
  );
  assert.deepEqual(
    requests.filter((url) => !url.startsWith(site.url())),
    [],
  );
  assert.deepEqual(errors, []);
});

for (const [colorScheme, width] of [
  ['light', 1280],
  ['dark', 320],
] as const) {
  test(`no serious accessibility finding and no sideways scroll, ${colorScheme} at ${width} px`, async (t) => {
    const { page } = await site.visit(t, '', {
      colorScheme,
      viewport: { width, height: 800 },
      reducedMotion: 'reduce',
    });
    await tour(page, async (view) => {
      assert.deepEqual(await seriousFindings(page), [], view);
      assert.equal(await page.evaluate('document.documentElement.scrollWidth'), width, view);
    });
    await button(page, 'Start').click();
    await page.locator('.target').waitFor();
    assert.deepEqual(await seriousFindings(page), []);
  });
}

test('on a phone, every link to a view and every button is at least 44 px each way', async (t) => {
  const { page } = await site.visit(t, '', { viewport: { width: 360, height: 740 } });
  const controls = page.locator('.masthead a, button, summary, .button, .link, .segments input');
  await tour(page, async (view) => {
    const small = await controls.evaluateAll((all) =>
      all
        .filter((control) => control.checkVisibility())
        .filter((control) => {
          const { width, height } = control.getBoundingClientRect();
          return Math.min(width, height) < 44;
        })
        .map((control) => control.outerHTML),
    );
    assert.deepEqual(small, [], view);
  });
});

test('nothing is animated for a visitor who prefers reduced motion', async (t) => {
  const animated = `[...document.querySelectorAll('*')].map((element) => getComputedStyle(element))
    .filter((style) => style.animationName !== 'none' || style.transitionDuration !== '0s').length`;
  const { page } = await site.visit(t);
  await ready(page);
  assert.ok((await page.evaluate<number>(animated)) > 0);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await tour(page, async (view) => assert.equal(await page.evaluate(animated), 0, view));
});

test('a recording can be found, played and revealed with the keyboard alone', async (t) => {
  const { page } = await site.visit(t);
  await ready(page);
  const tabTo = async (selector: string) => {
    await page.locator(selector).waitFor();
    for (let presses = 0; presses < 20; presses++) {
      await page.keyboard.press('Tab');
      if (await page.locator(`${selector}:focus-visible`).count()) return;
    }
    assert.fail(`Tab does not reach ${selector}`);
  };
  await tabTo('nav a[href="#replay"]');
  await page.keyboard.press('Enter');
  await page.locator('h1:focus', { hasText: 'Whose hand is this?' }).waitFor();
  await tabTo('[type=range]');
  await page.keyboard.press('End');
  await tabTo('.reveal button');
  await page.keyboard.press('Space');
  await page.getByText(/^It was .+ first\.$/).waitFor();
});
