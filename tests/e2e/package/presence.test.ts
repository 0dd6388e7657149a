import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import type { Page } from 'puppeteer-core';
import { simulated } from '../support/data.ts';
import { inBothBrowsers } from './both-browsers.ts';
import { fixed } from './host.ts';
import { SITE_MODEL } from './in-node.ts';
import { prepare } from './tabs.ts';

declare global {
  var decisions: string[];
}

/** Lets seconds pass on the page's calendar, and gives those of its recent movement. */
function pass(page: Page, seconds: number): Promise<number> {
  return page.evaluate((seconds) => {
    const later = Date.now() + 1000 * seconds;
    Date.now = () => later;
    return cp.verdict().seconds;
  }, seconds);
}

async function turnWheel(page: Page): Promise<void> {
  const before = await page.evaluate(() => scrollY);
  await page.mouse.wheel({ deltaY: 50 });
  await page.waitForFunction((before) => scrollY > before, {}, before);
}

const ROUTES = { '/site.cpm': fixed(readFileSync(SITE_MODEL), 'application/octet-stream') };

inBothBrowsers((scenario) => {
  scenario('the verification event withdraws an accept after an absence', async (page) => {
    await prepare(page, { model: '/site.cpm' });
    await page.evaluate(
      async (events) => {
        cp.push(JSON.parse(events));
        await cp.enrol('a');
        globalThis.decisions = [];
        cp.addEventListener('verification', ({ detail }) => decisions.push(detail.decision));
        cp.start();
        move();
      },
      JSON.stringify(simulated(0, 'long').events),
    );
    assert.equal(await page.evaluate(() => decisions.at(-1)), 'accept');
    await pass(page, 61);
    await page.waitForFunction(() => decisions.at(-1) === 'undecided', { timeout: 20_000 });
  });

  scenario("the wheel shows presence, and a page's own scrolling does not", async (page) => {
    await prepare(page);
    await page.evaluate(() => {
      cp.start();
      move();
    });
    await pass(page, 40);
    await turnWheel(page);
    assert.ok((await pass(page, 40)) > 30);
    await page.evaluate(async () => {
      dispatchEvent(new WheelEvent('wheel', { deltaY: 50 }));
      scrollBy(0, 50);
      await new Promise((done) => addEventListener('scroll', done));
    });
    assert.equal(await pass(page, 40), 0);
  });

  for (const [owner, property] of [
    ['HTMLButtonElement', 'contentWindow'],
    ['MouseEvent', 'relatedTarget'],
  ]) {
    scenario(`moves are still heard after ${property} has thrown`, async (page) => {
      await prepare(page, { record: true });
      await page.evaluate(`
        addEventListener('error', (event) => event.preventDefault());
        Object.defineProperty(${owner}.prototype, '${property}', {
          get() { throw new Error('Permission denied'); },
        });
        cp.start();`);
      await page.mouse.move(550, 410);
      await page.mouse.move(610, 410);
      await page.mouse.move(700, 300);
      const last = await page.evaluate(() => cp.recording().at(-1));
      assert.deepEqual(last && 'x' in last && [last.x, last.y], [700, 300]);
    });
  }
}, ROUTES);
