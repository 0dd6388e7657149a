import assert from 'node:assert/strict';
import type { Page } from 'puppeteer-core';
import { simulated } from '../support/data.ts';
import { inBothBrowsers } from './both-browsers.ts';

const EVENTS = JSON.stringify(simulated(0, 'short').events);

/** Loads `cp` and gives it enough movement to enrol. */
function prepare(page: Page): Promise<void> {
  return page.evaluate(async (events) => {
    globalThis.cp = await Cursorprint.load();
    cp.push(JSON.parse(events));
  }, EVENTS);
}

async function secondTab(first: Page): Promise<Page> {
  const page = await first.browserContext().newPage();
  await page.goto(first.url());
  await prepare(page);
  return page;
}

const enrol = (page: Page, name: string) => page.evaluate((name) => cp.enrol(name), name);
const names = (page: Page) =>
  page.evaluate(async () => (await cp.people()).map(({ name }) => name).sort());
const stored = (page: Page) =>
  page.evaluate(async () => (await indexedDB.databases()).length + sessionStorage.length);

inBothBrowsers((scenario) => {
  scenario('nothing is stored before an enrolment, nor after forget()', async (page) => {
    await prepare(page);
    await page.evaluate(() => cp.start());
    await page.evaluate(() => Promise.all([cp.people(), cp.exportGallery(), cp.forget('nobody')]));
    assert.equal(await stored(page), 0);
    assert.deepEqual(await enrol(page, 'a'), { saved: true });
    assert.equal(await stored(page), 1);
    assert.deepEqual(await page.evaluate(() => cp.forget()), { saved: true });
    assert.equal(await stored(page), 0);
    assert.deepEqual(await page.evaluate(() => [cp.running, cp.progress().events]), [false, 0]);
  });

  scenario('forget() before start() erases an earlier visit', async (page) => {
    await prepare(page);
    await enrol(page, 'a');
    await page.reload();
    await prepare(page);
    assert.deepEqual(await names(page), ['a']);
    await page.evaluate(() => cp.forget());
    assert.deepEqual([await names(page), await stored(page)], [[], 0]);
  });

  scenario('the gallery can be erased without loading anything', async (page) => {
    await prepare(page);
    await enrol(page, 'a');
    await page.reload();
    assert.deepEqual(await page.evaluate(() => Cursorprint.forget()), { saved: true });
    assert.equal(await stored(page), 0);
  });

  scenario('forget() wins over an enrolment that is still being saved', async (page) => {
    await prepare(page);
    await page.evaluate(() => Promise.all([cp.enrol('a'), cp.forget()]));
    assert.deepEqual([await names(page), await stored(page)], [[], 0]);
  });

  scenario('two tabs that enrol at once lose nobody', async (page) => {
    await prepare(page);
    const other = await secondTab(page);
    const enrolTen = (tab: Page, prefix: string) =>
      tab.evaluate(
        (prefix) => Promise.all(Array.from('0123456789', (digit) => cp.enrol(prefix + digit))),
        prefix,
      );
    const results = await Promise.all([enrolTen(page, 'a'), enrolTen(other, 'b')]);
    assert.ok(results.flat().every(({ saved }) => saved));
    assert.equal((await names(page)).length, 20);
    assert.deepEqual(await names(other), await names(page));
  });

  scenario('a person forgotten in one tab is not written back by another', async (page) => {
    await prepare(page);
    await enrol(page, 'a');
    const other = await secondTab(page);
    await page.evaluate(() => cp.forget('a'));
    await enrol(other, 'b');
    assert.deepEqual(await names(page), ['b']);
  });

  scenario('forget() stops the other tabs too', async (page) => {
    await prepare(page);
    await page.evaluate(() => cp.start());
    await (await secondTab(page)).evaluate(() => cp.forget());
    await page.waitForFunction(() => !cp.running, { polling: 50 });
    assert.equal(await page.evaluate(() => cp.progress().events), 0);
  });

  scenario('without IndexedDB it runs in memory, and says that nothing was saved', async (page) => {
    await page.evaluate(() => {
      IDBFactory.prototype.open = IDBFactory.prototype.databases = () => {
        throw new DOMException('Access is denied', 'SecurityError');
      };
    });
    await prepare(page);
    const reason = 'Nothing was saved: Access is denied';
    assert.deepEqual(await enrol(page, 'a'), { saved: false, reason });
    assert.deepEqual(await names(page), ['a']);
  });

  scenario('an enrolment whose transaction failed is saved with the next', async (page) => {
    await prepare(page);
    await page.evaluate(() => {
      const { put } = IDBObjectStore.prototype;
      // A full disk shows like this: the write is accepted, and then its transaction aborts.
      IDBObjectStore.prototype.put = function (...call) {
        IDBObjectStore.prototype.put = put;
        const request = put.apply(this, call);
        request.addEventListener('success', () => this.transaction.abort());
        return request;
      };
    });
    assert.equal((await enrol(page, 'a')).saved, false);
    assert.equal((await enrol(page, 'b')).saved, true);
    const people = await (await secondTab(page)).evaluate(() => cp.people());
    assert.deepEqual(people.map(({ name, sessions }) => [name, sessions]).sort(), [
      ['a', 1],
      ['b', 1],
    ]);
  });

  scenario('a stored gallery that cannot be read is left untouched', async (page) => {
    await prepare(page);
    await enrol(page, 'a');
    const storedFile = (replacement?: number[]) =>
      page.evaluate(async (replacement) => {
        const opening = indexedDB.open('cursorprint');
        await new Promise((done) => opening.addEventListener('success', done));
        const store = opening.result.transaction('gallery', 'readwrite').objectStore('gallery');
        if (replacement) store.put(new Uint8Array(replacement), 'file');
        const reading = store.get('file');
        await new Promise((done) => store.transaction.addEventListener('complete', done));
        opening.result.close();
        return [...reading.result];
      }, replacement);
    await storedFile([1, 2, 3]);
    await prepare(page);
    assert.equal((await enrol(page, 'b')).saved, false);
    assert.deepEqual(await storedFile(), [1, 2, 3]);
  });
});
