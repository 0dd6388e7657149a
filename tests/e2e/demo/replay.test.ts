import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { zipSync } from 'fflate';
import type { Page } from 'playwright-core';
import { ROOT, SITE } from '../../../scripts/paths.ts';
import { beginning, cliFeatures, dataPath, needsData, simulated } from '../support/data.ts';
import { assertSameFeatures, seriousFindings } from '../support/inspect.ts';
import { useSite } from '../support/site.ts';
import {
  button,
  chooseRecording,
  cliRanking,
  drop,
  giveRoles,
  panel,
  playRound,
  shownFeatures,
  shownRanking,
} from './page.ts';

const site = useSite();

const SIMULATED = [join(SITE, 'simulated/model.cpm'), join(SITE, 'simulated/paper.cpm')] as const;

async function play(page: Page, speed: string): Promise<void> {
  await page.getByRole('radio', { name: speed, exact: true }).check();
  await button(page, 'Play').click();
  await page.waitForFunction("document.querySelector('[type=range]').value === '200'");
  await button(page, 'Play').waitFor();
}

/** Seeks to the end, plays, and plays instantly. Each must end on the command line's answer. */
async function assertReplaysAsFile(
  page: Page,
  file: string,
  [ours, paper]: readonly [string, string],
) {
  const slider = page.getByRole('slider');
  for (const reachEnd of [
    () => slider.press('End'),
    () => play(page, '16×'),
    () => play(page, 'Instant'),
  ]) {
    await slider.press('Home');
    assert.deepEqual(await shownRanking(page), []);
    await reachEnd();
    assertSameFeatures(await shownFeatures(page, 'paper'), cliFeatures(file, 'paper'));
    assertSameFeatures(await shownFeatures(page, 'full'), cliFeatures(file, 'full'));
    assert.deepEqual(await shownRanking(page), cliRanking(file, '--model', ours));
    assert.deepEqual(
      await shownRanking(page, 'paper'),
      cliRanking(file, '--model', paper, '--top', '3'),
    );
  }
}

test('a simulated recording is labelled, uses its own models, and can be revealed', async (t) => {
  const { user, file } = simulated(2, 'short');
  const { page, errors } = await site.visit(t, '#replay');
  await chooseRecording(page, 'Simulated', `${user}/session_1min.csv`);
  assert.equal(await page.locator('.plate .tag').textContent(), 'Simulated');
  assert.ok(!(await page.locator('main').innerText()).includes(user));
  await assertReplaysAsFile(page, file, SIMULATED);
  await button(page, 'Reveal who it was').click();
  await page.getByText(`It was ${user}.`).waitFor();
  assert.deepEqual(errors, []);
});

test('seeking back gives the state that going forwards gave, and Pause holds it', async (t) => {
  const { page } = await site.visit(t, '#replay');
  const slider = page.getByRole('slider');
  await slider.fill('80');
  const forwards = await shownFeatures(page, 'full');
  await slider.press('End');
  assert.notDeepEqual(await shownFeatures(page, 'full'), forwards);
  await slider.fill('80');
  assert.deepEqual(await shownFeatures(page, 'full'), forwards);

  await page.getByRole('radio', { name: '1×', exact: true }).check();
  await button(page, 'Play').click();
  await page.waitForFunction("document.querySelector('[type=range]').valueAsNumber > 80");
  await button(page, 'Pause').click();
  const paused = await slider.inputValue();
  await page.waitForTimeout(700);
  assert.equal(await slider.inputValue(), paused);
});

test('a dropped file is replayed, and a bad one is explained', async (t) => {
  const { file } = simulated(1, 'short');
  const { page } = await site.visit(t, '#replay');
  await page.getByRole('radio', { name: 'Your files' }).check();
  await drop(
    page,
    'bad.csv',
    'client timestamp,button,state,x,y\n0,NoButton,Move,1,1\n9,NoButton,Move,abc,2\n',
  );
  assert.match(await page.getByRole('alert').innerText(), /bad\.csv, line 3: column x: abc/);

  await drop(page, 'mine.csv', readFileSync(file));
  await page.getByRole('slider').press('End');
  assert.deepEqual(await shownRanking(page), cliRanking(file));
  assert.ok(await button(page, 'Reveal who it was').isDisabled());
});

test('a table with unknown columns plays once they are named', async (t) => {
  const rows = beginning(simulated(1, 'short').events, 10).flatMap((event) =>
    event.kind === 'move' ? `${event.time},${event.x},${event.y}\n` : [],
  );
  const { page, errors } = await site.visit(t, '#replay');
  await drop(page, 'odd.csv', `when,across,down\n${rows.join('')}`);
  await giveRoles(page, { when: 'Time', across: 'X', down: 'Y' });
  await page.getByRole('slider').press('End');
  assert.equal((await shownRanking(page)).length, 5);
  assert.deepEqual([await seriousFindings(page), errors], [[], []]);
});

test('the visitor’s own user1 is not taken for the model’s', async (t) => {
  const rows = beginning(simulated(1, 'short').events, 20).flatMap((event) =>
    event.kind === 'move' ? `user1,${event.time},${event.x},${event.y}\n` : [],
  );
  const { page } = await site.visit(t, '#replay');
  await drop(page, 'mine.csv', `user,time_ms,x,y\n${rows.join('')}`);
  await page.getByRole('radio', { name: 'Your files', checked: true }).waitFor();
  await page.getByRole('slider').press('End');
  await button(page, 'Reveal who it was').click();
  await page.getByText('It was user1. That is none of the people whom this model knows').waitFor();
  assert.doesNotMatch(await page.locator('.ranking').first().innerText(), /user\d/);
  assert.equal(await page.locator('mark, [data-panel=ours] .bar').count(), 0);
  await page.getByRole('link', { name: 'Protect me' }).click();
  await page.getByText('The page has not recognised this movement').waitFor();
  assert.equal(await page.locator('.odds').count(), 0);
});

test('SapiMouse’s own files are listed by person, who has one name', needsData(), async (t) => {
  const path = 'user85/session_3min.csv';
  const files = { [path]: readFileSync(dataPath(`sapimouse/${path}`)) };
  const other = { 'user2/monday.csv': readFileSync(simulated(1, 'short').file) };
  const { page } = await site.visit(t, '#replay');
  await drop(page, 'some.zip', Buffer.from(zipSync({ ...files, ...other })));
  await page.getByRole('radio', { name: 'Your files', checked: true }).waitFor();
  const option = page.getByRole('option', { name: /^user85: session_3min \(\d:\d\d\)$/ });
  await page
    .getByRole('combobox', { name: 'Recording' })
    .selectOption(await option.getAttribute('value'));
  await page.getByRole('slider').press('End');
  await button(page, 'Reveal who it was').click();
  await page.getByText('it was Volunteer 85. Both rank them first.').waitFor();
  assert.equal(await page.locator('.answer').innerText(), 'Volunteer 85');
  await chooseRecording(page, 'Real people', path);
  await page.getByRole('slider').press('End');
  await page.locator('.answer', { hasText: 'Volunteer 85' }).waitFor();
});

test('a dropped model is used, a paper model as a forced guess, and a bad one changes nothing', async (t) => {
  const { user, file } = simulated(2, 'short');
  const { page } = await site.visit(t, '#replay');
  await drop(page, 'model.cpm', readFileSync(SIMULATED[0]));
  await page.getByText('which knows 12 people').waitFor();
  await drop(page, 'notes.cpm', 'no model');
  assert.match(await page.getByRole('alert').innerText(), /notes\.cpm: .*model/);
  await drop(page, 'mine.csv', readFileSync(file));
  await page.getByRole('radio', { name: 'Your files', checked: true }).waitFor();
  await page.getByRole('slider').press('End');
  assert.equal((await shownRanking(page))[0], user);

  await drop(page, 'paper.cpm', readFileSync(join(ROOT, 'models/sapimouse-paper.cpm')));
  await panel(page, 'ours').getByText('has to guess').waitFor();
  await page.getByRole('slider').press('End');
  assert.equal((await shownRanking(page)).length, 5);
  assert.doesNotMatch(await page.locator('main').innerText(), /Cursorprint says/i);
  await page.getByRole('link', { name: 'Protect me' }).click();
  await page.locator('.odds').first().getByText('Forced guess').waitFor();
  await page.getByRole('link', { name: 'Live' }).click();
  const events = beginning(simulated(2, 'short').events, 20);
  assert.match(await playRound(page, 'Start', events), /^Its forced guess is user\d+\.$/);
});
