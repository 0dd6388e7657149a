import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { test } from 'node:test';
import { parse } from 'csv-parse/sync';
import { strFromU8, unzipSync } from 'fflate';
import { archiveOf } from '../../../www/demo/study/archive.ts';
import { fragmentOf, studyOf } from '../../../www/demo/study/link.ts';
import { having } from '../package/in-node.ts';
import { beginning, cli, simulated, stretches, temporaryFile } from '../support/data.ts';
import { assertAccessible, makeDatabase, pageListeners, storedNames } from '../support/inspect.ts';
import { type Demo, useDemo } from './page.ts';

const visit = useDemo();
const FRAGMENT = 'name=Three+sites&seconds=30&consent=For+a+test.&tasks=game,reading,form';
const LINK = `study/#${FRAGMENT}`;
const moves = simulated(0, 'short').events.filter(({ kind }) => kind === 'move');

async function agree({ page }: Demo, code: string): Promise<void> {
  await page.getByLabel('I agree').check();
  await page.getByLabel('Your participant code').fill(code);
  await page.keyboard.press('Enter');
}

async function savedSoFar(demo: Demo): Promise<Record<string, string>> {
  const files = unzipSync(readFileSync((await demo.saved('Save what there is so far')).file));
  return Object.fromEntries(Object.entries(files).map(([path, bytes]) => [path, strFromU8(bytes)]));
}

/** A stretch of a simulated person's recording for each task, which is all but enough. */
function piecesOf(person: number) {
  const parts = stretches(simulated(person, 'long').events, 40);
  const { tasks } = studyOf(FRAGMENT);
  return tasks.map((task, go) => ({ task, go, events: parts[go] ?? [], seconds: 29 }));
}

test('what the first release kept waits under its code, is finished, and gives the Lab’s matrix', async (t) => {
  const { demo, page, home, requests } = await visit(t, LINK);
  const fill = `database.createObjectStore('participant').put('OLD-1', 'code');
    const pieces = database.createObjectStore('pieces', { autoIncrement: true });
    for (const piece of ${JSON.stringify(piecesOf(0))}) pieces.add(piece);`;
  await makeDatabase(page, `cursorprint-study#${fragmentOf(studyOf(FRAGMENT))}`, fill);
  await agree(demo, 'old-1');
  for (const leaving of ['Erase my recordings', 'Hand over to the next person']) {
    await page.keyboard.press('Escape');
    await demo.press(leaving);
    await demo.asks(/“A game”.* has not been saved/);
  }
  await assertAccessible(page);
  await demo.press('Hand over');
  await page.reload();
  await agree(demo, 'NEW-2');
  assert.ok(await demo.button('Save what there is so far').isDisabled());
  assert.doesNotMatch(await page.content(), /OLD-1/);
  await demo.press('Hand over to the next person');

  await agree(demo, 'OLD1');
  for (const { task } of piecesOf(0)) {
    await demo.start('Go on', beginning(moves, 4));
    await demo.roundEnds();
    await demo.says(page.locator(`[data-task=${task}]`), 'Done');
  }
  const { file } = await demo.saved('Save your recordings');
  const recorder = await having([], { record: true });
  const zipOf = (code: string, person: number) =>
    archiveOf({ code, pieces: piecesOf(person) }, recorder);
  const others = [1, 2].map((it) =>
    temporaryFile(`P${it}.zip`, zipOf(`P${it}`, it), dirname(file)),
  );

  await page.goto(`${home}#lab`);
  await page.getByLabel('Choose files').setInputFiles([file, ...others]);
  await demo.says('inspection', 'People3Sessions9');
  const { by } = await demo.study('cross-session', 0);
  assert.deepEqual(by, JSON.parse(cli('eval', dirname(file), '--by', 'task', '--json')).by);
  assert.deepEqual([by.values, by.cells.length], [['form', 'game', 'reading'], 6]);
  await demo.says(page.frameLocator('.report').locator('h1'), 'OLD-1.zip and 2 more');

  await demo.drop('P1.zip', zipOf('P1', 3));
  await demo.alerts(/participant code P1.*P1 \(2\)\.zip/);
  await demo.press('Keep both, as two people');
  await demo.says('inspection', 'People4Sessions12');
  assert.ok(requests.every((url) => url.startsWith(home)));
});

test('nothing happens before consent, a reload loses nothing after it, and erasure is whole', async (t) => {
  const { demo, page, home } = await visit(t, LINK);
  await agree(demo, '../x');
  assert.equal(await page.locator('[name=code]:invalid').count(), 1);
  assert.deepEqual(await storedNames(page), []);
  await assertAccessible(page);
  await agree(demo, ' A-1 ');
  await demo.button('Start').waitFor();
  assert.ok(!(await pageListeners(page)).includes('pointermove'));

  await demo.start('Start', moves.slice(0, 100));
  await page.reload();
  await demo.start('Go on', moves.slice(100, 200));
  await page.goBack();
  await demo.roundEnds();
  await assertAccessible(page);
  const [header, ...rows] = parse((await savedSoFar(demo))['A-1/game.csv'] ?? '');
  assert.equal(`${header}`, 'client timestamp,button,state,x,y,width,task');
  assert.deepEqual(
    rows.filter(([, , , x]) => x).map(([, , , x, y, , task]) => `${x} ${y} ${task}`),
    moves.slice(0, 200).map((event) => 'x' in event && `${event.x} ${event.y} game`),
  );
  assert.ok(rows.every(([time], at) => Number(time) >= Number(rows[at - 1]?.[0] ?? 0)));

  // A second tab with the same code adds movement, of which the first must know.
  const other = await demo.newTab();
  await agree(other, 'a1');
  await other.play('Go on', moves.slice(0, 50));
  await demo.press('Erase my recordings');
  await demo.asks('“A game” has not been saved');
  await other.page.goto(home);
  await other.press('Erase everything');
  await other.asks('1 participant, which have not been');
  await other.press('Erase for good');
  await other.shows('Erased.');
  await page.getByLabel('I agree').waitFor();
  assert.deepEqual(await storedNames(page), []);
});

test('a researcher’s words reach the participant as text, and a broken link says why', async (t) => {
  const consent = '<img src=x onerror=alert(1)> 50% & more\nZoë #2';
  const permissions = ['clipboard-read', 'clipboard-write'];
  const viewport = { width: 360, height: 740 };
  const { demo, page } = await visit(t, 'study/', { viewport, permissions });
  await page.getByLabel('Name of the study').fill('<b>Ours</b>');
  await page.getByLabel('Consent text').fill(consent);
  await page.getByLabel('A game').uncheck();
  await assertAccessible(page);
  await demo.press('Copy the link');
  await demo.shows('Copied.');
  const link = await page.evaluate(() => navigator.clipboard.readText());

  await page.getByLabel('People').fill('25');
  const codes = await page.locator('.codes li').allInnerTexts();
  await page.reload();
  const [, ...rows] = parse((await demo.saved('Download the codes with the link')).text);
  assert.deepEqual([rows, new Set(codes).size], [codes.map((code) => [code, link]), 25]);

  await page.goto(link);
  assert.equal(await page.locator('.consent').innerText(), consent);
  assert.equal(await page.locator('h1').innerText(), '<b>Ours</b>');
  await agree(demo, `${codes[0]}`.replace('-', '').toLowerCase());
  await demo.shows(`Your code is ${codes[0]}.`);
  await demo.says(page.locator('.checklist'), /^A page to read.*A form to fill in/);
  await assertAccessible(page);
  await demo.press('Erase my recordings', 'Erase for good');
  await demo.shows('Erased.');
  assert.deepEqual(await storedNames(page), []);
  await page.goto(link.slice(0, link.lastIndexOf('%2C')));
  await demo.alerts(/1 of its 2 tasks/);
});

test('where storage never answers, the study goes on and says that a reload would lose it', async (t) => {
  const { demo, page } = await visit(t, LINK);
  await page.evaluate('indexedDB.databases = () => new Promise(() => {}); 0');
  await agree(demo, 'p1');
  await demo.alerts(/not keeping your progress/);
  await demo.play('Start', moves.slice(0, 50));
  assert.ok(await demo.asksBeforeReload());
  assert.deepEqual(Object.keys(await savedSoFar(demo)), ['p1/game.csv']);
});
