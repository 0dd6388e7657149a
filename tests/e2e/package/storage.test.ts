// What is kept, what happens where storage fails, and that one call erases it all.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { ROOT } from '../../../scripts/paths.ts';
import { go, goBackUntil, inBothBrowsers, inBrowser, until } from '../support/both-browsers.ts';
import { storedNames, storeGallery } from '../support/inspect.ts';
import { HOST, prepare } from './host.ts';

const enrol = (page: Page, name: string) =>
  page.evaluate((name) => {
    move();
    return cp.enrol(name);
  }, name);

const names = (page: Page) =>
  page.evaluate(async () => (await cp.people()).map(({ name }) => name).sort());

async function secondTab(first: Page, address = first.url()): Promise<Page> {
  const page = await first.browserContext().newPage();
  await page.goto(address, { timeout: first.getDefaultTimeout() });
  await prepare(page);
  return page;
}

/** Erases in another tab, where somebody then agrees anew. */
async function eraseElsewhere(page: Page, address: string): Promise<void> {
  await (await secondTab(page, address)).evaluate('cp.forget().then(() => cp.start())');
  await page.bringToFront();
}

/** Makes `all`: three instances with movement, one running, one stopped and one never started. */
const THREE = `Promise.all([0, 1, 2].map(() => Cursorprint.load({ record: true }))).then((loaded) => {
  window.all = loaded;
  all[0].start(), all[1].start(), all[1].stop();
  for (const it of all) move(it), it.addEventListener('forget', () => (it.isTold = true));
})`;
const ALL_EMPTY = 'all.every((it) => !it.running && !it.progress().events && !it.recording()[0])';

const OPEN = `new Promise((done) => {
  indexedDB.open('cursorprint').onsuccess = ({ target }) => done((window.database = target.result) && 0);
})`;
const STORED = `${OPEN}.then(() => new Promise((done) => {
  const reading = database.transaction('gallery').objectStore('gallery').getAll();
  reading.onsuccess = () => done(reading.result.join(' '));
}))`;

inBothBrowsers(HOST, (scenario, browser) => {
  scenario(
    'only a token is stored before an enrolment, and nothing after forget()',
    async (page) => {
      await prepare(page);
      await page.evaluate("Promise.all([cp.people(), cp.exportGallery(), cp.forget('nobody')])");
      await assert.rejects(page.evaluate("cp.enrol('too early')"));
      assert.deepEqual(await storedNames(page), []);
      await page.evaluate('cp.start()');
      assert.deepEqual(await storedNames(page), ['localStorage:cursorprint:consent']);

      // Persistence is asked for only where that shows no prompt.
      await page.evaluate('navigator.storage.persist = async () => true');
      assert.deepEqual(await enrol(page, 'a'), { saved: true, persistent: browser === 'chrome' });
      await page.evaluate("Cursorprint.forget({ store: 'another' })");
      assert.deepEqual([await names(page), await page.evaluate('cp.running')], [['a'], true]);

      assert.deepEqual(await page.evaluate('cp.forget()'), { saved: true });
      const left = [await names(page), await storedNames(page), await page.evaluate('cp.running')];
      assert.deepEqual(left, [[], [], false]);
    },
  );

  scenario(
    'forget() needs no instance, beats any saving, and lets start() follow',
    async (page) => {
      await prepare(page);
      await enrol(page, 'a');
      await page.reload();
      await page.evaluate('Cursorprint.forget()');
      assert.deepEqual(await storedNames(page), []);

      await prepare(page);
      for (const delay of [-1, 0, 1, 2, 4, 8, 16]) {
        await page.evaluate(async (delay) => {
          move();
          const enrolling = cp.enrol('a');
          if (delay >= 0) await new Promise((done) => setTimeout(done, delay));
          await Promise.all([Cursorprint.forget(), enrolling]);
        }, delay);
        assert.deepEqual(
          [await names(page), await storedNames(page)],
          [[], []],
          `after ${delay} ms`,
        );
      }
      await page.evaluate('cp.start(); Cursorprint.forget(); cp.start()');
      await enrol(page, 'a');
      assert.deepEqual([await names(page), await page.evaluate('cp.running')], [['a'], true]);
    },
  );

  scenario('an open tab drops everything unasked, running or not', async (page) => {
    await prepare(page);
    await enrol(page, 'a');
    await page.evaluate(THREE);
    await eraseElsewhere(page, page.url());
    await until(page, 'all.every((it) => it.isTold)');
    assert.ok(await page.evaluate(ALL_EMPTY));
    await assert.rejects(page.evaluate("cp.verify('a')"), /nobody/);
  });

  scenario('so does a page from the back/forward cache', async (page) => {
    // News would evict the page from this browser's cache. Another browser may keep it, deaf.
    await page.evaluate('window.BroadcastChannel = class { postMessage() {} }');
    await prepare(page);
    await page.evaluate(THREE);
    await go(page, 'elsewhere');
    await eraseElsewhere(page, page.url());
    await goBackUntil(page, 'globalThis.all');
    await page.mouse.move(50, 50);
    assert.ok(await page.evaluate(ALL_EMPTY));
  });

  scenario('a tab that was on another site takes nothing over', async (page) => {
    const home = page.url();
    await prepare(page, { acrossPages: true });
    await page.evaluate('cp.start(); move()');
    await page.goto(home.replace('127.0.0.1', 'localhost'));
    await eraseElsewhere(page, home);
    await page.goto(home);
    assert.equal(await page.evaluate('sessionStorage.length'), 1);
    await prepare(page, { acrossPages: true });
    assert.deepEqual(await page.evaluate('[sessionStorage.length, cp.resumable]'), [0, false]);
  });

  scenario("the first release's gallery opens, and two tabs add to it at once", async (page) => {
    const file = readFileSync(join(ROOT, 'tests/stored/format-1/gallery.cpg'));
    await storeGallery(page, file);
    await prepare(page);
    const [person] = await page.evaluate(() => cp.people());
    assert.deepEqual([person?.name, person?.firstUsed], ['simulated-02', null]);
    assert.equal(await page.evaluate(STORED), file.join());
    const tabs = [page, await secondTab(page)];
    const enrolTen = (prefix: number) => `Promise.all([...'0123456789'].map((digit) =>
      (cp.reset(), move(), cp.enrol('${prefix}' + digit)))).then((all) => all.every((it) => it.saved))`;
    const saved = await Promise.all(tabs.map((tab, at) => tab.evaluate(enrolTen(at))));
    assert.deepEqual(saved, [true, true]);
    for (const tab of tabs) {
      const people = await tab.evaluate(() => cp.people());
      assert.deepEqual([people.length, people.at(-1)], [21, person]);
    }
  });

  scenario('a gallery that cannot be read is left untouched, and not exported', async (page) => {
    await storeGallery(page, Uint8Array.of(1, 2, 3));
    await prepare(page);
    assert.equal((await enrol(page, 'b')).saved, false);
    await assert.rejects(page.evaluate('cp.exportGallery()'), /could not be read/);
    assert.equal(await page.evaluate(STORED), '1,2,3');
  });

  scenario('a failed saving is made up for, as is an erasure that is blocked', async (page) => {
    await prepare(page);
    // A full disk shows like this: the write is accepted, and then its transaction aborts.
    await page.evaluate(`const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = function (...call) {
        IDBObjectStore.prototype.put = put;
        const request = put.apply(this, call);
        request.addEventListener('success', () => this.transaction.abort());
        return request;
      }; 0`);
    assert.equal((await enrol(page, 'a')).saved, false);
    assert.equal((await enrol(page, 'b')).saved, true);
    await prepare(page);
    const sessions = await page.evaluate('cp.people().then((all) => all.map((it) => it.sessions))');
    assert.deepEqual(sessions, [1, 1]);

    await page.evaluate(OPEN);
    const reason = 'The gallery could not be erased: the database does not answer';
    assert.deepEqual(await page.evaluate('cp.forget()'), { saved: false, reason });
    assert.deepEqual(await page.evaluate('database.close(); cp.forget()'), { saved: true });
    assert.deepEqual(await storedNames(page), []);
  });

  scenario('a database that never answers is given up on', async (page) => {
    await prepare(page);
    await page.evaluate('IDBFactory.prototype.databases = () => new Promise(() => {})');
    const reason = 'Nothing was saved: the database does not answer';
    assert.deepEqual(
      [await enrol(page, 'a'), await names(page)],
      [{ saved: false, reason }, ['a']],
    );
  });
});

inBrowser(
  'firefox',
  HOST,
  (scenario) =>
    scenario('with cookies blocked, it runs in memory and says so', async (page) => {
      await assert.rejects(page.evaluate('localStorage'), /insecure|SecurityError/);
      await prepare(page, { acrossPages: true });
      await page.evaluate('cp.start()');
      assert.match(JSON.stringify(await enrol(page, 'a')), /"saved":false.*Nothing was saved/);
      assert.deepEqual(await names(page), ['a']);
      await page.evaluate('cp.forget()');
      assert.deepEqual([await names(page), await page.evaluate('cp.running')], [[], false]);
    }),
  { 'network.cookie.cookieBehavior': 2 },
);
