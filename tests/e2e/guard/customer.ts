// A simulated customer, in Chromium with the page's code of docs/server.md, at any guide's server.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import type { TestContext } from 'node:test';
import type { CursorEvent } from 'cursorprint';
import { PACKAGE } from '../../../scripts/paths.ts';
import { play } from '../package/host.ts';
import { catchInstance } from '../package/pasted.ts';
import { launchChromium, newVisit } from '../support/browser.ts';
import { simulated } from '../support/data.ts';
import { snippets } from '../support/docs.ts';

export const GUIDE = 'docs/server.md';

export function assertShort(code: string): void {
  assert.ok(code.trim().split('\n').length <= 30, 'a guide has at most 30 lines');
}

/**
 * The server takes the sign-in from the cookie `signIn`, and the code 1234. `GET /placed` gives the
 * id of an order for each time that it was placed.
 */
export async function shopAt(t: TestContext, origin: string): Promise<void> {
  const browser = await launchChromium();
  t.after(() => browser.close());
  const { page } = await newVisit(browser);
  const [body = '', importMap = ''] = snippets(GUIDE, '## On the page');
  await page.route(`${origin}/`, (route) =>
    route.fulfill({ contentType: 'text/html', body: importMap }),
  );
  await page.route('**/page.js', (route) =>
    route.fulfill({ contentType: 'text/javascript', body }),
  );
  for (const file of ['collect.js', 'collect.wasm']) {
    await page.route(`**/cursorprint/${file}`, (route) =>
      route.fulfill({ path: join(PACKAGE, file) }),
    );
  }
  await page.goto(origin);
  await catchInstance(page, 'cursorprint/collect.js', 'Collector');
  await page.evaluate("import('./page.js').then((it) => (globalThis.shop = it).observe())");

  const signIn = (value: string) =>
    page.context().addCookies([{ name: 'signIn', value, url: origin }]);
  const consent = async (method: string) =>
    assert.ok(
      await page.evaluate(`fetch('/consent', { method: '${method}' }).then((it) => it.ok)`),
    );
  async function isPlaced(events: CursorEvent[], path: string, code = ''): Promise<unknown> {
    await play(page, events);
    const sent = `shop.send('/orders/${path}', { 'x-code': '${code}' })`;
    return page.evaluate(`${sent}.then(async (response) => (await response.json()).placed)`);
  }
  const [first, later] = [simulated(0, 'long').events, simulated(0, 'short').events];

  await signIn('monday');
  await consent('PUT');
  assert.equal(await isPlaced(first, '1'), false);
  assert.equal(await isPlaced([], '1/code', '0000'), false);
  assert.equal(await isPlaced([], '1/code', '1234'), true);
  assert.equal(await isPlaced([], '1'), true, 'a retry after the code');

  // The movement is handed in as another tab opens, and the order itself brings none.
  await signIn('tuesday');
  await play(page, later);
  await page.evaluate("dispatchEvent(new Event('blur'))");
  await page.waitForFunction(() => cp.progress().events === 0);
  assert.equal(await isPlaced([], '2'), true);
  assert.equal(await isPlaced([], '2'), true, 'a retry');
  assert.equal(await isPlaced([], '3'), false, 'movement confirms one order');

  await signIn('thief');
  assert.equal(await isPlaced(simulated(1, 'long').events, '4'), false);
  assert.equal(await isPlaced(later, '5'), false);

  await consent('DELETE');
  assert.equal(await isPlaced(later, '6'), false);
  assert.equal(await isPlaced([], '6/code', '1234'), true, 'the shop works without consent');
  assert.deepEqual(await page.evaluate("fetch('/placed').then((it) => it.json())"), [
    '1',
    '2',
    '6',
  ]);
}
