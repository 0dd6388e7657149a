// Replay and Protect me, which share their recordings.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import evaluations from '../../../models/defences.json';
import { ROOT, SITE } from '../../../scripts/paths.ts';
import { SITE_MODEL } from '../package/in-node.ts';
import {
  beginning,
  cli,
  dataPath,
  needsData,
  simulated,
  temporaryFolder,
} from '../support/data.ts';
import { assertAccessible } from '../support/inspect.ts';
import { cliRanking, useDemo } from './page.ts';

const visit = useDemo();
const { user, file, events } = simulated(2, 'short');

test('a simulated recording is labelled, and ends as its file does however it is played', async (t) => {
  const { demo, page } = await visit(t, '#replay');
  const slider = page.getByRole('slider');
  await demo.choose('Simulated', `${user}/session_1min.csv`);
  assert.equal(await page.locator('.plate .tag').textContent(), 'Simulated');
  assert.ok(!(await page.locator('main').innerText()).includes(user));
  await slider.fill('80');
  const forwards = await demo.features('full');
  for (const speed of ['16×', 'Instant']) {
    await slider.press('Home');
    assert.deepEqual(await demo.ranking(), []);
    await page.getByRole('radio', { name: speed }).check();
    await demo.press('Play');
    await page.waitForFunction("document.querySelector('[type=range]').value === '200'");
    await demo.button('Play').waitFor();
    await demo.assertShowsFile(file, '--model', SITE_MODEL);
  }
  const papers = cliRanking(file, '--model', join(SITE, 'simulated/paper.cpm'), '--top', '3');
  assert.deepEqual(await demo.ranking('paper'), papers);
  await demo.press('Reveal who it was');
  await demo.shows(`It was ${user}.`);

  await slider.fill('80');
  assert.deepEqual(await demo.features('full'), forwards);
  await page.getByRole('radio', { name: '1×', exact: true }).check();
  await demo.press('Play', 'Pause');
  const paused = await slider.inputValue();
  await page.waitForTimeout(700);
  assert.equal(await slider.inputValue(), paused);
});

test('a bad file is explained, an odd one is asked about, and its user1 is not the model’s', async (t) => {
  const { demo, page } = await visit(t, '#replay');
  await demo.drop('bad.csv', 'time_ms,x,y\n0,1,1\n9,abc,2\n');
  await demo.alerts(/bad\.csv, line 3: column x: abc/);
  const rows = beginning(events, 20).map((it) => 'x' in it && `user1,${it.time},${it.x},${it.y}`);
  await demo.drop('odd.csv', ['user,when,across,down', ...rows].join('\n'));
  await demo.giveRoles({ when: 'Time', across: 'X', down: 'Y' });
  await demo.seekEnd();
  await demo.press('Reveal who it was');
  await demo.shows('It was user1. That is none of the people whom this model knows');
  assert.doesNotMatch(await page.locator('.ranking').first().innerText(), /user\d/);
  assert.equal(await page.locator('mark, [data-panel=ours] .bar').count(), 0);
  await assertAccessible(page);
  await demo.follow('Protect me');
  await demo.shows('The page has not recognised this movement');
  assert.equal(await page.locator('.odds').count(), 0);
});

test('SapiMouse’s own files are listed by person, who has one name', needsData(), async (t) => {
  const path = 'user85/session_3min.csv';
  const { demo, page } = await visit(t, '#replay');
  await demo.dropZip('some.zip', {
    [path]: dataPath(`sapimouse/${path}`),
    'user2/monday.csv': file,
  });
  await demo.says(
    page.getByRole('combobox', { name: 'Recording' }),
    /user85: session_3min \(\d:\d\d\)/,
  );
  await demo.choose('Your files', '1');
  await demo.seekEnd();
  await demo.press('Reveal who it was');
  await demo.shows('it was Volunteer 85. Both rank them first.');
  await demo.choose('Real people', path);
  await demo.seekEnd();
  await demo.says(page.locator('.answer'), 'Volunteer 85');
});

test('a dropped model is used, a paper model as a forced guess, and a bad one changes nothing', async (t) => {
  const { demo, page } = await visit(t, '#replay');
  await demo.drop('model.cpm', readFileSync(SITE_MODEL));
  await demo.shows('which knows 12 people');
  await demo.drop('notes.cpm', 'no model');
  await demo.alerts(/notes\.cpm: .*model/);
  await demo.drop('mine.csv', readFileSync(file));
  await demo.shows('No name came with this recording.');
  await demo.seekEnd();
  assert.equal((await demo.ranking())[0], user);

  await demo.drop('paper.cpm', readFileSync(join(ROOT, 'models/sapimouse-paper.cpm')));
  await demo.says('ours', 'has to guess');
  await demo.seekEnd();
  assert.doesNotMatch(await page.locator('main').innerText(), /Cursorprint says/i);
  await demo.follow('Protect me');
  await demo.says(page.locator('.odds').first(), 'Forced guess');
  await demo.follow('Live');
  assert.match(await demo.play('Start', beginning(events, 20)), /^Its forced guess is user\d+\.$/);
});

test('each defence gives its test’s figure, and what `defend` writes for the seed', async (t) => {
  const { demo, page } = await visit(t, '#protect');
  await demo.choose('Simulated', `${user}/session_1min.csv`);
  await page.getByText('Save what the site sees').click();
  await page.getByLabel('Seed').fill('5');
  for (const { defence, retrained } of evaluations.slice(1)) {
    const tile = page.locator(`[data-defence="${defence}"]`);
    await demo.says(tile, `named ${retrained.session.correct} of ${retrained.session.probes}`);
    const folder = temporaryFolder();
    cli('defend', file, '--defence', defence, '--seed', '5', '-o', folder);
    const written = readdirSync(folder, { recursive: true }).find((it) => /\.csv$/.test(`${it}`));
    const expected = readFileSync(join(folder, `${written}`), 'utf8');
    assert.ok((await demo.saved(`${defence}.csv`)).text === expected, defence);
    const presses = [...expected.matchAll(/Pressed,([^,]+),([^,\n]+)/g)].slice(-10);
    const ending = presses.map(([, x, y]) => `M${x} ${y}h0`).join('');
    await tile.locator(`.presses[d$="${ending}"]`).waitFor({ state: 'attached' });
  }

  await demo.press('Try it with your mouse');
  await page.locator('.thumbnails').waitFor();
  await page.mouse.move(900, 600, { steps: 20 });
  // A shield shows a rest only once time has passed, with no further event to prompt it.
  const drawn = page.locator('.thumbnails .samples[d*="h0"]');
  await drawn.nth(evaluations.length - 1).waitFor({ state: 'attached' });
  await demo.finish();
  await page.getByRole('radio', { name: 'Your round', checked: true }).waitFor();
  await page.locator('[data-defence="shield"]').waitFor();
});
