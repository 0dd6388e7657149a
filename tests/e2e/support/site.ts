import assert from 'node:assert/strict';
import { after, before, type TestContext } from 'node:test';
import type { Browser, BrowserContextOptions } from 'playwright-core';
import { type Routes, type Server, serve, siteRoutes } from '../../../scripts/server.ts';
import { launchChromium, newVisit, type Visit } from './browser.ts';

/** Tests serve the site here, to show that it works under any sub-path. */
export const BASE = '/some/sub-path/';

export interface Site {
  /** The absolute address of a path relative to `BASE`. */
  url(path?: string): string;
  /** Opens `path` in a new profile. Any error of a script in it fails the test. */
  visit(test: TestContext, path?: string, options?: BrowserContextOptions): Promise<Visit>;
}

/** Runs a server and a browser for the tests of the calling file or suite. */
export function useSite(routes: Routes = siteRoutes(BASE)): Site {
  let server: Server | undefined;
  let browser: Browser | undefined;
  before(async () => {
    server = await serve(routes);
    browser = await launchChromium();
  });
  after(() => Promise.all([browser?.close(), server?.close()]));

  const url = (path = '') => new URL(path, `${server?.origin}${BASE}`).href;
  return {
    url,
    async visit(test, path, options) {
      if (!browser) throw new Error('The browser did not start');
      const visit = await newVisit(browser, options);
      test.after(async () => {
        const thrown = visit.errors.filter((it) => !it.startsWith('Failed to load resource'));
        await visit.page.context().close();
        assert.deepEqual(thrown, []);
      });
      await visit.page.goto(url(path));
      return visit;
    },
  };
}
