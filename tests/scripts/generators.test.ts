import assert from 'node:assert/strict';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Mouse } from 'playwright-core';
import { launchChromium, newVisit } from '../e2e/support/browser.ts';
import { cli, temporaryFolder } from '../e2e/support/data.ts';
import { GENERATORS, ghostPoints, type Point } from './generators.ts';
import { HEADER, record, seeded, targets, waits } from './visit.ts';

/** The figures in docs/accuracy.md are for 100. */
const SESSIONS = Number(process.env.SCRIPT_SESSIONS ?? 10);
const SECONDS = 30;
const ROOT = temporaryFolder();

/** How many of the recordings `inspect` flags as scripted. */
function countScripted(recordings: string[]): number {
  const folder = mkdtempSync(join(ROOT, 'sessions-'));
  for (const [index, csv] of recordings.entries()) writeFileSync(join(folder, `${index}.csv`), csv);
  const { sessions, flaws } = JSON.parse(cli('inspect', folder, '--json'));
  assert.equal(sessions, recordings.length);
  return flaws.scripted ?? 0;
}

for (const [name, generate] of Object.entries(GENERATORS)) {
  test(`nine sessions in ten are scripted: ${name}`, (context) => {
    const random = seeded(20_250_101);
    const mostMoves = name.startsWith('Playwright') ? 50 : 24;
    const moves = generate(targets(SESSIONS * mostMoves, random), random);
    const recordings = Array.from({ length: SESSIONS }, () => record(moves, SECONDS, random));
    const scripted = countScripted(recordings);
    context.diagnostic(`${scripted} of ${SESSIONS}`);
    assert.ok(scripted >= 0.9 * SESSIONS, `${scripted} of ${SESSIONS}`);
  });
}

const DRIVERS: Record<string, (mouse: Mouse, from: Point, to: Point) => Promise<void>> = {
  Playwright: (mouse, _, to) => mouse.move(...to, { steps: 25 }),
  'ghost-cursor': async (mouse, from, to) => {
    for (const point of ghostPoints(from, to)) await mouse.move(...point);
  },
};

for (const [name, move] of Object.entries(DRIVERS)) {
  test(`a session in Chromium is scripted: ${name}`, async (context) => {
    const browser = await launchChromium();
    context.after(() => browser.close());
    const { page } = await newVisit(browser);
    const seen = await page.evaluateHandle(() => {
      const rows: [number, string, number, number][] = [];
      const note = (state: string) => (event: PointerEvent) =>
        rows.push([event.timeStamp, state, Math.floor(event.clientX), Math.floor(event.clientY)]);
      addEventListener('pointermove', note('NoButton,Move'));
      addEventListener('pointerdown', note('Left,Pressed'));
      addEventListener('pointerup', note('Left,Released'));
      return rows;
    });

    const random = seeded(20_250_102);
    const points = targets(20, random);
    for (const [index, to] of points.entries()) {
      const { before, hold, after } = waits(random);
      await move(page.mouse, points[index - 1] ?? [0, 0], to);
      await sleep(before);
      await page.mouse.click(...to, { delay: hold });
      await sleep(after);
    }

    const rows = await seen.jsonValue();
    assert.equal(countScripted([[HEADER, ...rows].join('\n')]), 1);
  });
}
