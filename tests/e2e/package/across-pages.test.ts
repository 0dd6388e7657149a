import assert from 'node:assert/strict';
import type { Page } from 'puppeteer-core';
import { simulated } from '../support/data.ts';
import { inBothBrowsers } from './both-browsers.ts';

const EVENTS = JSON.stringify(simulated(0, 'short').events);

const load = (page: Page) =>
  page.evaluate(async () => {
    globalThis.cp = await Cursorprint.load({ acrossPages: true });
  });

/** Runs a session, goes to another page and loads there. Gives the session's features. */
async function moveOn(page: Page) {
  await load(page);
  const features = await page.evaluate((events) => {
    cp.start();
    cp.push(JSON.parse(events));
    return cp.features();
  }, EVENTS);
  await page.goto(new URL('next', page.url()).href);
  await load(page);
  return features;
}

inBothBrowsers((scenario) => {
  scenario('the next page takes over the evidence on start(), and not before', async (page) => {
    const features = await moveOn(page);
    assert.deepEqual(await page.evaluate(() => [cp.resumable, cp.progress().seconds]), [true, 0]);
    await page.evaluate(() => cp.start());
    assert.deepEqual(await page.evaluate(() => cp.features()), features);
    assert.equal(await page.evaluate(() => sessionStorage.length), 0);
  });

  scenario('a session that was left minutes ago is dropped', async (page) => {
    await moveOn(page);
    await page.evaluate('{ const later = Date.now() + 120000; Date.now = () => later; }');
    assert.deepEqual(await page.evaluate(() => [cp.resumable, sessionStorage.length]), [false, 0]);
  });

  for (const [when, script] of [
    ['running', ''],
    ['stopped', 'cp.stop()'],
  ] as const) {
    scenario(`evidence from the last page expires in an hour, while ${when}`, async (page) => {
      await moveOn(page);
      await page.evaluate(`cp.start(); ${script}`);
      assert.ok((await page.evaluate(() => cp.verdict().seconds)) > 15);
      await page.evaluate('{ const later = Date.now() + 3600000; Date.now = () => later; }');
      await page.mouse.move(50, 50);
      assert.equal(await page.evaluate(() => cp.verdict().reason), 'too-little-movement');
    });
  }

  scenario(
    'a tab that only goes from page to page does not keep its evidence young',
    async (page) => {
      await moveOn(page);
      // Each round is a rest of most of a minute, with a change of page in the middle of it.
      const reason = await page.evaluate(async () => {
        let now = Date.now();
        Date.now = () => now;
        for (let round = 0; round < 60; round++) {
          now += 25_000;
          cp = await Cursorprint.load({ acrossPages: true });
          cp.start();
          now += 25_000;
          dispatchEvent(new Event('pagehide'));
          cp.stop();
        }
        return cp.verdict().reason;
      });
      assert.equal(reason, 'too-little-movement');
    },
  );

  for (const use of ["cp.enrol('a')", 'cp.reset()']) {
    scenario(`a page that comes back has none of what the next lost to ${use}`, async (page) => {
      await moveOn(page);
      await page.evaluate(
        `cp.start(); Promise.resolve(${use}).then(() => cp.people()).then(() => cp.stop())`,
      );
      await page.evaluate('setTimeout(() => history.back())');
      await page.waitForFunction("location.pathname.endsWith('furnished') && window.Cursorprint", {
        polling: 50,
      });
      if (await page.evaluate('!window.cp')) await load(page);
      assert.equal(await page.evaluate(() => [cp.start(), cp.progress().seconds][1]), 0);
    });
  }

  scenario('going back after forget() does not revive a running page', async (page) => {
    await moveOn(page);
    await page.evaluate(() => cp.forget());
    await page.evaluate('setTimeout(() => history.back())');
    await page.waitForFunction(
      () => location.pathname.endsWith('furnished') && !globalThis.cp?.running,
      { polling: 50 },
    );
    assert.equal(await page.evaluate(() => sessionStorage.length), 0);
  });
});
