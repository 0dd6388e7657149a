import assert from 'node:assert/strict';
import type { Page } from 'puppeteer-core';
import { inBothBrowsers } from './both-browsers.ts';
import { enrol, names, prepare, secondTab, stored } from './tabs.ts';

const state = (page: Page) => page.evaluate(() => [cp.running, cp.progress().events]);

async function observe(page: Page, acrossPages = false): Promise<string> {
  await prepare(page, { acrossPages, record: true });
  await page.evaluate(() => [cp.start(), move()]);
  return page.url();
}

/** Erases in another tab, where somebody then agrees anew. */
async function eraseAndAgree(page: Page, address: string): Promise<void> {
  const other = await secondTab(page, address);
  await other.evaluate(() => cp.forget().then(() => cp.start()));
  await page.bringToFront();
}

inBothBrowsers((scenario) => {
  scenario(
    'only a token is stored before an enrolment, and nothing after forget()',
    async (page) => {
      await prepare(page);
      await page.evaluate(() =>
        Promise.all([cp.people(), cp.exportGallery(), cp.forget('nobody')]),
      );
      await page.evaluate(() => cp.enrol('too early').catch(() => {}));
      assert.deepEqual(await stored(page), []);
      await page.evaluate(() => cp.start());
      assert.deepEqual(await stored(page), ['cursorprint:consent']);
      await enrol(page, 'a');
      assert.deepEqual(await stored(page), ['cursorprint', 'cursorprint:consent']);
      assert.deepEqual(await page.evaluate(() => cp.forget()), { saved: true });
      assert.deepEqual(
        [await names(page), await stored(page), await state(page)],
        [[], [], [false, 0]],
      );
    },
  );

  scenario('forget() before start(), or without loading, erases an earlier visit', async (page) => {
    for (const call of ['Cursorprint.load().then((cp) => cp.forget())', 'Cursorprint.forget()']) {
      await prepare(page);
      await enrol(page, 'a');
      await page.reload();
      assert.deepEqual(await page.evaluate(call), { saved: true });
      assert.deepEqual(await stored(page), []);
      await page.evaluate('globalThis.__name = (value) => value');
    }
  });

  scenario('a slip in the argument, or another store, erases nothing', async (page) => {
    await observe(page);
    await enrol(page, 'a');
    await assert.rejects(page.evaluate('cp.forget(undefined)'), /name must be/);
    await assert.rejects(page.evaluate("Cursorprint.forget('shop')"), /options must be/);
    await page.evaluate(() => Cursorprint.forget({ store: 'shop' }));
    assert.deepEqual([await names(page), await page.evaluate(() => cp.running)], [['a'], true]);
  });

  scenario('forget() wins over an enrolment at any stage of being saved', async (page) => {
    await prepare(page);
    for (const delay of [-1, 0, 1, 2, 4, 8, 16]) {
      await page.evaluate(async (delay) => {
        move();
        const enrolling = cp.enrol('a');
        if (delay >= 0) await new Promise((done) => setTimeout(done, delay));
        await Promise.all([Cursorprint.forget(), enrolling]);
      }, delay);
      assert.deepEqual([await names(page), await stored(page)], [[], []], `after ${delay} ms`);
    }
  });

  scenario('start() straight after forget() holds', async (page) => {
    await observe(page);
    await page.evaluate(() => [Cursorprint.forget(), cp.start(), move()]);
    await enrol(page, 'a');
    assert.deepEqual([await names(page), await page.evaluate(() => cp.running)], [['a'], true]);
  });

  for (const [situation, script] of [
    ['running', 'cp.start()'],
    ['stopped', 'cp.start(), cp.stop()'],
    ['never started', ''],
  ] as const) {
    scenario(`an open tab that is ${situation} drops everything unasked`, async (page) => {
      await prepare(page, { record: true });
      await enrol(page, 'a');
      await page.evaluate(
        `${script}; move(); cp.addEventListener('forget', () => { window.told = true; })`,
      );
      await (await secondTab(page)).evaluate(() => cp.forget());
      await page.waitForFunction('window.told', { polling: 50 });
      assert.deepEqual(await state(page), [false, 0]);
      assert.deepEqual(await page.evaluate(() => cp.recording()), []);
      await assert.rejects(
        page.evaluate(() => cp.verify('a')),
        /nobody/,
      );
    });
  }

  scenario('a tab that was on another site takes nothing over', async (page) => {
    const home = await observe(page, true);
    await page.goto(home.replace('127.0.0.1', 'localhost'));
    await eraseAndAgree(page, home);
    await page.goto(home);
    assert.equal(await page.evaluate(() => sessionStorage.length), 1);
    await page.evaluate('globalThis.__name = (value) => value');
    await prepare(page, { acrossPages: true });
    assert.deepEqual(await page.evaluate(() => [sessionStorage.length, cp.resumable]), [0, false]);
  });

  for (const script of ['', 'cp.stop()']) {
    scenario(`a page from the back/forward cache drops its evidence ${script}`, async (page) => {
      // News would evict the page from this browser's cache. Another browser may keep it, deaf.
      await page.evaluate('window.BroadcastChannel = class { postMessage() {} }');
      const home = await observe(page);
      await page.evaluate(script);
      await page.goto(new URL('elsewhere', home).href);
      await eraseAndAgree(page, home);
      await page.evaluate('setTimeout(() => history.back())');
      await page.waitForFunction('globalThis.cp', { polling: 50 });
      await page.mouse.move(50, 50);
      assert.deepEqual(await state(page), [false, 0]);
    });
  }
});
