import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { zipSync } from 'fflate';
import type { Page } from 'playwright-core';
import { cli, simulated, temporaryFolder } from '../support/data.ts';
import { seriousFindings } from '../support/inspect.ts';
import { useSite } from '../support/site.ts';
import { button, drop, giveRoles, panel, runStudy } from './page.ts';

const site = useSite();

const DAY_MS = 86_400_000;

const counts = (page: Page, text: RegExp) =>
  panel(page, 'result').filter({ hasText: text }).waitFor();

/** Three people's two visits a day apart, in which every second click is a right one. */
function visits(): string {
  const rows = [0, 1, 2].flatMap((person) =>
    (['long', 'short'] as const).flatMap((length, visit) => {
      let clicks = 0;
      return simulated(person, length).events.flatMap((event) => {
        if (!('x' in event)) return [];
        if (event.kind === 'press') clicks += 1;
        const side = event.kind === 'move' ? 'NoButton' : ['Left', 'Right'][clicks % 2];
        const what = { move: 'Move', press: 'Pressed', release: 'Released' }[event.kind];
        const time = 1.7e12 + visit * DAY_MS + (person * DAY_MS) / 24 + event.time;
        return `${time},${side},${what},${event.x},${event.y},p${person},v${visit}\n`;
      });
    }),
  );
  return rows.join('');
}

test('a table with none of our names is mapped on one screen, and gives the clean file’s figures', async (t) => {
  const [rows, clean] = [visits(), join(temporaryFolder(), 'study.csv')];
  writeFileSync(clean, `time,button,state,x,y,user,session\n${rows}`);
  const { page, errors } = await site.visit(t, '#lab');
  await drop(page, 'study.csv', `when,side,what,across,down,who,visit\n${rows}`);
  const alert = page.getByRole('alert');
  assert.match(await alert.innerText(), /3 questions.*known as time.*side.*what/s);
  const firstRow = page.getByRole('region', { name: 'The first rows' }).locator('tbody tr').first();
  assert.deepEqual(await firstRow.locator('td').allInnerTexts(), rows.split('\n')[0]?.split(','));
  assert.deepEqual(await seriousFindings(page), []);

  await giveRoles(page, { when: 'Time', across: 'X', down: 'Y' });
  await alert.filter({ hasText: /4 questions.*side.*what.*who.*visit/s }).waitFor();
  await counts(page, /People0Sessions1.*Clicks0/);
  await giveRoles(page, { side: 'Button', what: 'Kind of event', who: 'Person' });
  await counts(page, /People3Sessions3/);
  assert.equal(await page.getByLabel('Meaning of Pressed in what').inputValue(), 'press');
  assert.deepEqual(await seriousFindings(page), []);
  await button(page, 'It names the session').click();
  await counts(page, /People3Sessions6/);

  const figures = JSON.parse(cli('eval', clean, '--seed', '1', '--json'));
  assert.deepEqual(await runStudy(page, 'cross-session', 1), figures);
  assert.deepEqual(errors, []);
});

test('the codes of a column are given meanings, which go along to Replay', async (t) => {
  const row = (at: number) => `ada,${at * 16},${at * 3},${at * 2},${[7, 7, 7, 7, 8, 9][at % 6]}\n`;
  const rows = Array.from({ length: 60 }, (_, at) => row(at));
  const { page } = await site.visit(t, '#lab');
  await drop(page, 'codes.csv', `user,time_ms,x,y,c\n${rows.join('')}`);
  await button(page, 'It says what happened').click();
  for (const [code, meaning] of Object.entries({ 7: 'move', 8: 'press', 9: 'release' }))
    await page.getByLabel(`Meaning of ${code} in c`).selectOption(meaning);
  await counts(page, /Clicks10$/);
  await button(page, 'Watch it in Replay').click();
  await page.getByRole('slider').press('End');
  const presses = await page.locator('.presses:visible').getAttribute('d');
  assert.equal(presses?.match(/M/g)?.length, 10);
});

test('a table without a header is read by giving its columns roles', async (t) => {
  const { page } = await site.visit(t, '#lab');
  await drop(
    page,
    'bare.csv',
    readFileSync(join(import.meta.dirname, '../../inputs/no-header.csv')),
  );
  await giveRoles(page, { 'column 1': 'Time', 'column 2': 'X', 'column 3': 'Y' });
  await counts(page, /Moves40/);
});

test('a Parquet file shows its rows, and a column can be left unread', async (t) => {
  const { page } = await site.visit(t, '#lab');
  const file = readFileSync(join(import.meta.dirname, '../../inputs/lists.parquet'));
  await drop(page, 'df.parquet.gzip', file);
  assert.equal(await page.getByLabel('Role of subject').inputValue(), 'user');
  await giveRoles(page, { subject: 'Not read' });
  await counts(page, /People0/);
});

test('a second zip of people joins the first, and a file can be removed', async (t) => {
  const { page } = await site.visit(t, '#lab');
  for (const [person, month] of ['may', 'june'].entries()) {
    const files = { [`${month}/p${person}/a.csv`]: readFileSync(simulated(person, 'short').file) };
    await drop(page, `${month}.zip`, Buffer.from(zipSync(files)));
    await counts(page, new RegExp(`People${person + 1}`));
  }
  await button(page, 'Remove may.zip').click();
  await counts(page, /People1/);
  await button(page, 'Remove june.zip').click();
  await page.getByText('Drop files, a folder or a zip').waitFor();
});
