// The shop's pages, also with lost requests and several tabs. The people are simulated.
import assert from 'node:assert/strict';
import { type TestContext, test } from 'node:test';
import type { BrowserContextOptions } from 'playwright-core';
import { SITE } from '../../../scripts/paths.ts';
import { SITE_MODEL, sampleOf, visitsOf } from '../package/in-node.ts';
import { go, goBackUntil, inBothBrowsers, until } from '../support/both-browsers.ts';
import { simulated } from '../support/data.ts';
import * as inspect from '../support/inspect.ts';
import { useSite } from '../support/site.ts';
import { PASSWORD, testShop } from './shop.ts';
import { Visitor } from './visitor.ts';

const { assertAccessible, isAnimated, makeDatabase, pageListeners, ready, storedNames } = inspect;
const shop = await testShop(SITE_MODEL);
const site = useSite({ ...shop.routes, '/static/': SITE });
const firstVisits = await visitsOf(0);

/** Opens the shop in a new profile, and signs in or else registers. */
async function arrive(t: TestContext, name: string, options?: BrowserContextOptions) {
  const visit = await site.visit(t, 'sample', options);
  const visitor = new Visitor(visit.page);
  await visitor.enter(shop.customer(name) ? 'Sign in' : 'Register', name);
  if (shop.customer(name).consent) await visitor.lampSays(/Observing/);
  return { ...visit, visitor };
}

async function assertOff({ page, lampSays }: Visitor): Promise<void> {
  await lampSays(/Off/);
  assert.ok(!(await pageListeners(page)).includes('pointerout'));
}

test('after "No thanks" nothing is observed or stored, and a mailed code places an order', async (t) => {
  const { visitor, page } = await arrive(t, 'unwilling');
  await assertOff(visitor);
  await visitor.press('No thanks');
  await visitor.sees('Nothing is observed, and each order takes a code');
  assert.match(await visitor.checkOut(), /One more step/);
  await assertOff(visitor);
  assert.deepEqual([await visitor.button('I agree').count(), await storedNames(page)], [0, []]);
  await visitor.giveCode('a guess', 'That is not the code');

  // A reload keeps the code box with its packets, and a code confirms only those on the screen.
  await page.reload();
  await visitor.sees('It confirms your order of kale');
  await page.getByLabel('Pea', { exact: true }).press('Space');
  await visitor.sees('Your choice has changed');
  assert.equal(await visitor.button('Confirm the order').count(), 0);
  await visitor.order();
  const letter = (await visitor.newTab('mailbox.html')).page.locator('li:has-text("To unwilling")');
  await visitor.giveCode(await letter.locator('strong').innerText(), 'is placed: pea, kale');
  await letter.waitFor({ state: 'detached' });
  await page.getByText('Be known by your mouse').click();
  await visitor.agree();
});

test('consent, enrolment across pages, checkout and withdrawal', async (t) => {
  const name = '<img src=x onerror=alert(1)>';
  const { visitor, page, requests, errors } = await arrive(t, name);
  // A second click must undo neither agreeing nor erasing.
  async function click(name: string, lamp: RegExp): Promise<void> {
    const button = visitor.button(name);
    const place = await button.boundingBox();
    await button.click();
    await visitor.lampSays(lamp);
    assert.deepEqual([await button.boundingBox(), await button.isDisabled()], [place, true]);
  }
  await click('I agree', /Observing/);
  const before = await visitor.browse(15);
  await visitor.follow('Journal');
  assert.ok((await visitor.gathered()) >= before, 'the evidence did not carry over');
  await visitor.checkOut();
  await visitor.giveCode(shop.codeFor(name));
  await visitor.sees('We are learning your hand');
  assert.match(await visitor.checkOut(), /We learn your hand/);

  const { visitor: elsewhere } = await arrive(t, name);
  await elsewhere.lampSays(/Observing · Stored/);
  await click('Withdraw and erase', /Off/);
  await visitor.sees('your movement is erased');
  await page.goBack();
  await elsewhere.follow('Journal');
  for (const each of [visitor, elsewhere]) {
    await ready(each.page);
    await assertOff(each);
    assert.deepEqual(await storedNames(each.page), []);
  }
  assert.deepEqual(
    [requests.filter((url) => !url.startsWith(site.url('sample'))), errors],
    [[], []],
  );
});

test('movement outlasts a failed request and reaches a new tab, whose order is placed once', async (t) => {
  await shop.register('unlucky', firstVisits);
  const { visitor, page } = await arrive(t, 'unlucky');
  const before = await visitor.browse(40);
  await page.route('**/api/account', (route) => route.abort(), { times: 1 });
  await visitor.follow('Journal');
  await visitor.lampSays(/Observing/);
  assert.ok((await visitor.gathered()) >= before);
  // Playwright lets every page believe that it has the focus.
  const blur = "dispatchEvent(new Event('blur'))";
  await Promise.all([page.waitForResponse('**/api/movement'), page.evaluate(blur)]);

  const tab = await visitor.newTab('order.html');
  await tab.page.route('**/api/order', (it) => it.fetch().then(() => it.abort()), { times: 1 });
  assert.match(await tab.order(), /does not answer/);
  await tab.page.reload();
  await ready(tab.page);
  assert.match(await tab.order(), /Confirmed by your movement/);
  assert.equal(shop.checkout.orders(shop.customer('unlucky')).length, firstVisits.length + 1);

  for (const _ of ['sent', 'sent again'])
    assert.match(await tab.order(), /too little new movement/);
  await tab.page.route('**/api/order', () => {});
  await Promise.all([tab.order(), tab.sees('Waiting for the shop')]);
  await tab.sees('does not answer. Please try again');
});

test('a withdrawal while offline keeps every tab off, and is sent until it succeeds', async (t) => {
  await shop.register('offline', firstVisits);
  const { visitor, page } = await arrive(t, 'offline');
  const [context, other] = [page.context(), await visitor.newTab()];
  await context.route('**/api/withdraw', (route) => route.abort());
  await context.setOffline(true);
  await visitor.press('Withdraw and erase');
  await visitor.sees('Our server has not heard yet');
  await context.setOffline(false);
  await visitor.follow('Journal');
  for (const tab of [visitor, other, await visitor.newTab()]) await assertOff(tab);
  assert.deepEqual(await shop.setupsOf('offline'), ['1']);

  await context.clearCookies();
  await context.unroute('**/api/withdraw');
  await visitor.sees('your movement is erased');
  assert.deepEqual([await shop.setupsOf('offline'), await storedNames(page)], [[], []]);
});

test('a tab that shows another account cannot agree, and signing out stops every tab', async (t) => {
  const { visitor, page } = await arrive(t, 'first', { hasTouch: true });
  const other = await visitor.newTab('account.html');
  await other.press('Sign out');
  await other.enter('Register', 'second');
  await visitor.press('I agree');
  await visitor.sees('Nothing was done, because second is signed in now');
  assert.deepEqual([shop.customer('first').consent, shop.customer('second').consent], [null, null]);
  await visitor.agree();
  await page.getByRole('heading', { level: 1 }).tap();
  await visitor.sees('Touch and pen are ignored');
  await other.press('Sign out');
  await assertOff(visitor);
  assert.deepEqual(await storedNames(page), []);
});

test('without the wasm, ordering works, as does erasing a gallery that the site once kept', async (t) => {
  await shop.register('early');
  const { visitor, page } = await arrive(t, 'early');
  await makeDatabase(page, 'small-plot');
  await page.route('**/collect.wasm', (route) => route.fulfill({ status: 404 }));
  await visitor.checkOut();
  await visitor.lampSays(/^Stored$/);
  await visitor.sees('collect.wasm: the server answered 404');
  await visitor.giveCode(shop.codeFor('early'));
  await visitor.press('Withdraw and erase');
  await visitor.sees('your movement is erased');
  assert.deepEqual(await storedNames(page), []);
});

test("a customer sees a thief's computer, and removes it with a code", async (t) => {
  await shop.register('phished', [...firstVisits, await sampleOf(simulated(1, 'short').events)]);
  const { visitor, page } = await arrive(t, 'phished');
  await visitor.press('Remove Computer 2');
  await visitor.sees('Remove Computer 2?');
  await assertAccessible(page);
  await visitor.giveCode(shop.codeFor('phished'), 'We no longer know your hand at Computer 2');
  assert.deepEqual(await shop.setupsOf('phished'), ['1']);
  await visitor.sees(/^We know your hand$/);
});

test("the shopkeeper's door takes the key, and a static host says that it has no server", async (t) => {
  const { page } = await site.visit(t, 'sample?from=a/letter');
  assert.equal(page.url(), site.url('sample/?from=a/letter'));
  const keeper = new Visitor(page);
  await keeper.follow('Shopkeeper');
  for (const key of ['a guess', shop.shopkeeperKey]) {
    await page.getByLabel('The shopkeeper’s key').fill(key);
    await keeper.press('Open');
    await keeper.sees(key === 'a guess' ? 'That is not the key' : 'needed no code');
  }
  await keeper.press('Calibrate');
  await keeper.sees('Too few customers');
  await page.goto(site.url('/static/sample/'));
  await keeper.sees('This copy of the site has no server');
});

for (const [colorScheme, width] of [
  ['light', 1280],
  ['dark', 360],
] as const) {
  test(`every page is accessible, still and in sight, ${colorScheme} at ${width} px`, async (t) => {
    const [viewport, isWide] = [{ width, height: 650 }, width > 800];
    const options = { colorScheme, viewport, reducedMotion: 'reduce' } as const;
    const { visitor, page } = await arrive(t, colorScheme, options);
    async function assertInSight(...names: string[]): Promise<void> {
      for (const name of isWide ? names : []) {
        const box = await visitor.button(name).boundingBox();
        assert.ok(box && box.y >= 0 && box.y + box.height <= 650, `${name} is at ${box?.y}`);
      }
    }
    // On a phone, the panel is out of the way until it is wanted.
    assert.equal(await visitor.button('I agree').isVisible(), isWide);
    assert.ok(Number((await page.getByRole('heading', { level: 1 }).boundingBox())?.y) < 320);
    if (!isWide) await page.getByText('Be known by your mouse').click();
    await assertInSight('I agree');
    await visitor.agree();
    await visitor.follow('Seed order');
    await assertInSight('Withdraw', 'Place the order');
    await visitor.order();
    await assertInSight('Withdraw', 'Confirm the order');
    for (const name of ['order', 'calendar', 'account', 'index', 'mailbox', 'shopkeeper']) {
      await page.goto(site.url(`sample/${name}.html#${shop.shopkeeperKey}`));
      await ready(page);
      await page.evaluate("document.querySelector('#consent').open = true");
      await assertAccessible(page);
      assert.equal(await isAnimated(page), false);
    }
  });
}

inBothBrowsers(shop.routes, (scenario, browser) =>
  scenario('after signing out, Back shows nothing of the last customer', async (page) => {
    await shop.register(`leaving ${browser}`, firstVisits);
    await go(page, 'sample/account.html');
    await page.waitForSelector('#name', { visible: true });
    await page.type('#name', `leaving ${browser}`);
    await page.type('#password', `${PASSWORD}\n`);
    await page.waitForSelector('#orders li');
    await page.evaluate(
      "addEventListener('pageshow', () => (seen = document.body.textContent), true)",
    );
    await go(page, '?again');
    await page.waitForSelector('#orders li');
    await page.click('#signed-in button');
    await until(page, '!credentials.hidden');
    await goBackUntil(
      page,
      "!location.search && document.querySelector('#credentials:not([hidden])')",
    );
    const seen = await page.evaluate('window.seen + document.body.textContent');
    assert.doesNotMatch(`${seen}`, /leaving|Order \d/);
  }),
);
