import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Page } from 'playwright-core';
import { SITE } from '../../../scripts/paths.ts';
import { SITE_MODEL } from '../package/in-node.ts';
import { beginning, simulated } from '../support/data.ts';
import { pageListeners, seriousFindings, storedNames } from '../support/inspect.ts';
import { useSite } from '../support/site.ts';
import { testShop } from './shop.ts';
import {
  agree,
  browse,
  checkOut,
  enter,
  follow,
  gather,
  gathered,
  giveCode,
  lampSays,
  PAGES,
  press,
  ready,
} from './visitor.ts';

const { shop, routes } = await testShop(SITE_MODEL);
const site = useSite({ ...routes, '/static/': SITE });

async function assertOrdersByCode(page: Page, name: string): Promise<void> {
  assert.match(await checkOut(page), /One more step|No movement reached us/);
  const opening = page.waitForEvent('popup');
  await page.getByRole('link', { name: 'Open the mailbox' }).press('Enter');
  const letter = (await opening).getByRole('listitem').filter({ hasText: `To ${name}` });
  await giveCode(page, await letter.locator('strong').innerText());
  await letter.waitFor({ state: 'detached' });
  await letter.page().close();
}

test('without consent nothing is observed or stored, and a code places orders', async (t) => {
  const { page } = await site.visit(t, 'sample/');
  await enter(page, 'Register', 'unwilling');
  for (const name of PAGES) {
    assert.ok(!(await pageListeners(page)).includes('pointerout'));
    await page.mouse.move(300, 300, { steps: 3 });
    await follow(page, name);
    assert.deepEqual(await storedNames(page), []);
    await lampSays(page, 'Off');
  }
  await checkOut(page);
  await page.getByLabel('The code that we sent you').fill('a guess');
  await press(page, 'Confirm the order');
  await page.getByText('That is not the code').waitFor();
  await assertOrdersByCode(page, 'unwilling');
});

test('consent, enrolment across pages, checkout and withdrawal (a simulated person)', async (t) => {
  const { page, requests, errors } = await site.visit(t, 'sample/');
  const name = '<img src=x onerror=alert(1)>';
  await enter(page, 'Register', name);
  await agree(page);
  const before = await gather(page, 5);
  await follow(page, 'Journal');
  assert.ok((await gathered(page)) >= before, 'the evidence did not carry over');

  await browse(page, beginning(simulated(0, 'long').events, 10));
  await assertOrdersByCode(page, name);
  await lampSays(page, 'Observing · Stored');
  await page.getByText('We are learning your hand').waitFor();
  assert.match(await checkOut(page), /We learn your hand/);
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

test('"No thanks" folds the panel, on later pages too, and stores nothing', async (t) => {
  const { page } = await site.visit(t, 'sample/');
  await enter(page, 'Register', 'declining');
  await press(page, 'No thanks');
  await page.getByText('Nothing is observed, and each order takes a code').waitFor();
  await follow(page, 'Journal');
  assert.deepEqual(
    [await page.getByRole('button', { name: 'I agree' }).count(), await storedNames(page)],
    [0, []],
  );
  await page.getByText('Be known by your mouse').click();
  await agree(page);
});

test("the footer's link to the shopkeeper leads to a door that the key opens", async (t) => {
  const { page } = await site.visit(t, 'sample/');
  await page.getByRole('link', { name: 'Shopkeeper' }).click();
  await ready(page);
  for (const [key, answer] of [
    ['a guess', 'That is not the key'],
    [shop.shopkeeperKey, 'needed no code'],
  ] as const) {
    await page.getByLabel('The shopkeeper’s key').fill(key);
    await press(page, 'Open');
    await page.getByText(answer).waitFor();
  }
  await press(page, 'Calibrate');
  await page.getByText('Too few customers').waitFor();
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
  await assertOrdersByCode(page, 'unlucky');
  await page.getByText(/collect\.wasm: the server answered 404/).waitFor();
  await press(page, 'Withdraw and erase');
  await page.getByText('your movement is erased').waitFor();
  assert.deepEqual(await storedNames(page), []);
});

for (const path of ['sample', 'sample?from=a/letter']) {
  test(`/${path} has its style and its script`, async (t) => {
    const { page, errors } = await site.visit(t, path);
    await ready(page);
    assert.deepEqual([page.url(), errors], [site.url(path.replace('sample', 'sample/')), []]);
  });
}

test('in a window 650 px high, each button is in sight when it is needed', async (t) => {
  const { page } = await site.visit(t, 'sample/', { viewport: { width: 1280, height: 650 } });
  async function assertInSight(name: string): Promise<void> {
    const box = await page.getByRole('button', { name }).boundingBox();
    assert.ok(box && box.y >= 0 && box.y + box.height <= 650, `${name} is at ${box?.y}`);
  }
  await enter(page, 'Register', 'low');
  await assertInSight('I agree');
  await agree(page);
  await follow(page, 'Seed order');
  for (const name of ['Withdraw', 'Place the order']) await assertInSight(name);
  await checkOut(page);
  for (const name of ['Withdraw', 'Confirm the order']) await assertInSight(name);
});

test('on a phone, the consent panel is out of the way until it is wanted', async (t) => {
  const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
  const { page } = await site.visit(t, 'sample/', phone);
  await ready(page);
  assert.ok(Number((await page.getByRole('heading', { level: 1 }).boundingBox())?.y) < 320);
  for (const isOpen of [true, false]) {
    await page.getByText('Be known by your mouse').tap();
    assert.equal(await page.getByRole('button', { name: 'I agree' }).isVisible(), isOpen);
  }
});

test('on a static host, the pages say that accounts need the server', async (t) => {
  const { page } = await site.visit(t, '/static/sample/');
  await page.getByText('This copy of the site has no server').waitFor();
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
    if (width < 800) await page.getByText('Be known by your mouse').click();
    await agree(page);
    await checkOut(page);
    const shopkeeper = `shopkeeper.html#${shop.shopkeeperKey}`;
    for (const name of [...PAGES, 'mailbox.html', shopkeeper]) {
      if (PAGES.includes(name)) await follow(page, name);
      else await page.goto(site.url(`sample/${name}`)).then(() => ready(page));
      await page.evaluate("document.querySelector('#consent').open = true");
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
