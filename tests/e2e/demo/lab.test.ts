import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../../../scripts/paths.ts';
import * as data from '../support/data.ts';
import { assertAccessible } from '../support/inspect.ts';
import { type Demo, useDemo } from './page.ts';

const { cli, dataPath, needsData, simulated, temporaryFile, temporaryFolder } = data;
const visit = useDemo();

const PARQUET = 'paper-schema/mouse.parquet';
const input = (name: string) => readFileSync(join(ROOT, 'tests/inputs', name));

/** Gives the Lab a folder of the first few simulated people, with two sessions each. */
async function chooseFolder(demo: Demo, people: number): Promise<string> {
  const folder = join(temporaryFolder(), 'cohort');
  for (let person = 0; person < people; person++) {
    for (const length of ['long', 'short'] as const) {
      const { user, file } = simulated(person, length);
      cpSync(file, join(folder, user, `${length}.csv`));
    }
  }
  await demo.page.getByLabel('Choose a folder').setInputFiles(folder);
  await demo.says('inspection', `People${people}Sessions${2 * people}`);
  return folder;
}

/** Runs the study on the page and on the command line, which must give the same two outputs. */
async function assertSameStudy(demo: Demo, data: string, protocol: string, seed: number) {
  const file = join(temporaryFolder(), 'report.html');
  const set = protocol === 'paper' ? 'paper' : 'full';
  const choices = [
    ...`--protocol ${protocol} --set ${set} --seed ${seed} --json --report`.split(' '),
    file,
  ];
  assert.deepEqual(await demo.study(protocol, seed), JSON.parse(cli('eval', data, ...choices)));
  // The page knows the data's name, and not its path.
  const pathless = (report: string) => report.replace(/cursorprint eval .* --protocol/, '');
  const { text } = await demo.saved('Download the report');
  assert.ok(pathless(text) === pathless(readFileSync(file, 'utf8')), 'the reports differ');
  return text;
}

test('a Parquet file gives the command line’s study', needsData(PARQUET), async (t) => {
  const { demo, page } = await visit(t, '#lab');
  await page.getByLabel('Choose files').setInputFiles(dataPath(PARQUET));
  await assertSameStudy(demo, dataPath(PARQUET), 'paper', 7);
});

test('a folder gives the command line’s figures and model, which Replay can use at once', async (t) => {
  const { demo, page } = await visit(t, '#lab');
  const folder = await chooseFolder(demo, 4);
  const claims = JSON.parse(cli('eval', folder, '--protocol', 'claims', '--json'));
  assert.deepEqual(await demo.study('claims', 0), claims);
  const report = await page.context().newPage();
  await report.setContent(await assertSameStudy(demo, folder, 'cross-session', 3));
  await assertAccessible(report);
  await report.close();

  const model = join(temporaryFolder(), 'model.cpm');
  cli('train', folder, '--seed', '3', '-o', model);
  assert.ok(
    readFileSync((await demo.saved('Download the model')).file).equals(readFileSync(model)),
  );
  await assertAccessible(page);
  await demo.press('Use it in Replay');
  await demo.shows('which knows 4 people');
  await demo.seekEnd();
  assert.equal((await demo.ranking())[0], simulated(0, 'long').user);
  assert.equal(await demo.asksBeforeReload(), false);
});

test('Cancel and added files end a study, and a finished one outlasts whatever follows', async (t) => {
  const { demo, page } = await visit(t, '#lab');
  await chooseFolder(demo, 11);
  const [worker] = page.workers();
  assert.ok(worker);
  await Promise.all([worker.waitForEvent('close'), demo.press('Train and evaluate', 'Cancel')]);
  assert.equal(await page.getByTitle('The report').count(), 0);

  await page.locator('[name=protocol][value=unseen]').check();
  await demo.press('Train and evaluate');
  await demo.dropZip('P12.zip', { 'P12/game.csv': simulated(11, 'short').file });
  await demo.alerts(/stopped, because its data changed/);
  for (const name of ['Live', 'Lab']) await demo.follow(name);
  assert.equal(await page.locator('[name=protocol]:checked').inputValue(), 'unseen');
  const figures = await demo.study('paper', 0);
  assert.equal(figures.users, 12);

  await demo.button('Download the model').waitFor();
  assert.ok(await demo.asksBeforeReload());
  await page.locator('[name=protocol][value=balabit]').check();
  await demo.press('Train and evaluate');
  await demo.alerts(/The study could not be run/);
  await demo.drop('broken.zip', 'not a zip');
  await demo.press('Leave out cohort/broken.zip');
  await demo.says('inspection', 'People12');
  await demo.press('Use other data');
  await demo.says(page.locator('#results'), /Download the model.*The data has changed since/);
  assert.deepEqual(JSON.parse((await demo.saved('Download its numbers as JSON')).text), figures);
  await demo.press('Erase everything');
  await demo.asks(/report, which has not been.*model/);
  await demo.press('Erase for good');
  await page.locator('#results').waitFor({ state: 'detached' });
});

test('a table with none of our names is mapped on one screen, and its people stay text', async (t) => {
  const names = [
    '<img src=x onerror=alert(1)>',
    '=1+1',
    'participant-of-the-spring-study-room-four',
  ];
  const rows = names.flatMap((name, person) =>
    (['long', 'short'] as const).flatMap((length, day) => {
      const lines = readFileSync(simulated(person, length).file, 'utf8')
        .trim()
        .split('\n')
        .slice(1);
      const start = 1.7e12 + (24 * day + person) * 3_600_000;
      return lines.map(
        (it) => `${it.replace(/^\d+/, (ms) => `${start + Number(ms)}`)},${name},v${day}`,
      );
    }),
  );
  const { demo, page } = await visit(t, '#lab', { viewport: { width: 360, height: 740 } });
  await demo.drop('study.csv', ['when,side,what,across,down,who,visit', ...rows].join('\n'));
  await demo.alerts(/3 questions.*known as time.*Choose the roles.*side.*what/);
  const firstRow = page.getByRole('region', { name: 'The first rows' }).locator('tbody tr').first();
  assert.deepEqual(await firstRow.locator('td').allInnerTexts(), rows[0]?.split(','));
  await assertAccessible(page);

  await demo.giveRoles({ when: 'Time', across: 'X', down: 'Y' });
  await demo.alerts(/4 questions.*side.*what.*who.*visit/);
  await demo.says('result', /People0Sessions1.*Clicks0/);
  await demo.giveRoles({ side: 'Button', what: 'Kind of event', who: 'Person' });
  await demo.says('result', 'People3Sessions3');
  await assertAccessible(page);
  await demo.press('It names the session');
  await page.getByText('More options').click();
  await page.getByRole('combobox', { name: 'Unit of time' }).selectOption('ms');
  await page.getByText('All sessions (6)').click();
  for (const name of names)
    await demo.says(page.getByRole('region', { name: 'All sessions' }), name);

  const clean = temporaryFile(
    'study.csv',
    ['time,button,state,x,y,user,session', ...rows].join('\n'),
  );
  const figures = JSON.parse(cli('eval', clean, '--seed', '1', '--json'));
  assert.deepEqual(await demo.study('cross-session', 1), figures);
  assert.equal(await page.getByRole('combobox', { name: 'Unit of time' }).inputValue(), 'ms');
  await demo.press('Use it in Replay');
  await demo.seekEnd();
  assert.deepEqual((await demo.ranking()).sort(), names);
  for (const name of await page.locator('.ranking .name').all())
    assert.ok(await name.evaluate((it) => it.scrollWidth <= it.clientWidth && !it.children.length));
});

test('the codes of a column are given meanings, which go along to Replay', async (t) => {
  const row = (_: unknown, at: number) => `ada,${at * 16},${at * 3},${at},${'777789'[at % 6]}\n`;
  const { demo, page } = await visit(t, '#lab');
  await demo.drop('codes.csv', `user,time_ms,x,y,c\n${Array.from({ length: 60 }, row).join('')}`);
  await demo.press('It says what happened');
  for (const [code, meaning] of Object.entries({ 7: 'move', 8: 'press', 9: 'release' }))
    await page.getByLabel(`Meaning of ${code} in c`).selectOption(meaning);
  await demo.says('result', /Clicks10$/);
  await demo.press('Watch it in Replay');
  await demo.seekEnd();
  assert.equal((await page.locator('.presses:visible').getAttribute('d'))?.match(/M/g)?.length, 10);
});

test('Parquet’s types are read as on the command line, and damage gets a message', async (t) => {
  const { demo, page } = await visit(t, '#lab');
  const integers = () => readFileSync(join(import.meta.dirname, 'long-integers.parquet'));
  for (const [file, text] of [
    [integers(), /People2.*a second50/],
    [input('duration-uuid.parquet'), /Times: dates/],
    [Buffer.from('PAR1 and then nothing'), /not a valid Parquet file/],
    [integers().fill(255, 4, 60), /not a valid Parquet file/],
    [input('lists.parquet'), /24 moves, 0 presses.*“subject” as person.*Times: milliseconds/],
  ] as const) {
    if (await demo.panel('reading').count()) await demo.press('Use other data');
    await demo.drop('df.parquet.gzip', file);
    await demo.says(page.locator('main'), text);
  }
  await demo.giveRoles({ subject: 'Not read' });
  await demo.says('result', 'People0');
});

test('zips of people join and can be removed, and a table needs no header', async (t) => {
  const { demo } = await visit(t, '#lab');
  for (const [person, month] of ['may', 'june'].entries()) {
    const { file } = simulated(person, 'short');
    await demo.dropZip(`${month}.zip`, { [`${month}/p${person}/a.csv`]: file });
    await demo.says('result', `People${person + 1}`);
  }
  await demo.press('Remove may.zip');
  await demo.says('result', 'People1');
  await demo.press('Remove june.zip');
  await demo.shows('Drop files, a folder or a zip');
  await demo.drop('bare.csv', input('no-header.csv'));
  await demo.giveRoles({ 'column 1': 'Time', 'column 2': 'X', 'column 3': 'Y' });
  await demo.says('result', 'Moves40');
});
