import type { RequestListener } from 'node:http';
import type { Cursorprint as Class, CursorEvent, LoadOptions } from 'cursorprint';
import { PACKAGE } from '../../../scripts/paths.ts';
import type { Routes } from '../../../scripts/server.ts';
import { simulated } from '../support/data.ts';
import type { Tab } from '../support/inspect.ts';
import { BASE } from '../support/site.ts';

declare global {
  var Cursorprint: typeof Class;
  var cp: Class;
  var move: (instance?: Class) => void;
}

/** Answers every request with the same body. */
export function fixed(body: string | Uint8Array, type: string, headers = {}): RequestListener {
  return (_, response) => response.writeHead(200, { 'content-type': type, ...headers }).end(body);
}

export const html = (body: string, headers = {}) =>
  fixed(`<!doctype html><link rel="icon" href="data:,">${body}`, 'text/html', headers);

export const HOST_PAGE = `<script type="module" src="${BASE}host.js"></script>
  <body style="margin: 0; height: 3000px">`;

// tsx wraps named functions in `__name`, also those that are sent to the page.
const SCRIPT = `import { Cursorprint } from './package/cursorprint.js';
  Object.assign(window, { Cursorprint, __name: (value) => value });`;

/** Pages that do nothing but import the built package. */
export const HOST: Routes = {
  [BASE]: html(HOST_PAGE),
  [`${BASE}host.js`]: fixed(SCRIPT, 'text/javascript'),
  [`${BASE}package/`]: PACKAGE,
};

/** Loads an instance as the page's `cp`. */
export async function load(page: Tab, options: LoadOptions = {}): Promise<void> {
  await page.evaluate(
    `Cursorprint.load(${JSON.stringify(options)}).then((it) => { window.cp = it; })`,
  );
}

const parsing = (events: CursorEvent[]) => `JSON.parse('${JSON.stringify(events)}')`;

/** Loads `cp`, and lets `move()` give it enough simulated movement to enrol. */
export async function prepare(page: Tab, options?: LoadOptions): Promise<void> {
  await load(page, options);
  await page.evaluate(`move = (it = cp) => it.push(${parsing(simulated(0, 'short').events)}); 0`);
}

/** Replaces `cp`'s session with a recording. */
export async function play(page: Tab, events: CursorEvent[]): Promise<void> {
  await page.evaluate(`cp.reset(); cp.push(${parsing(events)})`);
}
