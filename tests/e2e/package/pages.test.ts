// Loading the package into a page, and carrying its session to the next.
import assert from 'node:assert/strict';
import { EventEmitter, once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { PACKAGE } from '../../../scripts/paths.ts';
import type { Routes } from '../../../scripts/server.ts';
import { go, goBackUntil, inBothBrowsers } from '../support/both-browsers.ts';
import { passTime } from '../support/inspect.ts';
import { BASE } from '../support/site.ts';
import { fixed, HOST, HOST_PAGE, html, prepare } from './host.ts';

const allowing = (scripts: string) =>
  html(HOST_PAGE, { 'content-security-policy': `script-src ${scripts}` });

const prerendered = (name: string, file: string) =>
  html(`<script type="module">
    import { ${name} } from './package/${file}';
    const loading = ${name}.load({ acrossPages: true });
    // Unless it waits to be shown, the first load is over before this one.
    await ${name}.load();
    fetch('report?prerendering=' + document.prerendering);
    const next = await loading;
    if (next.resumable) next.start();
    fetch('report?seconds=' + next.progress().seconds);
  </script>`);

const reports = new EventEmitter();

const ROUTES: Routes = {
  ...HOST,
  [`${BASE}strict`]: allowing("'self' 'wasm-unsafe-eval'"),
  [`${BASE}no-wasm`]: allowing("'self'"),
  [`${BASE}text.wasm`]: fixed(readFileSync(join(PACKAGE, 'cursorprint.wasm')), 'text/plain'),
  [`${BASE}Cursorprint`]: prerendered('Cursorprint', 'cursorprint.js'),
  [`${BASE}Collector`]: prerendered('Collector', 'collect.js'),
  [`${BASE}report`]: ({ url }, response) => response.end(() => reports.emit('report', url)),
};

/** Runs a session, goes to another page and loads there. Gives the session's features. */
async function moveOn(page: Page) {
  await prepare(page, { acrossPages: true });
  const features = await page.evaluate('cp.start(); move(); cp.features()');
  await go(page, 'next');
  await prepare(page, { acrossPages: true });
  return features;
}

inBothBrowsers(ROUTES, (scenario, browser) => {
  scenario(
    'a failed load gives the address and the cause, and can be tried again',
    async (page) => {
      await go(page, 'no-wasm');
      await assert.rejects(prepare(page), /script-src must allow 'wasm-unsafe-eval'/);
      await go(page, 'strict');
      for (const [options, message] of [
        [{ wasm: 'package/absent.wasm' }, /http:\S+absent.wasm: .*404/],
        [{ wasm: 'fallback-page.wasm' }, /http:\S+page.wasm: .*magic/],
        [{ wasm: 'text.wasm', model: 'package/absent.cpm' }, /http:\S+absent.cpm: .*404/],
        [{ model: 'fallback-page.cpm' }, /http:\S+page.cpm: .*not a .*model/],
      ] as const)
        await assert.rejects(prepare(page, options), message);
      await prepare(page);

      await page.reload();
      const people = await page.evaluate(async () => {
        const wasm = await WebAssembly.compileStreaming(fetch('package/cursorprint.wasm'));
        return (await Cursorprint.load({ wasm })).model.people.length;
      });
      assert.ok(people > 0);
    },
  );

  scenario('the next page takes over on start(), and the time between counts', async (page) => {
    const features = await moveOn(page);
    await passTime(page, 35);
    assert.deepEqual(await page.evaluate('[cp.resumable, cp.progress().seconds]'), [true, 0]);
    assert.deepEqual(await page.evaluate('cp.start(); cp.features()'), features);
    assert.deepEqual(await page.evaluate('[sessionStorage.length, !cp.verdict().seconds]'), [
      0,
      false,
    ]);
    await passTime(page, 30);
    assert.equal(await page.evaluate('cp.verdict().reason'), 'too-little-movement');

    await moveOn(page);
    await passTime(page, 120);
    assert.deepEqual(await page.evaluate('[cp.resumable, sessionStorage.length]'), [false, 0]);
  });

  for (const use of ["cp.enrol('a')", 'cp.reset()', 'cp.forget()']) {
    scenario(`a page that comes back has none of what the next lost to ${use}`, async (page) => {
      await moveOn(page);
      await page.evaluate(`cp.start(); Promise.resolve(${use}).then(() => cp.people())`);
      await page.evaluate('cp.stop()');
      await goBackUntil(page, "!location.href.endsWith('next') && window.Cursorprint");
      if (await page.evaluate('!window.cp')) await prepare(page, { acrossPages: true });
      if (use === 'cp.forget()') assert.equal(await page.evaluate('cp.running'), false);
      assert.equal(await page.evaluate('cp.start(); cp.progress().seconds'), 0);
    });
  }

  // Only Chromium prerenders.
  if (browser === 'firefox') return;

  for (const name of ['Cursorprint', 'Collector']) {
    scenario(`a prerendered page's ${name} takes the session over when shown`, async (page) => {
      await prepare(page, { acrossPages: true });
      // A departure that is announced and does not happen leaves nothing behind.
      await page.evaluate(
        "cp.start(); move(); dispatchEvent(new Event('beforeunload')); cp.stop()",
      );
      assert.equal(await page.evaluate('sessionStorage.length'), 0);
      const report = (script: string) =>
        Promise.all([once(reports, 'report'), page.evaluate(script)]);
      const [[early], seconds] = await report(`cp.start();
        const rules = { type: 'speculationrules', text: '{ "prerender": [{ "urls": ["${name}"] }] }' };
        document.head.append(Object.assign(document.createElement('script'), rules));
        cp.progress().seconds`);
      const [[shown]] = await report(`setTimeout(() => location.assign('${name}'))`);
      assert.deepEqual([early, shown], ['/?prerendering=true', `/?seconds=${seconds}`]);
    });
  }
});
