// Browsers that are set up in unusual ways.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import type { Routes } from '../../../scripts/server.ts';
import { BASE } from '../support/site.ts';
import { inBrowser } from './both-browsers.ts';
import { fixed } from './host.ts';
import { enrol, names, prepare } from './tabs.ts';

const BLOCK_ALL_COOKIES = { 'network.cookie.cookieBehavior': 2 };

inBrowser(
  'Firefox',
  (scenario) => {
    scenario('with cookies blocked, it runs in memory and says so', async (page) => {
      await assert.rejects(page.evaluate('localStorage'), /insecure|SecurityError/);
      await prepare(page, { acrossPages: true });
      await page.evaluate(() => cp.start());
      const result = await enrol(page, 'a');
      assert.match(result.saved ? '' : result.reason, /Nothing was saved/);
      assert.deepEqual(await names(page), ['a']);
      await page.evaluate(() => cp.forget());
      assert.deepEqual([await names(page), await page.evaluate(() => cp.running)], [[], false]);
    });
  },
  {},
  { extraPrefsFirefox: BLOCK_ALL_COOKIES },
);

const reports = new EventTarget();
const nextReport = () => once(reports, 'report').then(([{ detail }]) => detail);

const ENTRIES = { Cursorprint: 'cursorprint.js', Collector: 'collect.js' };

const nextPage = (name: string, file: string) => `<!doctype html><script type="module">
  import { ${name} } from './package/${file}';
  const loading = ${name}.load({ acrossPages: true });
  // Unless it waits to be shown, the first load is over before this one.
  await ${name}.load();
  fetch('report?prerendering=' + document.prerendering);
  const next = await loading;
  if (next.resumable) next.start();
  fetch('report?seconds=' + next.progress().seconds);
</script>`;

const routes: Routes = {
  [`${BASE}report`]: (request, response) => {
    reports.dispatchEvent(new CustomEvent('report', { detail: request.url }));
    response.end();
  },
};
for (const [name, file] of Object.entries(ENTRIES)) {
  routes[BASE + name] = fixed(nextPage(name, file), 'text/html');
}

inBrowser(
  'Chromium',
  (scenario) => {
    for (const name of Object.keys(ENTRIES)) {
      scenario(`a prerendered page's ${name} takes the session over when shown`, async (page) => {
        await prepare(page, { acrossPages: true });
        const prerendered = nextReport();
        const seconds = await page.evaluate((url) => {
          cp.start();
          move();
          const text = JSON.stringify({ prerender: [{ urls: [url] }] });
          const rules = { type: 'speculationrules', text };
          document.head.append(Object.assign(document.createElement('script'), rules));
          return cp.progress().seconds;
        }, name);
        assert.equal(await prerendered, '/?prerendering=true');
        const shown = nextReport();
        await page.evaluate(`setTimeout(() => location.assign('${name}'))`);
        assert.equal(await shown, `/?seconds=${seconds}`);
      });
    }

    scenario('a departure that did not happen leaves nothing once it is stopped', async (page) => {
      await prepare(page, { acrossPages: true });
      await page.evaluate(
        "cp.start(); move(); dispatchEvent(new Event('beforeunload')); cp.stop()",
      );
      assert.deepEqual(await page.evaluate(() => [cp.resumable, sessionStorage.length]), [
        false,
        0,
      ]);
    });

    scenario('the wasm can be given as a compiled module', async (page) => {
      const people = await page.evaluate(async () => {
        const wasm = await WebAssembly.compileStreaming(fetch('package/cursorprint.wasm'));
        return (await Cursorprint.load({ wasm })).model.people.length;
      });
      assert.ok(people > 0);
    });
  },
  routes,
);
