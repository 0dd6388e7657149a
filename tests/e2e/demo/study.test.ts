import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type TestContext, test } from 'node:test';
import { parse } from 'csv-parse/sync';
import type { CursorEvent } from 'cursorprint';
import { strFromU8, unzipSync } from 'fflate';
import type { Page } from 'playwright-core';
import { archiveOf } from '../../../www/demo/study/archive.ts';
import { fragmentOf, studyOf } from '../../../www/demo/study/link.ts';
import { having } from '../package/in-node.ts';
import { beginning, cli, needsData, simulated, temporaryFolder } from '../support/data.ts';
import { pageListeners, seriousFindings, storedNames } from '../support/inspect.ts';
import { replay } from '../support/replay.ts';
import { useSite } from '../support/site.ts';
import {
  asksBeforeReload,
  button,
  drop,
  panel,
  putInDatabase,
  replayInRound,
  runStudy,
  saved,
  startRound,
} from './page.ts';
import { recorded } from './people.ts';

const site = useSite();

const LINK = 'study/#name=Three+sites&seconds=30&consent=For+a+test.&tasks=game,reading,form';

async function agree(page: Page, code: string): Promise<void> {
  await page.getByLabel('I agree').check();
  await page.getByLabel('Your participant code').fill(code);
  await button(page, 'Begin').click();
}

async function savedFiles(page: Page, label: string): Promise<Record<string, string>> {
  const files = unzipSync(readFileSync((await saved(page, label)).file));
  return Object.fromEntries(Object.entries(files).map(([path, bytes]) => [path, strFromU8(bytes)]));
}

/** One recording stands for all three tasks: a stretch for each, which leaves no button down. */
function tasksOf(person: number) {
  const rest = recorded(person, '3min');
  return (['game', 'reading', 'form'] as const).map((task) => {
    const least = beginning(rest, 34).length;
    const end = rest.findIndex(({ kind }, index) => index >= least && kind === 'release');
    return { task, events: rest.splice(0, end + 1) };
  });
}

/** Goes through the whole study as one person, and gives the zip that it saved in `folder`. */
async function takePart(t: TestContext, person: number, folder: string): Promise<string> {
  const { page, errors, requests } = await site.visit(t, LINK);
  await agree(page, `P${person}`);
  for (const { task, events } of tasksOf(person)) {
    await startRound(page, 'Start');
    await replayInRound(page, events);
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await page.locator(`[data-task=${task}]`).getByText('Done').waitFor();
  }
  // By keyboard: the recording's drags, meant for another page, may have picked up some text.
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(page, 'Save your recordings').press('Enter'),
  ]);
  const zip = join(folder, download.suggestedFilename());
  await download.saveAs(zip);
  assert.deepEqual([errors, requests.filter((url) => !url.startsWith(site.url()))], [[], []]);
  await page.close();
  return zip;
}

test(
  'three people’s zips, dropped on the Lab together, give the task matrix',
  needsData(),
  async (t) => {
    const folder = temporaryFolder();
    const zips = [await takePart(t, 73, folder)];
    // One person shows the way through the page. The others' files come from the same code in Node.
    for (const person of [74, 75]) {
      const pieces = tasksOf(person).map((piece, go) => ({ ...piece, go, seconds: 30 }));
      const zip = join(folder, `P${person}.zip`);
      const recorder = await having([], { record: true });
      writeFileSync(zip, archiveOf({ code: `P${person}`, pieces }, recorder));
      zips.push(zip);
    }

    const { page, errors } = await site.visit(t, '#lab');
    await page.getByLabel('Choose files').setInputFiles(zips);
    assert.match(await panel(page, 'inspection').innerText(), /People\s+3\s+Sessions\s+9/);
    const { by } = await runStudy(page, 'cross-session', 0);
    assert.deepEqual(by, JSON.parse(cli('eval', folder, '--by', 'task', '--json')).by);
    assert.deepEqual([by.values, by.cells.length], [['form', 'game', 'reading'], 6]);
    const report = page.frameLocator('.report');
    await report.getByText('From one task to another').first().waitFor();
    assert.equal(await report.locator('h1').innerText(), 'P73.zip and 2 more');
    assert.deepEqual(errors, []);
  },
);

test('nothing happens before consent, a reload loses nothing after it, and erasure is whole', async (t) => {
  const { page, errors } = await site.visit(t, LINK);
  await page.getByLabel('Your participant code').fill('../x');
  await page.getByLabel('I agree').check();
  await button(page, 'Begin').click();
  assert.equal(await page.locator('[name=code]:invalid').count(), 1);
  assert.deepEqual(await storedNames(page), []);
  assert.deepEqual(await seriousFindings(page), []);
  await agree(page, ' A-1 ');
  await button(page, 'Start').waitFor();
  assert.ok(!(await pageListeners(page)).includes('pointermove'));

  const { events } = simulated(0, 'short');
  const first = beginning(events, 3);
  const second = beginning(events.slice(first.length), 3);
  await startRound(page, 'Start');
  await replay(page, first);
  await page.reload();
  await startRound(page, 'Go on');
  await replay(page, second);
  await page.goBack();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  assert.deepEqual(await seriousFindings(page), []);

  const files = await savedFiles(page, 'Save what there is so far');
  assert.deepEqual(Object.keys(files), ['A-1/game.csv']);
  const [header, ...rows] = (files['A-1/game.csv'] ?? '').trim().split('\n');
  assert.equal(header, 'client timestamp,button,state,x,y,width,task');
  const cells = rows.map((row) => row.split(','));
  const place = (event: CursorEvent) => 'x' in event && `${event.x} ${event.y} game`;
  assert.deepEqual(
    cells.filter(([, , , x]) => x).map(([, , , x, y, , task]) => `${x} ${y} ${task}`),
    [...first, ...second].map(place),
  );
  const times = cells.map(([time]) => Number(time));
  assert.deepEqual(
    times,
    times.toSorted((a, b) => a - b),
  );

  const demo = await page.context().newPage();
  await demo.goto(site.url());
  await startRound(page, 'Go on');
  await replay(page, first);
  await page.keyboard.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await button(demo, 'Erase everything').click();
  assert.match(
    await demo.getByRole('alertdialog').innerText(),
    /1 participant, which have not been/,
  );
  await button(demo, 'Erase for good').click();
  await demo.getByText('Erased.').waitFor();
  await page.getByLabel('I agree').waitFor();
  assert.deepEqual(await storedNames(page), []);
  assert.deepEqual(errors, []);
});

test('the next participant sees nothing of the last, whose recordings wait under their code', async (t) => {
  const { page, errors } = await site.visit(t, LINK);
  // As the first release kept it: in the one database of the link.
  const piece = {
    task: 'game',
    go: 1,
    events: beginning(simulated(0, 'short').events, 3),
    seconds: 3,
  };
  await putInDatabase(page, `cursorprint-study#${fragmentOf(studyOf(LINK.split('#')[1] ?? ''))}`, {
    participant: [['OLD-1', 'code']],
    pieces: [[piece]],
  });
  const showsNobody = async () => {
    await page.getByLabel('I agree').waitFor();
    assert.doesNotMatch(await page.content(), /OLD-1/);
  };
  await page.reload();
  await showsNobody();
  await agree(page, 'old-1');
  for (const leaving of ['Erase my recordings', 'Hand over to the next person']) {
    await page.keyboard.press('Escape');
    await button(page, leaving).click();
    assert.match(await page.getByRole('alertdialog').innerText(), /“A game” has not been saved/);
  }
  assert.deepEqual(await seriousFindings(page), []);
  await button(page, 'Hand over').click();
  await showsNobody();
  await page.reload();
  await showsNobody();

  await agree(page, 'NEW-2');
  assert.ok(await button(page, 'Save what there is so far').isDisabled());
  await button(page, 'Hand over to the next person').click();
  await agree(page, 'OLD1');
  const files = await savedFiles(page, 'Save what there is so far');
  assert.deepEqual([Object.keys(files), errors], [['OLD-1/game.csv'], []]);
});

test('two zips with one code are named, and can be kept as two people', async (t) => {
  const zipOf = async (person: number) => {
    const piece = {
      task: 'game',
      go: 1,
      events: simulated(person, 'short').events,
      seconds: 60,
    } as const;
    return Buffer.from(
      archiveOf({ code: 'P1', pieces: [piece] }, await having([], { record: true })),
    );
  };
  const { page, errors } = await site.visit(t, '#lab');
  await drop(page, 'P1.zip', await zipOf(0));
  await panel(page, 'inspection').waitFor();
  await drop(page, 'P1.zip', await zipOf(1));
  assert.match(await page.getByRole('alert').innerText(), /participant code P1.*P1 \(2\)\.zip/);
  assert.deepEqual(await seriousFindings(page), []);
  await button(page, 'Keep both, as two people').click();
  assert.match(await panel(page, 'inspection').innerText(), /People\s+2\s+Sessions\s+2/);
  assert.deepEqual(errors, []);
});

test('a researcher’s words reach the participant as text, and a broken link says why', async (t) => {
  const consent = '<img src=x onerror=alert(1)> 50% & more\nZoë #2';
  const { page } = await site.visit(t, 'study/', { viewport: { width: 360, height: 740 } });
  await page.getByLabel('Name of the study').fill('<b>Ours</b>');
  await page.getByLabel('Consent text').fill(consent);
  await page.getByLabel('A game').uncheck();
  assert.deepEqual(await seriousFindings(page), []);
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await button(page, 'Copy the link').click();
  await page.getByText('Copied.').waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());

  await page.getByLabel('People').fill('25');
  const codes = await page.locator('.codes li').allInnerTexts();
  await page.goto(site.url('#lab'));
  await page.goBack();
  const [, ...rows] = parse((await saved(page, 'Download the codes with the link')).text);
  assert.deepEqual([rows, new Set(codes).size], [codes.map((code) => [code, link]), 25]);

  await page.goto(link);
  assert.equal(await page.locator('.consent').innerText(), consent);
  assert.equal(await page.locator('h1').innerText(), '<b>Ours</b>');
  await agree(page, `${codes[0]}`.replace('-', '').toLowerCase());
  await page.getByText(`Your code is ${codes[0]}.`).waitFor();
  assert.deepEqual(await page.locator('.checklist strong').allInnerTexts(), [
    'A page to read',
    'A form to fill in',
  ]);
  assert.equal(await page.evaluate('document.documentElement.scrollWidth'), 360);
  await button(page, 'Erase my recordings').click();
  await button(page, 'Erase for good').click();
  await page.getByText('Erased.').waitFor();
  assert.deepEqual(await storedNames(page), []);

  for (const [broken, cause] of [
    [link.slice(0, link.indexOf('more')), /no tasks/],
    [link.slice(0, link.lastIndexOf('%2C')), /1 of its 2 tasks/],
    [link.replace('form', 'quiz'), /quiz is none of the tasks/],
    [link.replace('seconds=60', 'seconds=1'), /seconds must be from 30 to 600/],
  ] as const) {
    await page.goto(broken);
    await page.getByRole('alert').filter({ hasText: cause }).waitFor();
  }
});

test('a second tab with the same code knows of the first one’s unsaved movement', async (t) => {
  const { page } = await site.visit(t, LINK);
  await agree(page, 'P1');
  await button(page, 'Start').waitFor();
  const other = await page.context().newPage();
  await other.goto(site.url(LINK));
  await agree(other, 'P1');
  await startRound(other, 'Start');
  await replay(other, beginning(simulated(0, 'short').events, 1));
  await other.keyboard.press('Escape');
  await other.getByRole('dialog').waitFor({ state: 'detached' });
  await button(page, 'Erase my recordings').click();
  assert.match(await page.getByRole('alertdialog').innerText(), /“A game” has not been saved/);
});

test('where storage never answers, the study goes on and says that a reload would lose it', async (t) => {
  const { page } = await site.visit(t, LINK);
  await page.evaluate('indexedDB.databases = () => new Promise(() => {}); 0');
  await agree(page, 'p1');
  assert.match(await page.getByRole('alert').innerText(), /not keeping your progress/);
  await startRound(page, 'Start');
  await replay(page, beginning(simulated(0, 'short').events, 1));
  await page.keyboard.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  assert.ok(await asksBeforeReload(page));
  assert.deepEqual(Object.keys(await savedFiles(page, 'Save what there is so far')), [
    'p1/game.csv',
  ]);
});
