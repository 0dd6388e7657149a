import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import type { CursorEvent } from 'cursorprint';
import type { Locator, Page } from 'playwright-core';
import { having } from '../package/in-node.ts';
import {
  beginning,
  cliFeatures,
  dataPath,
  needsData,
  readRecording,
  simulated,
  temporaryFolder,
} from '../support/data.ts';
import {
  assertSameFeatures,
  pageListeners,
  seriousFindings,
  storedNames,
} from '../support/inspect.ts';
import { delivered, fits, replay } from '../support/replay.ts';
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
  startRound,
} from './page.ts';

const site = useSite();

/** Plays a round, compares it with a file of the same events, and gives that file. */
async function assertPlaysAsFile(page: Page, events: CursorEvent[]): Promise<string> {
  assert.ok(fits(events));
  await ready(page);
  const file = join(temporaryFolder(), 'round.csv');
  const got = await delivered(page, events, () => playRound(page, 'Start', events));
  writeFileSync(file, (await having(got, { record: true })).recordingCsv());
  assertSameFeatures(await shownFeatures(page, 'paper'), cliFeatures(file, 'paper'));
  assertSameFeatures(await shownFeatures(page, 'full'), cliFeatures(file, 'full'));
  assert.deepEqual(await shownRanking(page), cliRanking(file));
  return file;
}

test(
  'a real minute of trusted input gives the command line’s features and ranking',
  needsData(),
  async (t) => {
    const { page } = await site.visit(t);
    await assertPlaysAsFile(page, readRecording(dataPath('sapimouse/user1/session_1min.csv')));
  },
);

test('so does a simulated one, and the command line reads the saved round', async (t) => {
  const { page, errors } = await site.visit(t);
  const file = await assertPlaysAsFile(page, beginning(simulated(0, 'short').events, 20));

  const round = await saved(page, 'Save as CSV');
  assertSameFeatures(cliFeatures(round.file, 'full'), cliFeatures(file, 'full'));
  assert.deepEqual(errors, []);
});

test('the mouse is observed during a round only, and none of its movement is stored', async (t) => {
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
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  assert.deepEqual(await observing(), before);
  assert.deepEqual(await storedNames(page), ['localStorage:cursorprint:consent']);
});

test('each kind of target can be cleared and is counted, and Space does not end the game', async (t) => {
  const { page, errors } = await site.visit(t, '', { viewport: { width: 1000, height: 700 } });
  await ready(page);
  await page.evaluate('{ let turn = 0; Math.random = () => (++turn * Math.SQRT2) % 1; }');
  await button(page, 'Start').click();
  const actions = new Set<string>();
  await page.keyboard.press('Space');
  let cleared = 0;
  for (; cleared < 30 && actions.size < 4; cleared++) actions.add(await clearTarget(page));
  const score = await page.locator('.scoreboard').innerText();
  assert.match(score, RegExp(`Cleared\\s+${cleared}\\s+Best time\\s+\\d+\\.\\d\\d s`));
  assert.match(await page.locator('.splash').innerText(), /\d s$/);
  assert.deepEqual([...actions].sort(), ['click', 'double-click', 'drag', 'right-click']);
  assert.deepEqual(errors, []);
});

test('a target that cannot be cleared can be skipped', async (t) => {
  const { page } = await site.visit(t);
  await ready(page);
  await page.evaluate('Math.random = () => 0.7');
  await button(page, 'Start').click();
  assert.equal(await page.locator('.target').innerText(), 'right-click');
  await page.evaluate('Math.random = () => 0.1');
  await button(page, 'Skip this target').click();
  assert.equal(await page.locator('.target').innerText(), 'click');
});

for (const device of ['touch screen', 'keyboard']) {
  test(`a visitor with only a ${device} is told why nothing is measured, and offered a replay`, async (t) => {
    const touch = device === 'touch screen';
    const { page } = await site.visit(t, '', { hasTouch: touch, isMobile: touch });
    const activate = (control: Locator) => (touch ? control.tap() : control.press('Enter'));
    await ready(page);
    await activate(button(page, 'Start'));
    await (touch ? page.locator('.playfield').tap() : page.keyboard.press('Tab'));
    assert.match(await page.getByRole('alert').innerText(), /needs a mouse/);
    assert.deepEqual(await seriousFindings(page), []);
    await activate(page.getByRole('link', { name: 'Watch a recording instead' }));
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await activate(button(page, 'Play'));
    await button(page, 'Pause').waitFor();
    await activate(page.getByRole('link', { name: 'Live' }));
    await page.locator('.path').waitFor();
    assert.equal(await page.locator('.path .done, .remember').count(), 0);
  });
}

test('Back keeps a round, during it and after it', async (t) => {
  const { page } = await site.visit(t);
  const trail = () =>
    page.getByLabel('The path of your pointer').locator('.line').getAttribute('d');
  await startRound(page, 'Start');
  await replay(page, beginning(simulated(0, 'short').events, 2));
  await page.goBack();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  const played = await trail();
  assert.ok(played && played.split('L').length > 20);

  await page.goBack();
  await button(page, 'See your last round').waitFor();
  await page.goForward();
  assert.equal(await trail(), played);
  await page.goBack();
  await button(page, 'See your last round').click();
  assert.equal(await trail(), played);
});

test('a tap whose press already reports no button down is a press', async (t) => {
  const { page } = await site.visit(t);
  await startRound(page, 'Start');
  // As on a Mac's trackpad. Input that is sent to Chromium always reports its button as down.
  await page.evaluate(
    "void Object.defineProperty(MouseEvent.prototype, 'buttons', { get: () => 0 })",
  );
  await page.mouse.click(400, 400);
  await page.keyboard.press('Escape');
  assert.match((await saved(page, 'Save as CSV')).text, /Left,Pressed.*\n.*Left,Released/);
});

test('a long pause starts the round again, and says so', async (t) => {
  const { page } = await site.visit(t);
  const { events } = simulated(0, 'short');
  await startRound(page, 'Start');
  await replay(page, beginning(events, 4));
  await page.locator('.ring:not([aria-valuenow="0"])').waitFor();
  await page.evaluate('{ const { now } = Date; Date.now = () => now() + 61_000; }');
  await page.getByText('The round has started again.').waitFor();
  assert.equal(await page.getByRole('progressbar').getAttribute('aria-valuenow'), '0');
});

test('a download that fails is told in plain words, and can be tried again', async (t) => {
  const { page, errors } = await site.visit(t);
  await ready(page);
  await page.route('**/*.cpm', (route) => route.abort(), { times: 1 });
  await page.reload();
  await page.locator('body[data-state="error"]').waitFor();
  assert.doesNotMatch(await page.getByRole('alert').innerText(), /http|load\(\)|fetch/);
  assert.match(errors.join(), /could not load the model http.*\.cpm/);
  await button(page, 'Try again').click();
  await startRound(page, 'Start');
});
