import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { cli, temporaryFolder } from '../support/data.ts';
import { seriousFindings } from '../support/inspect.ts';
import { useSite } from '../support/site.ts';
import { runStudy, saved } from './page.ts';
import { simulatedFolder } from './people.ts';

const site = useSite();

test('claims under a circumstance, and a fit without a family, give the command line’s figures', async (t) => {
  const folder = simulatedFolder(3);
  const [scores, splits] = [join(temporaryFolder(), 'a.csv'), join(temporaryFolder(), 'b.csv')];
  const figures = (...flags: string[]) => JSON.parse(cli('eval', folder, '--json', ...flags));
  const { page, errors } = await site.visit(t, '#lab');
  await page.getByLabel('Choose a folder').setInputFiles(folder);
  await page.getByText('Leave out families').click();
  await page.getByLabel('clicks (').check();
  assert.deepEqual(
    await runStudy(page, 'cross-session', 0),
    figures('--without', 'clicks', '--scores', scores, '--splits', splits),
  );
  assert.equal(
    (await saved(page, 'Download the training and test split')).text,
    readFileSync(splits, 'utf8'),
  );
  assert.equal((await saved(page, 'Download the scores')).text, readFileSync(scores, 'utf8'));
  // A model that was trained without the clicks' features has nothing to say about them.
  const { file: model } = await saved(page, 'Download the model');
  const whole = join(temporaryFolder(), 'whole.cpm');
  cli('train', folder, '-o', whole);
  const holdsClicks = (path: string) => readFileSync(path).includes('hold');
  assert.deepEqual([model, whole].map(holdsClicks), [false, true]);

  await page.locator('[name=protocol][value=claims]').check();
  await page.getByLabel('tapped on a trackpad').check();
  assert.deepEqual(
    await runStudy(page, 'claims', 1),
    figures('--protocol', 'claims', '--circumstance', 'taps', '--seed', '1'),
  );
  assert.deepEqual(await seriousFindings(page), []);
  assert.deepEqual(errors, []);
});

test('visits with calibrating give the command line’s figures and model', async (t) => {
  const [folder, model] = [join(temporaryFolder(), 'site'), join(temporaryFolder(), 'site.cpm')];
  cli('simulate', '-o', folder, '--people', '16', '--seconds', '60,20');
  const { page, errors } = await site.visit(t, '#lab');
  await page.getByLabel('Choose a folder').setInputFiles(folder);
  await page.locator('[name=protocol][value=visits]').check();
  await page.getByLabel('Calibrate the model').check();
  const flags = ['--protocol', 'visits', '--calibrate', '--against', 'remote', '--json'];
  assert.deepEqual(await runStudy(page, 'visits', 0), JSON.parse(cli('eval', folder, ...flags)));
  cli('calibrate', folder, '-o', model);
  const { file } = await saved(page, 'Download the model');
  assert.ok(readFileSync(file).equals(readFileSync(model)));
  assert.deepEqual([await seriousFindings(page), errors], [[], []]);
});

test('one table of scores is scored, two are compared, and a bad one is explained', async (t) => {
  const table = (name: string, rows: string) => ({
    name,
    mimeType: 'text/csv',
    buffer: Buffer.from(`probe,truth,candidate,score\n${rows.replaceAll(' ', '\n')}\n`),
  });
  const half = table('a.csv', '1,x,x,0.9 1,x,y,0.1 2,y,x,0.6 2,y,y,0.4');
  const whole = table('b.csv', '1,x,x,0.9 1,x,y,0.1 2,y,x,0.3 2,y,y,0.7');
  const { page } = await site.visit(t, '#lab');
  const input = page.getByLabel('Choose tables of scores');
  await input.setInputFiles(half);
  assert.equal(JSON.parse((await saved(page, 'Download the figures')).text).top1, 0.5);
  await input.setInputFiles([whole, half]);
  await page.getByRole('row', { name: /^Top-1 0.500 1.000 0.500 / }).waitFor();
  assert.deepEqual(await seriousFindings(page), []);
  await input.setInputFiles(table('c.csv', '1,x,x,high'));
  assert.match(await page.getByRole('alert').innerText(), /c\.csv.*high/);

  const { text } = await saved(page, 'Download the list of features');
  assert.ok(text === cli('features', '--describe', '--set', 'full'));
});
