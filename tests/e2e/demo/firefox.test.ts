import assert from 'node:assert/strict';
import { SITE } from '../../../scripts/paths.ts';
import { inBrowser } from '../package/both-browsers.ts';
import { BASE } from '../support/site.ts';

inBrowser(
  'Firefox',
  (scenario) =>
    scenario(
      'the page reads a simulated recording in its worker, and ranks its person first',
      async (page) => {
        await (await page.waitForSelector('[type=range]'))?.press('End');
        await page.click('.reveal button');
        const answer = await page.waitForSelector('.reveal strong');
        const [revealed, first] = await Promise.all([
          answer?.evaluate(({ textContent }) => textContent),
          page.$eval('[data-panel=ours] .name', ({ textContent }) => textContent),
        ]);
        assert.equal(first, revealed);
      },
      { path: 'site/#replay' },
    ),
  { [`${BASE}site/`]: SITE },
);
