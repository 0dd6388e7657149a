// Playwright drives only its own build of Firefox, so these tests use Puppeteer.
import assert from 'node:assert/strict';
import { after, before, describe, type TestOptions, test } from 'node:test';
import puppeteer, { type Browser, type LaunchOptions, type Page } from 'puppeteer-core';
import {
  CHROMIUM_FLAGS,
  chromiumPath,
  firefoxPath,
  PATIENCE_MS,
} from '../../../scripts/browsers.ts';
import { type Routes, type Server, serve } from '../../../scripts/server.ts';
import { BASE } from '../support/site.ts';
import { HOST } from './host.ts';

type BrowserName = 'Chromium' | 'Firefox';
type Scenario = (page: Page) => Promise<void>;

interface ScenarioOptions {
  /** The host page to open; by default one with a frame, a link and a button. */
  path?: string;
  /** Why a browser's driver cannot produce the situation. */
  skip?: Partial<Record<BrowserName, TestOptions['skip']>>;
}

type Define = (name: string, scenario: Scenario, options?: ScenarioOptions) => void;

const LAUNCH: Record<BrowserName, () => LaunchOptions> = {
  Chromium: () => ({ executablePath: chromiumPath(), args: [...CHROMIUM_FLAGS] }),
  Firefox: () => ({ browser: 'firefox', executablePath: firefoxPath() }),
};

/** Runs each scenario in each browser, in a new profile, and fails it on any uncaught error. */
export function inBothBrowsers(scenarios: (define: Define) => void, routes: Routes = {}): void {
  inBrowser('Chromium', scenarios, routes);
  inBrowser('Firefox', scenarios, routes);
}

export function inBrowser(
  name: BrowserName,
  scenarios: (define: Define) => void,
  routes: Routes = {},
  launch: LaunchOptions = {},
): void {
  describe(name, () => {
    let server: Server;
    let browser: Browser;
    before(async () => {
      server = await serve({ ...HOST, ...routes });
      browser = await puppeteer.launch({
        ...LAUNCH[name](),
        timeout: PATIENCE_MS,
        protocolTimeout: PATIENCE_MS,
        ...launch,
      });
    });
    after(() => Promise.all([browser?.close(), server?.close()]));

    scenarios((title, scenario, { path = 'furnished', skip } = {}) => {
      test(title, { skip: skip?.[name] }, async (t) => {
        const context = await browser.createBrowserContext();
        t.after(() => context.close());
        const page = await context.newPage();
        page.setDefaultTimeout(PATIENCE_MS);
        const errors: unknown[] = [];
        // Firefox reports a refusal by the policy as an error, even where the script catches it.
        const isExpected = (error: unknown) =>
          path === 'no-wasm' && `${error}`.includes('Content-Security-Policy:');
        page.on('pageerror', (error) => isExpected(error) || errors.push(error));
        await page.goto(server.origin + BASE + path);
        await page.evaluate('globalThis.__name = (value) => value');
        await scenario(page);
        assert.deepEqual(errors, []);
      });
    });
  });
}

/** Loads `cp` with its recording on, and starts it. */
export function startRecording(page: Page): Promise<void> {
  return page.evaluate(async () => {
    globalThis.cp = await Cursorprint.load({ record: true });
    cp.start();
  });
}

/** What was recorded, such as `press left 10,20`. */
export function recorded(page: Page): Promise<string[]> {
  return page.evaluate(() =>
    cp
      .recording()
      .map((event) =>
        [event.kind, 'button' in event && event.button, 'x' in event && `${event.x},${event.y}`]
          .filter(Boolean)
          .join(' '),
      ),
  );
}
