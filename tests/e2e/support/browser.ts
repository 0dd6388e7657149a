import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { CHROMIUM_FLAGS, chromiumPath, PATIENCE_MS } from '../../../scripts/browsers.ts';

export function launchChromium(): Promise<Browser> {
  return chromium.launch({
    executablePath: chromiumPath(),
    args: CHROMIUM_FLAGS,
    timeout: PATIENCE_MS,
  });
}

/** A page in a new, empty profile, and what has happened in that profile since. */
export interface Visit {
  page: Page;
  /** The address of every request, from any tab or worker. */
  requests: string[];
  /** Uncaught exceptions and console errors, such as a policy violation or a 404. */
  errors: string[];
}

/** Opens a blank page, by default on a screen that holds any 1920 px recording. */
export async function newVisit(browser: Browser, options?: BrowserContextOptions): Promise<Visit> {
  const context = await browser.newContext({ viewport: { width: 1920, height: 1080 }, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const requests: string[] = [];
  const errors: string[] = [];
  context.on('request', (request) => requests.push(request.url()));
  context.on('weberror', (thrown) => errors.push(String(thrown.error())));
  context.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  // tsx wraps named functions in this helper, also those that are sent to the page.
  await context.addInitScript('globalThis.__name = (value) => value');
  return { page: await context.newPage(), requests, errors };
}
