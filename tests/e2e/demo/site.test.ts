// What holds for every view.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { siteRoutes } from '../../../scripts/server.ts';
import { go, inBrowser } from '../support/both-browsers.ts';
import { assertAccessible, isAnimated, storedNames } from '../support/inspect.ts';
import { BASE } from '../support/site.ts';
import { useDemo } from './page.ts';

const visit = useDemo();

/** Each view's link, and something that shows it has loaded. */
const VIEWS = {
  Replay: '.transport',
  'Protect me': 'main:has(.tiles) .chart svg',
  Lab: '.drop-zone',
  Live: '.hero',
};

const SMALL_CONTROLS = `[...document.querySelectorAll('.masthead a, button, summary, .button, .link, .segments input')]
  .filter((it) => it.checkVisibility() && Math.min(it.offsetWidth, it.offsetHeight) < 44)
  .map((it) => it.outerHTML)`;

for (const [colorScheme, width, reducedMotion] of [
  ['light', 1280, 'no-preference'],
  ['dark', 320, 'reduce'],
] as const) {
  test(`${colorScheme} at ${width} px, it is accessible, stores nothing and stays at home`, async (t) => {
    const options = { colorScheme, viewport: { width, height: 800 }, reducedMotion };
    const { demo, page, home, requests, errors } = await visit(t, '', options);
    for (const [view, loaded] of Object.entries(VIEWS)) {
      await demo.follow(view);
      await page.locator(loaded).waitFor();
      await assertAccessible(page);
      assert.equal(await isAnimated(page), reducedMotion !== 'reduce', view);
      assert.deepEqual([await page.evaluate(SMALL_CONTROLS), await storedNames(page)], [[], []]);
    }
    await demo.start('Start');
    await assertAccessible(page);
    assert.match(requests.join(), /lab[^,]*\.wasm/, 'the workers’ requests are seen too');
    assert.deepEqual([requests.filter((url) => !url.startsWith(home)), errors], [[], []]);
  });
}

test('a recording can be found, played and revealed with the keyboard alone', async (t) => {
  const { demo, page } = await visit(t);
  for (const [selector, key] of [
    ['nav a[href="#replay"]', 'Enter'],
    ['[type=range]', 'End'],
    ['.reveal button', 'Space'],
  ] as const) {
    await page.locator(selector).waitFor();
    for (let presses = 0; !(await page.locator(`${selector}:focus-visible`).count()); presses++) {
      assert.ok(presses < 20, `Tab does not reach ${selector}`);
      await page.keyboard.press('Tab');
    }
    await page.keyboard.press(key);
    if (key === 'Enter') await demo.says(page.locator('h1:focus'), 'Whose hand is this?');
  }
  await demo.shows(/^It was .+ first\.$/);
});

inBrowser('firefox', siteRoutes(BASE, null), (scenario) =>
  scenario('its worker reads a simulated recording, whose person is ranked first', async (page) => {
    await go(page, '#replay');
    await (await page.waitForSelector('[type=range]'))?.press('End');
    await page.click('.reveal button');
    await page.waitForSelector('[data-panel=ours] li:first-child mark');
  }),
);
