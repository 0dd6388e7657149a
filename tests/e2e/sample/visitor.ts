import type { CursorEvent } from 'cursorprint';
import type { Page } from 'playwright-core';
import { simulated } from '../support/data.ts';
import { replay } from '../support/replay.ts';

export const PAGES = ['Seed order', 'Calendar', 'Journal'];

export async function ready(page: Page): Promise<void> {
  await page.locator('body[data-state="ready"]').waitFor();
}

/** Goes to another page by keyboard. */
export async function follow(page: Page, name: string): Promise<void> {
  const link = page.getByRole('navigation').getByRole('link', { name });
  await Promise.all([page.waitForEvent('load'), link.press('Enter')]);
  await ready(page);
}

/** Moves as a simulated person did between two times, without clicks that would follow links. */
export function browse(page: Page, fromSeconds: number, toSeconds: number): Promise<void> {
  const { events } = simulated(0, 'long');
  const seconds = ({ time }: CursorEvent) => (time - Number(events[0]?.time)) / 1000;
  const stretch = events.filter(
    (event) => seconds(event) >= fromSeconds && seconds(event) < toSeconds,
  );
  // Every fourth move is quicker to send, and takes the same time on the page's clock.
  return replay(
    page,
    stretch.filter(({ kind }, at) => kind === 'move' && at % 4 === 0),
  );
}

/** Moves until the site has enough, and enrols by keyboard. */
export async function enrol(page: Page, name: string): Promise<void> {
  const button = page.getByRole('button', { name: 'Remember me' });
  for (let from = 0; from < 180 && (await button.isDisabled()); from += 10) {
    await browse(page, from, from + 10);
  }
  await page.getByLabel('A name to know you by').fill(name);
  await button.press('Enter');
  await page.locator('#checking').waitFor();
}
