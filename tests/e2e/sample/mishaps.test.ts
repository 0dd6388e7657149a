// Lost requests, and several tabs and customers in one browser. The people are simulated.
import assert from 'node:assert/strict';
import { type TestContext, test } from 'node:test';
import type { Page } from 'playwright-core';
import type { Customer } from '../../../www/sample/server/accounts.ts';
import { inBothBrowsers } from '../package/both-browsers.ts';
import { SITE_MODEL, sampleOf } from '../package/in-node.ts';
import { beginning, simulated, stretches } from '../support/data.ts';
import { pageListeners, seriousFindings, storedNames } from '../support/inspect.ts';
import { useSite } from '../support/site.ts';
import { register } from './customers.ts';
import { codeFor, PASSWORD, setupsOf, testShop } from './shop.ts';
import {
  browse,
  checkOut,
  enter,
  follow,
  gather,
  gathered,
  giveCode,
  lampSays,
  observing,
  placeOrder,
  press,
  ready,
} from './visitor.ts';

const { shop, routes } = await testShop(SITE_MODEL);
const site = useSite(routes);

const firstVisits = await Promise.all(
  stretches(simulated(0, 'long').events, 60)
    .slice(0, 3)
    .map(async (events) => ({ events, sample: await sampleOf(events) })),
);
const later = beginning(simulated(0, 'short').events, 40);
const customer = (name: string) => shop.accounts.named(name) as Customer;

const makeKnown = (name: string) => register(shop, name, firstVisits);

/** Signs in as a customer whose hand the shop knows. */
async function arriveAs(t: TestContext, name: string): Promise<Page> {
  await makeKnown(name);
  const { page } = await site.visit(t, 'sample/');
  await enter(page, 'Sign in', name);
  await observing(page);
  return page;
}

async function newTab(first: Page, file = ''): Promise<Page> {
  const page = await first.context().newPage();
  await page.goto(site.url(`sample/${file}`));
  await ready(page);
  return page;
}

test('a new tab does not start from nothing', async (t) => {
  const page = await arriveAs(t, 'tabbing');
  await browse(page, later);
  const handedIn = page.waitForResponse('**/api/movement');
  // Playwright lets every page believe that it has the focus.
  await page.evaluate("dispatchEvent(new Event('blur'))");
  await handedIn;
  assert.match(await placeOrder(await newTab(page, 'order.html')), /Confirmed by your movement/);
});

test('a withdrawal while offline keeps every tab off, and is sent until it succeeds', async (t) => {
  const page = await arriveAs(t, 'offline');
  const [context, other] = [page.context(), await newTab(page)];
  await context.route('**/api/withdraw', (route) => route.abort());
  await context.setOffline(true);
  await press(page, 'Withdraw and erase');
  await page.getByText('Our server has not heard yet').waitFor();
  await context.setOffline(false);
  await follow(page, 'Journal');
  for (const tab of [page, other, await newTab(page)]) {
    await lampSays(tab, 'Off');
    assert.ok(!(await pageListeners(tab)).includes('pointerout'));
  }
  assert.equal((await setupsOf(shop, 'offline')).length, 1);

  await context.clearCookies();
  await context.unroute('**/api/withdraw');
  await page.getByText('your movement is erased').waitFor();
  const left = [
    await setupsOf(shop, 'offline'),
    customer('offline').consent,
    await storedNames(page),
  ];
  assert.deepEqual(left, [[], null, []]);
});

test("agreeing in a tab that shows another account is refused, and shows who's in", async (t) => {
  const { page } = await site.visit(t, 'sample/');
  await enter(page, 'Register', 'first');
  const other = await newTab(page, 'account.html');
  await press(other, 'Sign out');
  await enter(other, 'Register', 'second');
  await press(page, 'I agree');
  await page.getByText('Nothing was done, because second is signed in now').waitFor();
  await page.getByText('For the account of second').waitFor();
  assert.deepEqual([customer('first').consent, customer('second').consent], [null, null]);
  await press(page, 'I agree');
  await observing(page);
});

test('an order whose answer is lost is placed once, even after a reload', async (t) => {
  const page = await arriveAs(t, 'unanswered');
  await browse(page, later);
  await page.route('**/api/order', (route) => route.fetch().then(() => route.abort()), {
    times: 1,
  });
  assert.match(await checkOut(page), /does not answer/);
  await page.reload();
  await ready(page);
  assert.match(await placeOrder(page), /Confirmed by your movement/);
  assert.equal(shop.checkout.orders(customer('unanswered')).length, firstVisits.length + 1);
});

test('a request that fails as a page loads does not wipe the movement', async (t) => {
  const page = await arriveAs(t, 'unlucky');
  const before = await gather(page, 5);
  await page.route('**/api/account', (route) => route.abort(), { times: 1 });
  await follow(page, 'Journal');
  await observing(page);
  assert.ok((await gathered(page)) >= before);
});

test('an order that is sent again without moving accuses nobody', async (t) => {
  const page = await arriveAs(t, 'typing');
  await gather(page, 5);
  const asked = await checkOut(page);
  assert.match(asked, /too little new movement/);
  assert.equal(await placeOrder(page), asked);
  await giveCode(page, codeFor(shop, 'typing'));
  assert.equal(await placeOrder(page), asked);
});

test('a reload keeps the code box, with its packets', async (t) => {
  const page = await arriveAs(t, 'reloading');
  await checkOut(page);
  await page.reload();
  await page.getByText('It confirms your order of kale').waitFor();
  assert.ok(await page.getByLabel('Kale', { exact: true }).isChecked());
  await giveCode(page, codeFor(shop, 'reloading'));
});

test('a code confirms only the packets that are on the screen', async (t) => {
  const page = await arriveAs(t, 'fickle');
  await checkOut(page);
  await page.getByLabel('Pea', { exact: true }).press('Space');
  await page.getByText('Your choice has changed').waitFor();
  assert.equal(await page.getByRole('button', { name: 'Confirm the order' }).count(), 0);
  await placeOrder(page);
  await giveCode(page, codeFor(shop, 'fickle'));
  await page.getByText('is placed: pea, kale').waitFor();
});

test('a request that hangs says so, and then gives up', async (t) => {
  const page = await arriveAs(t, 'waiting');
  await page.route('**/api/order', () => {});
  const answer = checkOut(page);
  await page.getByText('Waiting for the shop').waitFor();
  assert.match(await answer, /does not answer. Please try again/);
});

test("a customer sees a thief's computer, and removes it with a code", async (t) => {
  const thief = { sample: await sampleOf(simulated(1, 'short').events) };
  await register(shop, 'phished', [...firstVisits, thief]);
  const { page } = await site.visit(t, 'sample/');
  await enter(page, 'Sign in', 'phished');
  await press(page, 'Remove Computer 2');
  for (const [code, answer] of [
    [() => 'a guess', 'That is not the code'],
    [() => codeFor(shop, 'phished'), 'We no longer know your hand at Computer 2'],
  ] as const) {
    await page.getByText('Remove Computer 2?').waitFor();
    assert.deepEqual(await seriousFindings(page), []);
    await page.getByLabel('The code that we sent you').fill(code());
    await press(page, 'Remove it');
    await page.getByText(answer).waitFor();
  }
  assert.deepEqual(
    (await setupsOf(shop, 'phished')).map(({ id }) => id),
    ['1'],
  );
  await page.getByText('We know your hand', { exact: true }).waitFor();
});

// Playwright turns the back/forward cache off.
inBothBrowsers((scenario) => {
  scenario(
    'after signing out, Back shows nothing of the last customer',
    async (page) => {
      const name = `leaving ${await page.browser().version()}`.slice(0, 20);
      await makeKnown(name);
      const shows = (text: string) =>
        page.waitForFunction(
          (text) => document.body.textContent.includes(text),
          { polling: 50 },
          text,
        );
      await page.waitForSelector('#name', { visible: true });
      await page.type('#name', name);
      await page.type('#password', `${PASSWORD}\n`);
      await shows('Order ');
      await page.evaluate(`addEventListener('pageshow', () => {
        window.atReturn = document.body.textContent;
      }, true)`);
      await page.goto(`${page.url()}?again`);
      await shows('Order ');
      await page.click('#signed-in button');
      await page.waitForSelector('#name', { visible: true });
      await page.evaluate('setTimeout(() => history.back())');
      await page.waitForFunction(
        "!location.search && document.querySelector('#credentials:not([hidden])')",
        {
          polling: 50,
        },
      );
      const seen = await page.evaluate('window.atReturn + document.body.textContent');
      assert.doesNotMatch(`${seen}`, /leaving|Order \d/);
    },
    { path: 'sample/account.html' },
  );
}, routes);
