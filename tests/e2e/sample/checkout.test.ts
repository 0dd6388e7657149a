// The people of `pages`, whom the shipped model has never seen, as the shop's customers.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import type { CursorEvent } from 'cursorprint';
import { sampleOf } from '../package/in-node.ts';
import { dataPath, needsData, readRecording, temporaryFolder } from '../support/data.ts';
import { useSite } from '../support/site.ts';
import { testShop } from './shop.ts';

const [VISIT_MS, LONGEST_PAUSE_MS, ABSENCE_MS] = [60_000, 500, 60_000];

const shop = await testShop();
const site = useSite(shop.routes);

/** The first three minutes of activity. The last may be shorter, where the recording runs out. */
function visitsIn(file: string): Promise<Uint8Array[]> {
  const visits: CursorEvent[][] = [[], [], []];
  let [activeMs, cutMs, last] = [0, 0, Number.POSITIVE_INFINITY];
  for (const event of readRecording(file)) {
    const pauseMs = Math.max(event.time - last, 0);
    // An order after an absence is checked against `anyone`, and these are to be ordinary ones.
    if (pauseMs >= ABSENCE_MS) cutMs += pauseMs - ABSENCE_MS / 2;
    activeMs += Math.min(pauseMs, LONGEST_PAUSE_MS);
    last = event.time;
    visits[Math.floor(activeMs / VISIT_MS)]?.push({ ...event, time: event.time - cutMs });
  }
  return Promise.all(visits.filter((it) => it.length > 0).map((events) => sampleOf(events)));
}

test(
  'most orders need no code, and more after calibrating',
  needsData('tasks.tar.xz'),
  async (t) => {
    const folder = temporaryFolder();
    const only = ['--strip-components', '2', 'tasks/pages'];
    execFileSync('tar', ['-xf', dataPath('tasks.tar.xz'), '-C', folder, ...only]);
    const names = readdirSync(folder).sort();
    for (const name of names)
      await shop.register(name, await visitsIn(join(folder, name, 'first.csv')));

    async function assertPassing(from: number, to: number, floor: number) {
      const passed = [];
      for (const name of names) {
        const later = await visitsIn(join(folder, name, 'second.csv'));
        for (const sample of later.slice(from, to)) passed.push(await shop.orders(name, sample));
      }
      const count = passed.filter(Boolean).length;
      t.diagnostic(`${count} of ${passed.length} orders needed no code`);
      assert.ok(count >= floor * passed.length);
    }
    await assertPassing(0, 1, 0.55);

    const { page } = await site.visit(t, `sample/shopkeeper.html#${shop.shopkeeperKey}`);
    await page.getByText('The general model, on 30 accounts').waitFor();
    await page.getByRole('button', { name: 'Calibrate' }).click();
    await page.getByText('Calibrated on 30 accounts').waitFor();
    assert.match(await page.getByRole('row', { name: 'Owners accepted' }).innerText(), /%.*was/s);
    await assertPassing(1, 3, 0.8);
  },
);
