import type { Page } from 'playwright-core';
import { type Routes, serve } from '../../scripts/server.ts';
import { HOST } from '../../tests/e2e/package/host.ts';
import { launchChromium, newVisit } from '../../tests/e2e/support/browser.ts';
import { dataPath, needsData, readRecording, simulated } from '../../tests/e2e/support/data.ts';
import { BASE } from '../../tests/e2e/support/site.ts';

export const OURS = 'cursorprint';

/** One side of one row: for each round, the time of one unit of the job and its top-1 accuracy. */
export interface Measurement {
  job: string;
  who: string;
  seconds: number[];
  accuracy?: number[];
  note?: string;
}

export function print(measurement: Measurement): void {
  console.log(JSON.stringify(measurement));
}

/** Runs `measure` on a page of Chromium that has imported the built package. */
export async function inChromium(measure: (page: Page) => Promise<void>, routes: Routes = {}) {
  const server = await serve({ ...HOST, ...routes });
  const browser = await launchChromium();
  try {
    const { page } = await newVisit(browser);
    await page.goto(server.origin + BASE);
    await measure(page);
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
}

/** A minute of movement, and where it is from. */
export function minute() {
  return needsData().skip
    ? { source: 'a simulated minute', events: simulated(0, 'short').events }
    : {
        source: 'a SapiMouse minute',
        events: readRecording(dataPath('sapimouse/user2/session_1min.csv')),
      };
}
