// What the tests of storage and erasure share.
import type { LoadOptions } from 'cursorprint';
import type { Page } from 'puppeteer-core';
import { simulated } from '../support/data.ts';

declare global {
  /** Gives `cp` enough movement to enrol. */
  var move: () => void;
}

const EVENTS = JSON.stringify(simulated(0, 'short').events);

/** Loads `cp`, and lets it `move()`. */
export function prepare(page: Page, options: LoadOptions = {}): Promise<void> {
  return page.evaluate(
    async (options, events) => {
      globalThis.cp = await Cursorprint.load(options);
      globalThis.move = () => cp.push(JSON.parse(events));
    },
    options,
    EVENTS,
  );
}

export async function secondTab(first: Page, address = first.url()): Promise<Page> {
  const page = await first.browserContext().newPage();
  page.setDefaultTimeout(first.getDefaultTimeout());
  await page.goto(address);
  await page.evaluate('globalThis.__name = (value) => value');
  await prepare(page);
  return page;
}

export const enrol = (page: Page, name: string) =>
  page.evaluate((name) => {
    move();
    return cp.enrol(name);
  }, name);

export const names = (page: Page) =>
  page.evaluate(async () => (await cp.people()).map(({ name }) => name).sort());

/** The names of everything that the origin has stored. */
export const stored = (page: Page) =>
  page.evaluate(async () => [
    ...(await indexedDB.databases()).map(({ name }) => name),
    ...Object.keys(localStorage),
    ...Object.keys(sessionStorage),
  ]);

/** The stored gallery's bytes, after writing `replacement` in the layout of every release. */
export function storedFile(page: Page, replacement?: Iterable<number>): Promise<number[]> {
  return page.evaluate(
    async (replacement) => {
      const opening = indexedDB.open('cursorprint', 1);
      opening.addEventListener('upgradeneeded', () => opening.result.createObjectStore('gallery'));
      await new Promise((done) => opening.addEventListener('success', done));
      const store = opening.result.transaction('gallery', 'readwrite').objectStore('gallery');
      if (replacement) store.put(new Uint8Array(replacement), 'file');
      const reading = store.get('file');
      await new Promise((done) => store.transaction.addEventListener('complete', done));
      opening.result.close();
      return [...reading.result];
    },
    replacement && [...replacement],
  );
}
