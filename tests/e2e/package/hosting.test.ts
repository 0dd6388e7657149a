import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { LoadOptions } from 'cursorprint';
import type { Page } from 'puppeteer-core';
import { PACKAGE } from '../../../scripts/paths.ts';
import { BASE } from '../support/site.ts';
import { inBothBrowsers } from './both-browsers.ts';
import { fixed } from './host.ts';

const model = readFileSync(join(PACKAGE, 'model.cpm'));
const wasm = readFileSync(join(PACKAGE, 'cursorprint.wasm'));
const flipped = model.map((byte, at) => (at === 1000 ? byte ^ 1 : byte));

const FILES = {
  [`${BASE}text.wasm`]: fixed(wasm, 'text/plain'),
  [`${BASE}short.cpm`]: fixed(model.subarray(0, 500), 'application/octet-stream'),
  [`${BASE}flipped.cpm`]: fixed(flipped, 'application/octet-stream'),
  [`${BASE}empty.cpm`]: fixed('', 'application/octet-stream'),
};

/** `loaded`, or the message with which `load` rejects. */
function outcome(page: Page, options: LoadOptions = {}): Promise<string> {
  return page.evaluate(
    (options) =>
      Cursorprint.load(options).then(
        (loaded) => (loaded.model.people.length > 0 ? 'loaded' : 'empty'),
        (error) => error.message,
      ),
    options,
  );
}

async function assertRejects(page: Page, option: 'model' | 'wasm', file: string, cause: RegExp) {
  const message = await outcome(page, { [option]: file });
  const [, said] = message.split(`${new URL(file, page.url())}: `);
  assert.match(said ?? '', cause, message);
}

inBothBrowsers((scenario) => {
  scenario(
    "loads under script-src 'self' 'wasm-unsafe-eval'",
    async (page) => assert.equal(await outcome(page), 'loaded'),
    { path: 'strict' },
  );

  scenario(
    'names the directive that a policy lacks',
    async (page) => assert.match(await outcome(page), /script-src must allow 'wasm-unsafe-eval'/),
    { path: 'no-wasm' },
  );

  scenario('loads wasm that is served with the wrong MIME type', async (page) => {
    assert.equal(await outcome(page, { wasm: 'text.wasm' }), 'loaded');
  });

  scenario('a missing or corrupt model rejects with its address and the cause', async (page) => {
    await assertRejects(page, 'model', 'package/absent.cpm', /404/);
    await assertRejects(page, 'model', 'fallback-page.cpm', /not a .*model/);
    await assertRejects(page, 'model', 'empty.cpm', /not a .*model|cut short/);
    await assertRejects(page, 'model', 'short.cpm', /cut short|truncated|damaged/);
    await assertRejects(page, 'model', 'flipped.cpm', /checksum|damaged/);
    assert.equal(await outcome(page), 'loaded');
  });

  scenario('missing or corrupt wasm rejects likewise, and can be tried again', async (page) => {
    await assertRejects(page, 'wasm', 'package/absent.wasm', /404/);
    await assertRejects(page, 'wasm', 'fallback-page.wasm', /magic/);
    assert.equal(await outcome(page), 'loaded');
  });
}, FILES);
