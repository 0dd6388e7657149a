import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { zipSync } from 'fflate';
import type { Page } from 'playwright-core';
import {
  beginning,
  cli,
  dataPath,
  needsData,
  simulated,
  temporaryFolder,
} from '../support/data.ts';
import { seriousFindings } from '../support/inspect.ts';
import { useSite } from '../support/site.ts';
import {
  asksBeforeReload,
  button,
  drop,
  giveRoles,
  panel,
  runStudy,
  saved,
  shownRanking,
} from './page.ts';
import { simulatedFolder } from './people.ts';

const site = useSite();

const PARQUET = 'paper-schema/mouse.parquet';

/** Runs the study on the page and on the command line, which must give the same two outputs. */
async function assertSameStudy(page: Page, data: string, protocol: string, seed: number) {
  const file = join(temporaryFolder(), 'report.html');
  const set = protocol === 'paper' ? 'paper' : 'full';
  const choices = ['--protocol', protocol, '--set', set, '--seed', String(seed)];
  const figures = JSON.parse(cli('eval', data, ...choices, '--json', '--report', file));
  assert.deepEqual(await runStudy(page, protocol, seed), figures);
  // The page knows the data's name, and not its path.
  const pathless = (report: string) => report.replace(/cursorprint eval .* --protocol/, '');
  const { text } = await saved(page, 'Download the report');
  assert.ok(pathless(text) === pathless(readFileSync(file, 'utf8')), 'the reports differ');
}

test(
  'the paper’s protocol on a dropped Parquet file gives the command line’s figures',
  needsData(PARQUET),
  async (t) => {
    const { page } = await site.visit(t, '#lab');
    await drop(page, 'mouse.parquet', readFileSync(dataPath(PARQUET)));
    await assertSameStudy(page, dataPath(PARQUET), 'paper', 7);
  },
);

test('a folder gives the command line’s figures and model, which Replay can use at once', async (t) => {
  const folder = simulatedFolder(4);
  const { page, errors } = await site.visit(t, '#lab');
  await page.getByLabel('Choose a folder').setInputFiles(folder);
  assert.match(await panel(page, 'inspection').innerText(), /People\s+4\s+Sessions\s+8/);
  await assertSameStudy(page, folder, 'cross-session', 3);

  const model = join(temporaryFolder(), 'model.cpm');
  cli('train', folder, '--seed', '3', '-o', model);
  assert.ok(
    readFileSync((await saved(page, 'Download the model')).file).equals(readFileSync(model)),
  );
  assert.deepEqual(await seriousFindings(page), []);
  const report = await page.context().newPage();
  await report.setContent((await saved(page, 'Download the report')).text);
  assert.deepEqual(await seriousFindings(report), []);
  await report.close();

  await button(page, 'Use it in Replay').click();
  await page.getByText('which knows 4 people').waitFor();
  await page.getByRole('slider').press('End');
  const ranking = await shownRanking(page);
  assert.deepEqual([ranking.length, ranking[0]], [4, simulated(0, 'long').user]);
  assert.deepEqual([await asksBeforeReload(page), errors], [false, []]);
});

test('the page’s own model is measured as the command line measures it', async (t) => {
  const folder = simulatedFolder(3);
  const { page } = await site.visit(t, '#lab');
  await page.getByLabel('Choose a folder').setInputFiles(folder);
  const figures = JSON.parse(cli('eval', folder, '--protocol', 'claims', '--json'));
  assert.deepEqual(await runStudy(page, 'claims', 0), figures);
});

test('a finished study outlasts whatever is dropped on it, and more files add to its data', async (t) => {
  const { page, errors } = await site.visit(t, '#lab');
  await page.getByLabel('Choose a folder').setInputFiles(simulatedFolder(2));
  const figures = await runStudy(page, 'paper', 0);
  await button(page, 'Download the model').waitFor();
  const people = (count: number) =>
    panel(page, 'inspection')
      .filter({ hasText: `People${count}Sessions` })
      .waitFor();

  assert.ok(await asksBeforeReload(page));
  const recording = readFileSync(simulated(2, 'short').file);
  await drop(page, 'P3.zip', Buffer.from(zipSync({ 'P3/game.csv': recording })));
  await people(3);
  await drop(page, 'broken.zip', 'not a zip');
  await button(page, 'Leave out cohort/broken.zip').click();
  await people(3);
  await button(page, 'Use other data').click();

  const results = page.locator('#results');
  assert.match(await results.innerText(), /Download the model.*The data has changed since/s);
  assert.deepEqual(JSON.parse((await saved(page, 'Download its numbers as JSON')).text), figures);
  await button(page, 'Erase everything').click();
  assert.match(
    await page.getByRole('alertdialog').innerText(),
    /report, which has not been.*model/s,
  );
  await button(page, 'Erase for good').click();
  await results.waitFor({ state: 'detached' });
  assert.deepEqual(errors, []);
});

test('Cancel ends the worker, so do added files, and the choices last for another run', async (t) => {
  const { page } = await site.visit(t, '#lab');
  await page.getByLabel('Choose a folder').setInputFiles(simulatedFolder(12));
  await button(page, 'Train and evaluate').waitFor();
  const closed = page.workers().map((worker) => worker.waitForEvent('close'));
  assert.equal(closed.length, 1);
  await button(page, 'Train and evaluate').click();
  await button(page, 'Cancel').click();
  await Promise.all(closed);
  assert.equal(await page.getByTitle('The report').count(), 0);

  await page.locator('[name=protocol][value=unseen]').check();
  await page.getByLabel('Seed').fill('4');
  await button(page, 'Train and evaluate').click();
  await drop(page, 'notes.md', 'Twelve people');
  await page.getByText('The study was stopped, because its data changed.').waitFor();
  for (const name of ['Live', 'Lab']) await page.getByRole('link', { name, exact: true }).click();
  assert.equal(await page.locator('[name=protocol]:checked').inputValue(), 'unseen');
  assert.equal(await page.getByLabel('Seed').inputValue(), '4');
  assert.equal((await runStudy(page, 'paper', 0)).users, 12);
});

test('an unknown table is read once its columns have roles, and its names stay text', async (t) => {
  const names = ['<img src=x onerror=alert(1)>', '=1+1', '../x'];
  const rows = names.flatMap((name, person) =>
    beginning(simulated(person, 'short').events, 40).flatMap((event) =>
      event.kind === 'move' ? `${name},${event.time},${event.x},${event.y}\n` : [],
    ),
  );
  const { page, errors, requests } = await site.visit(t, '#lab');
  await drop(page, 'study.csv', `who,when,across,down\n${rows.join('')}`);
  assert.match(
    await page.getByRole('alert').innerText(),
    /study\.csv.*has no column known as time.*Choose the roles/s,
  );
  assert.deepEqual(await seriousFindings(page), []);
  await giveRoles(page, { when: 'Time', across: 'X', down: 'Y', who: 'Person' });
  await page.getByText('All sessions (3)').click();
  const people = page.getByRole('region', { name: 'All sessions' }).locator('td:first-child');
  await people.first().waitFor();
  assert.deepEqual(await people.allInnerTexts(), names.toSorted());

  await runStudy(page, 'paper', 0);
  const report = page.frameLocator('.report');
  const text = (await report.locator('body').textContent()) ?? '';
  for (const name of names) assert.ok(text.includes(name), `the report lacks ${name}`);
  assert.equal(await report.locator('img[src="x"]').count(), 0);

  await button(page, 'Use it in Replay').click();
  await page.getByRole('slider').press('End');
  assert.deepEqual((await shownRanking(page)).sort(), names.toSorted());
  assert.ok(!requests.some((url) => url.endsWith('/x')));
  assert.deepEqual(errors, []);
});

test('answers last through further readings and a study', async (t) => {
  const names = ['A', 'B'].map((last) => `participant-of-the-spring-study-in-room-four-${last}`);
  const rows = names.flatMap((name, person) =>
    beginning(simulated(person, 'short').events, 40).flatMap((event) =>
      event.kind === 'move' ? `${name},${event.time + person * 1e5},${event.x},${event.y}\n` : [],
    ),
  );
  const { page, errors } = await site.visit(t, '#lab', { viewport: { width: 360, height: 740 } });
  await drop(page, 'study.csv', `who,time,x,y\n${rows.join('')}`);
  const person = page.getByLabel('Role of who');
  await person.selectOption('user');
  await page.getByText('More options').click();
  await panel(page, 'inspection').getByText('2', { exact: true }).first().waitFor();

  await button(page, 'Train and evaluate').click();
  await page.getByRole('combobox', { name: 'Unit of time' }).selectOption('ms');
  assert.equal((await runStudy(page, 'paper', 1)).users, 2);
  assert.equal(await person.inputValue(), 'user');
  assert.equal(await page.getByRole('combobox', { name: 'Unit of time' }).inputValue(), 'ms');

  const report = (await saved(page, 'Download the report')).text;
  await button(page, 'Download the model').waitFor();
  await page.locator('input[name="protocol"][value="balabit"]').check();
  await button(page, 'Train and evaluate').click();
  await page.getByText('The study could not be run.').waitFor();
  assert.ok((await saved(page, 'Download the report')).text === report, 'the last report stays');

  await button(page, 'Use it in Replay').click();
  await page.getByRole('slider').press('End');
  assert.deepEqual((await shownRanking(page)).sort(), names);
  const cut = (name: Element) => name.scrollWidth > name.clientWidth;
  for (const name of await page.locator('.ranking .name').all())
    assert.ok(!(await name.evaluate(cut)));
  assert.deepEqual(errors, []);
});

test('long integers in Parquet keep every digit, as ids and as nanoseconds', async (t) => {
  const { page } = await site.visit(t, '#lab');
  await drop(page, 'ids.parquet', readFileSync(join(import.meta.dirname, 'long-integers.parquet')));
  assert.match(await panel(page, 'inspection').innerText(), /People\s+2\s.*a second\s+50\s/s);
});

test('durations in Parquet have their own unit, as on the command line', async (t) => {
  const { page } = await site.visit(t, '#lab');
  const file = join(import.meta.dirname, '../../inputs/duration-uuid.parquet');
  await drop(page, 'durations.parquet', readFileSync(file));
  assert.match(await panel(page, 'readings').innerText(), /Times: dates/);
});

test('the Lab says how it read a table, here one with lists in Parquet', async (t) => {
  const { page } = await site.visit(t, '#lab');
  const lists = join(import.meta.dirname, '../../inputs/lists.parquet');
  await drop(page, 'lists.parquet', readFileSync(lists));
  assert.match(
    await panel(page, 'readings').innerText(),
    /24 moves, 0 presses.*“subject” as person, “timestamps” as time.*Times: milliseconds/s,
  );
});

test('a damaged Parquet file, and data too thin to study, each get a message', async (t) => {
  const { page } = await site.visit(t, '#lab');
  await drop(page, 'broken.parquet', 'PAR1 and then nothing of the kind');
  assert.match(
    await page.getByRole('alert').innerText(),
    /broken\.parquet: is not a valid Parquet file: the index at its end is missing/,
  );
  const parquet = readFileSync(join(import.meta.dirname, 'long-integers.parquet'));
  await drop(page, 'holed.parquet', parquet.fill(255, 4, 60));
  await page.getByText(/holed\.parquet: .* the values of column \w+ are damaged/).waitFor();

  await button(page, 'Use other data').click();
  await drop(page, 'one.csv', readFileSync(simulated(0, 'short').file));
  await button(page, 'Train and evaluate').click();
  assert.match(await page.getByRole('alert').innerText(), /needs at least two named people/);
});
