import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import type { Page } from 'playwright-core';
import { toCsv } from '../../../www/package/csv.ts';
import {
  beginning,
  cliFeatures,
  dataPath,
  needsData,
  readRecording,
  simulated,
  temporaryFolder,
} from '../support/data.ts';
import { assertSameFeatures, pageListeners, storedNames } from '../support/inspect.ts';
import { fits } from '../support/replay.ts';
import { useSite } from '../support/site.ts';
import {
  button,
  clearTarget,
  cliRanking,
  playRound,
  ready,
  saved,
  shownFeatures,
  shownRanking,
} from './page.ts';

const site = useSite();

async function assertPlaysAsFile(page: Page, file: string): Promise<void> {
  const events = readRecording(file);
  assert.ok(fits(events));
  await ready(page);
  await playRound(page, 'Start', events);
  assertSameFeatures(await shownFeatures(page, 'paper'), cliFeatures(file, 'paper'));
  assertSameFeatures(await shownFeatures(page, 'full'), cliFeatures(file, 'full'));
  assert.deepEqual(await shownRanking(page), cliRanking(file));
}

test(
  'a real minute of trusted input gives the command line’s features and ranking',
  needsData(),
  async (t) => {
    const { page } = await site.visit(t);
    await assertPlaysAsFile(page, dataPath('sapimouse/user1/session_1min.csv'));
  },
);

test('so does a simulated one, and the command line reads the saved round', async (t) => {
  const file = join(temporaryFolder(), 'round.csv');
  writeFileSync(file, toCsv(beginning(simulated(0, 'short').events, 8)));
  const { page, errors } = await site.visit(t);
  await assertPlaysAsFile(page, file);

  const round = await saved(page, 'Save as CSV');
  assertSameFeatures(cliFeatures(round.file, 'full'), cliFeatures(file, 'full'));
  assert.deepEqual(errors, []);
});

test('the mouse is observed during a round only, and a round stores nothing', async (t) => {
  const { page } = await site.visit(t);
  await ready(page);
  const observing = async () =>
    (await pageListeners(page)).filter((type) => /^(pointer|mouse)|click/.test(type));
  // Playwright's own listeners are on the window already, so the page's are those beyond them.
  const before = await observing();
  assert.ok(!before.some((type) => type.endsWith('move')));
  assert.deepEqual(await storedNames(page), []);

  await button(page, 'Start').press('Enter');
  await page.getByRole('dialog').waitFor();
  assert.ok((await observing()).includes('pointermove'));
  await page.keyboard.press('Escape');
  await page.getByRole('heading', { name: 'Too little movement to say.' }).waitFor();
  assert.deepEqual(await observing(), before);
  assert.deepEqual(await storedNames(page), []);
});

test('the game ends by itself once its targets are cleared', async (t) => {
  const { page, errors } = await site.visit(t, '', { viewport: { width: 1000, height: 700 } });
  await ready(page);
  await page.evaluate('{ let turn = 0; Math.random = () => (++turn * Math.SQRT2) % 1; }');
  await button(page, 'Start').click();
  const actions = new Set<string>();
  for (let target = 0; target < 30; target++) actions.add(await clearTarget(page));
  await button(page, 'Play again').waitFor();
  assert.deepEqual([...actions].sort(), ['click', 'double-click', 'drag', 'right-click']);
  assert.deepEqual(errors, []);
});

test('a visitor with only a touch screen is told why nothing is measured', async (t) => {
  const { page } = await site.visit(t, '', { hasTouch: true, isMobile: true });
  await ready(page);
  await button(page, 'Start').tap();
  await page.locator('.playfield').tap();
  assert.match(await page.getByRole('alert').innerText(), /needs a mouse/);
});

test('a model that does not load is reported, and nothing can be started', async (t) => {
  const { page } = await site.visit(t);
  await page.route('**/*.cpm', (route) => route.fulfill({ body: 'not a model' }));
  await page.reload();
  await page.locator('body[data-state="error"]').waitFor();
  assert.match(await page.getByRole('alert').innerText(), /could not load the model http.*\.cpm/);
  assert.ok(await button(page, 'Start').isDisabled());
});
