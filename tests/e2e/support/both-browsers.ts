// Playwright drives only its own build of Firefox, and turns the back/forward cache off.
import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import puppeteer, { type Browser, type Page } from 'puppeteer-core';
import * as browsers from '../../../scripts/browsers.ts';
import { type Routes, type Server, serve } from '../../../scripts/server.ts';
import { BASE } from './site.ts';

export type Scenario = (title: string, run: (page: Page) => Promise<void>) => void;
type Name = 'chrome' | 'firefox';
type Suite = (scenario: Scenario, name: Name) => void;

export function inBothBrowsers(routes: Routes, suite: Suite): void {
  for (const name of ['chrome', 'firefox'] as const) inBrowser(name, routes, suite);
}

/** Runs each scenario in a new profile, from `BASE`, and fails it on any uncaught error. */
export function inBrowser(name: Name, routes: Routes, suite: Suite, extraPrefsFirefox = {}): void {
  describe(name, () => {
    let server: Server;
    let browser: Browser;
    before(async () => {
      server = await serve(routes);
      browser = await puppeteer.launch({
        browser: name,
        executablePath: name === 'chrome' ? browsers.chromiumPath() : browsers.firefoxPath(),
        args: name === 'chrome' ? [...browsers.CHROMIUM_FLAGS] : [],
        extraPrefsFirefox,
        timeout: browsers.PATIENCE_MS,
        protocolTimeout: browsers.PATIENCE_MS,
      });
    });
    after(() => Promise.all([browser?.close(), server?.close()]));

    const scenario: Scenario = (title, run) =>
      test(title, async (t) => {
        const context = await browser.createBrowserContext();
        t.after(() => context.close());
        const page = await context.newPage();
        page.setDefaultTimeout(browsers.PATIENCE_MS);
        const errors: unknown[] = [];
        // Firefox reports a refusal by the policy as an error, even where the script catches it.
        page.on('pageerror', (error) => page.url().endsWith('no-wasm') || errors.push(error));
        await page.goto(server.origin + BASE);
        await run(page);
        assert.deepEqual(errors, []);
      });
    suite(scenario, name);
  });
}

export const go = (page: Page, path: string) => page.goto(new URL(path, page.url()).href);

/** Waits without frames, which a hidden tab does not get. */
export const until = (page: Page, holds: string) => page.waitForFunction(holds, { polling: 50 });

export async function goBackUntil(page: Page, holds: string): Promise<void> {
  await page.evaluate('setTimeout(() => history.back())');
  await until(page, holds);
}
