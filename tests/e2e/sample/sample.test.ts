import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Page } from 'playwright-core';
import { SITE } from '../../../scripts/paths.ts';
import { SITE_MODEL } from '../package/in-node.ts';
import { beginning, simulated } from '../support/data.ts';
import { pageListeners, seriousFindings, storedNames } from '../support/inspect.ts';
import { useSite } from '../support/site.ts';
import { PASSWORD, testShop } from './shop.ts';
import {
  agree,
  browse,
  checkOut,
  enrol,
  enter,
  follow,
  lampSays,
  PAGES,
  press,
  ready,
} from './visitor.ts';

const site = useSite({ ...(await testShop(SITE_MODEL)).routes, '/static/': SITE });

const gathered = (page: Page) =>
  page.locator('progress').evaluate((bar: HTMLProgressElement) => bar.value);

async function assertOrdersByPassword(page: Page): Promise<void> {
  assert.match(await checkOut(page), /One more step/);
  await page.getByLabel('Enter your password again').fill('a guess');
  await press(page, 'Confirm the order');
  await page.getByText('That is not your password').waitFor();
  await page.getByLabel('Enter your password again').fill(PASSWORD);
  await press(page, 'Confirm the order');
  await page.getByText('Confirmed by your password').waitFor();
}

test('without consent nothing is observed or stored, and the password places orders', async (t) => {
  const { page } = await site.visit(t, 'sample/');
  await enter(page, 'Register', 'unwilling');
  for (const name of PAGES) {
    assert.ok(!(await pageListeners(page)).includes('pointerout'));
    await page.mouse.move(300, 300, { steps: 3 });
    await follow(page, name);
    assert.deepEqual(await storedNames(page), []);
    await lampSays(page, 'Off');
  }
  await assertOrdersByPassword(page);
});

test('consent, enrolment across pages, checkout and withdrawal (a simulated person)', async (t) => {
  const { page, requests, errors } = await site.visit(t, 'sample/');
  const name = '<img src=x onerror=alert(1)>';
  await enter(page, 'Register', name);
  await agree(page);
  await browse(page, beginning(simulated(0, 'short').events, 5));
  await page.waitForFunction(() => document.querySelector('progress')?.value);
  const before = await gathered(page);
  await follow(page, 'Journal');
  assert.ok((await gathered(page)) >= before, 'the evidence did not carry over');

  await enrol(page, beginning(simulated(0, 'long').events, 30));
  await lampSays(page, 'Observing · Stored');
  assert.match(await checkOut(page), /We could not tell yet.*too little movement/s);
  assert.deepEqual(await seriousFindings(page), []);

  const { page: elsewhere } = await site.visit(t, 'sample/');
  await enter(elsewhere, 'Sign in', name);
  await lampSays(elsewhere, 'Observing · Stored');

  await press(page, 'Withdraw and erase');
  await page.getByText('your movement is erased').waitFor();
  assert.deepEqual(await storedNames(page), []);
  await page.goBack();
  await ready(page);
  await lampSays(page, 'Off');
  await follow(elsewhere, 'Journal');
  await lampSays(elsewhere, 'Off');
  assert.deepEqual([await storedNames(page), await storedNames(elsewhere)], [[], []]);
  assert.deepEqual(
    [requests.filter((url) => !url.startsWith(site.url('sample/'))), errors],
    [[], []],
  );
});

test('a second click undoes neither agreeing nor erasing', async (t) => {
  const { page } = await site.visit(t, 'sample/');
  await enter(page, 'Register', 'hasty');
  for (const [name, lamp] of [
    ['I agree', 'Observing'],
    ['Withdraw', 'Off'],
  ] as const) {
    const button = page.getByRole('button', { name });
    const place = await button.boundingBox();
    await button.click();
    await lampSays(page, lamp);
    assert.deepEqual([await button.boundingBox(), await button.isDisabled()], [place, true]);
  }
});

test('signing out stops every tab', async (t) => {
  const { page } = await site.visit(t, 'sample/');
  await enter(page, 'Register', 'leaving');
  await agree(page);
  const other = await page.context().newPage();
  await other.goto(site.url('sample/'));
  await lampSays(other, 'Observing');
  await press(page, 'Sign out');
  await lampSays(other, 'Off');
  assert.deepEqual(await storedNames(other), []);
});

test('a gallery that the site once kept in the browser is shown, and can be erased', async (t) => {
  const { page } = await site.visit(t, 'sample/');
  await page.evaluate(
    "new Promise((done) => { indexedDB.open('small-plot').onsuccess = ({ target }) => done(target.result.close()); })",
  );
  await page.reload();
  await lampSays(page, 'Stored');
  await press(page, 'Withdraw and erase');
  await lampSays(page, 'Off');
  assert.deepEqual(await storedNames(page), []);
});

test('a touch-only visitor is told why nothing happens', async (t) => {
  const { page } = await site.visit(t, 'sample/', { hasTouch: true });
  await enter(page, 'Register', 'touching');
  await agree(page);
  await page.getByRole('heading', { level: 1 }).tap();
  await page.getByText('Touch and pen are ignored').waitFor();
  assert.equal(await gathered(page), 0);
});

test('ordering and withdrawing work when the wasm cannot be loaded', async (t) => {
  const { page } = await site.visit(t, 'sample/');
  await enter(page, 'Register', 'unlucky');
  await agree(page);
  await page.route('**/collect.wasm', (route) => route.fulfill({ status: 404 }));
  await assertOrdersByPassword(page);
  await page.getByText(/collect\.wasm: the server answered 404/).waitFor();
  await press(page, 'Withdraw and erase');
  await page.getByText('your movement is erased').waitFor();
  assert.deepEqual(await storedNames(page), []);
});

test('on a static host, the pages say that accounts need the server', async (t) => {
  const { page } = await site.visit(t, '/static/sample/');
  await page.getByText('run ./build.sh serve').waitFor();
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
    await enter(page, 'Register', colorScheme);
    await agree(page);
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
