import assert from 'node:assert/strict';
import axe from 'axe-core';
import type { Page } from 'playwright-core';

/** A page of either driver. */
export type Tab = { evaluate(script: string): Promise<unknown> };

export const ready = (page: Page) => page.locator('body[data-state="ready"]').waitFor();

/** Asserts that axe-core finds nothing serious, and that nothing makes the page scroll sideways. */
export async function assertAccessible(page: Page): Promise<void> {
  // The Lab's report is in a frame that runs no script, so its test opens it as a page.
  const frames = page.frames().filter((frame) => frame.url() !== 'about:srcdoc');
  for (const frame of frames) await frame.evaluate(axe.source);
  // Colours in the middle of a transition are not the page's.
  await page.evaluate(`Promise.allSettled(
    document.getAnimations().filter((it) => it instanceof CSSTransition).map((it) => it.finished),
  ).then(() => {})`);
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ exclude: '[sandbox]' })");
  const findings = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target.join(' ')}`));
  assert.deepEqual(findings, [], page.url());
  assert.equal(await page.evaluate('document.documentElement.scrollWidth - innerWidth'), 0);
}

/** Whether any element has an animation or a transition. */
export function isAnimated(page: Tab) {
  return page.evaluate(`[...document.querySelectorAll('*')].map((it) => getComputedStyle(it))
    .some((style) => style.animationName !== 'none' || style.transitionDuration !== '0s')`);
}

/** Everything that the page's origin has stored, as `kind:name`. */
export function storedNames(page: Tab) {
  return page.evaluate(`(async () => [
    ...(await indexedDB.databases()).map(({ name }) => 'indexedDB:' + name),
    ...Object.keys(localStorage).map((key) => 'localStorage:' + key),
    ...Object.keys(sessionStorage).map((key) => 'sessionStorage:' + key),
    ...(await caches.keys()).map((key) => 'cache:' + key),
    ...(document.cookie ? ['cookie:' + document.cookie] : []),
  ])()`);
}

/** Makes a database as an earlier visit would have. The code `fill` has it as `database`. */
export function makeDatabase(page: Tab, name: string, fill = '') {
  return page.evaluate(`new Promise((done) => {
    const opening = indexedDB.open(${JSON.stringify(name)}, 1);
    opening.onupgradeneeded = ({ target: { result: database } }) => { ${fill} };
    opening.onsuccess = () => done(opening.result.close());
  })`);
}

/** Stores a gallery in the layout of the first releases. */
export function storeGallery(page: Tab, file: Uint8Array) {
  const fill = `database.createObjectStore('gallery').put(Uint8Array.of(${file.join()}), 'file')`;
  return makeDatabase(page, 'cursorprint', fill);
}

/** Moves the page's calendar on. */
export function passTime(page: Tab, seconds: number) {
  return page.evaluate(`{ const { now } = Date; Date.now = () => now() + ${1000 * seconds}; 0 }`);
}

/** The types of the listeners on the window, the document and its root, as Chromium knows them. */
export async function pageListeners(page: Page): Promise<string[]> {
  const devtools = await page.context().newCDPSession(page);
  const { result } = await devtools.send('Runtime.evaluate', {
    expression: `[window, document, document.documentElement]
      .flatMap((target) => Object.values(getEventListeners(target)).flat())
      .map(({ type }) => type)`,
    includeCommandLineAPI: true,
    returnByValue: true,
  });
  await devtools.detach();
  return result.value.sort();
}

type Features = Record<string, number | null>;

/** Asserts the same names, the same missing values, and the rest within a relative tolerance. */
export function assertSameFeatures(actual: Features, expected: Features, tolerance = 1e-4): void {
  assert.deepEqual(Object.keys(actual), Object.keys(expected));
  for (const [name, value] of Object.entries(expected)) {
    const got = actual[name] ?? null;
    const close =
      value === null || got === null
        ? value === got
        : Math.abs(got - value) <= tolerance * Math.max(Math.abs(value), 1e-6);
    assert.ok(close, `${name} is ${got}, not ${value}`);
  }
}
