// What the docs' code needs around it.
import type { Page } from 'playwright-core';

/** Makes the instance that a snippet starts the page's `cp`, so that it can be given movement. */
export function catchInstance(page: Page, file: string, name: string) {
  return page.evaluate(`import('./${file}').then(({ ${name}: { prototype } }) => {
    const { start } = prototype;
    prototype.start = function () { globalThis.cp = this; start.call(this); };
  })`);
}
