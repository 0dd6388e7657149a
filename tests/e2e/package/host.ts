import type { RequestListener } from 'node:http';
import type { Cursorprint as Class, CursorEvent, LoadOptions } from 'cursorprint';
import type { Page } from 'playwright-core';
import { PACKAGE } from '../../../scripts/paths.ts';
import type { Routes } from '../../../scripts/server.ts';
import { BASE } from '../support/site.ts';

declare global {
  var Cursorprint: typeof Class;
  var cp: Class;
}

/** Answers every request with the same body. */
export function fixed(body: string | Uint8Array, type: string, headers = {}): RequestListener {
  return (_, response) => response.writeHead(200, { 'content-type': type, ...headers }).end(body);
}

const HOST_PAGE = `<!doctype html>
  <title>Host</title>
  <link rel="icon" href="data:,">
  <script type="module" src="${BASE}host.js"></script>
  <body style="margin: 0; height: 3000px">`;

const FURNITURE = `
  <iframe srcdoc="framed" style="position: absolute; left: 300px; top: 100px"></iframe>
  <a href="#" style="position: absolute; left: 20px; top: 400px; font-size: 30px">Drag this link</a>
  <button style="position: absolute; left: 600px; top: 400px">Press</button>`;

const policy = (scripts: string) => ({ 'content-security-policy': `script-src ${scripts}` });

/** Pages that do nothing but import the built package. */
export const HOST: Routes = {
  [BASE]: fixed(HOST_PAGE, 'text/html'),
  [`${BASE}furnished`]: fixed(HOST_PAGE + FURNITURE, 'text/html'),
  [`${BASE}strict`]: fixed(HOST_PAGE, 'text/html', policy("'self' 'wasm-unsafe-eval'")),
  [`${BASE}no-wasm`]: fixed(HOST_PAGE, 'text/html', policy("'self'")),
  [`${BASE}host.js`]: fixed(
    "import { Cursorprint } from './package/cursorprint.js'; window.Cursorprint = Cursorprint;",
    'text/javascript',
  ),
  [`${BASE}package/`]: PACKAGE,
};

/** Loads an instance as the page's `cp`. */
export function load(page: Page, options: LoadOptions = {}): Promise<void> {
  return page.evaluate(async (options) => {
    globalThis.cp = await Cursorprint.load(options);
  }, options);
}

/** Replaces `cp`'s session with a recording. */
export function play(page: Page, events: CursorEvent[]): Promise<void> {
  return page.evaluate((json) => {
    cp.reset();
    cp.push(JSON.parse(json));
  }, JSON.stringify(events));
}

export function enrolledNames(page: Page): Promise<string[]> {
  return page.evaluate(async () => (await cp.people()).map(({ name }) => name).sort());
}
