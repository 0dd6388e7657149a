// The Lab, from dropping the paper-schema Parquet file to its report under the paper's protocol.
import type { Page } from 'playwright-core';
import { SITE } from '../../scripts/paths.ts';
import { ready } from '../../tests/e2e/demo/page.ts';
import { dataPath, needsData } from '../../tests/e2e/support/data.ts';
import { inChromium } from './harness.ts';

const PARQUET = 'paper-schema/mouse.parquet';

async function round(page: Page): Promise<string> {
  await page.goto(new URL('/site/#lab', page.url()).href);
  await page.reload();
  await ready(page);
  const tasks = await page.evaluateHandle(() => {
    const durations: number[] = [];
    new PerformanceObserver((list) => {
      durations.push(...list.getEntries().map(({ duration }) => duration));
    }).observe({ type: 'longtask' });
    return durations;
  });

  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: [dataPath(PARQUET)], dragOperationsMask: 1 };
  const start = performance.now();
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await devtools.send('Input.dispatchDragEvent', { type, x: 960, y: 300, data });
  }
  await page.locator('[name=protocol][value=paper]').check();
  await page.locator('[type=submit]', { hasText: 'Train and evaluate' }).click();
  await page.locator('.report').waitFor();
  const seconds = (performance.now() - start) / 1000;

  await page.locator('#results .primary').waitFor();
  // The browser reports no task shorter than this.
  const longest = Math.max(50, ...(await tasks.jsonValue()));
  return `${seconds.toFixed(1)} s, with no main-thread task over ${longest} ms`;
}

const { skip } = needsData(PARQUET);
if (skip) console.log(`Skipped: ${skip}`);
else {
  await inChromium(
    async (page) => {
      for (let rounds = 0; rounds < 3; rounds++) console.log(await round(page));
    },
    { '/site/': SITE },
  );
}
