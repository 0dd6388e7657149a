import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  beginning,
  cli,
  dataPath,
  needsData,
  readRecording,
  simulated,
  temporaryFolder,
} from '../support/data.ts';
import { seriousFindings, storedNames } from '../support/inspect.ts';
import { useSite } from '../support/site.ts';
import { button, panel, playRound, ready } from './page.ts';

const site = useSite();

function modelOfFirst72(): string {
  const folder = temporaryFolder();
  for (let person = 1; person <= 72; person++) {
    const session = `user${person}/session_3min.csv`;
    cpSync(dataPath(`sapimouse/${session}`), join(folder, 'people', session));
  }
  cli('train', join(folder, 'people'), '-o', join(folder, 'model.cpm'));
  return join(folder, 'model.cpm');
}

const recording = (path: string) => readRecording(dataPath(`sapimouse/${path}.csv`));

// One person shows the way through the page. `eval --protocol unseen` measures all 24.
test(
  'a person the model lacks is known after a reload, and somebody else is not',
  needsData(),
  async (t) => {
    const { page } = await site.visit(t);
    const path = modelOfFirst72();
    await page.route('**/model*.cpm', (route) => route.fulfill({ path }));
    await page.reload();
    await page.getByText('It knows 72 volunteers').waitFor();

    await page.getByLabel('Your name').fill('Ada');
    assert.equal(
      await playRound(page, 'Teach it you', beginning(recording('user73/session_3min'), 90)),
      'It has learned you, Ada.',
    );
    await page.reload();
    await ready(page);
    assert.equal(
      await playRound(page, 'Come back and see', recording('user73/session_1min')),
      'Hello again, Ada.',
    );
    assert.match(await panel(page, 'checks').innerText(), /Is this Ada\?\s+Yes/);

    const headline = await playRound(
      page,
      'Hand the mouse to a friend',
      recording('user75/session_1min'),
    );
    assert.equal(headline, 'That was somebody else.');
    assert.doesNotMatch(await panel(page, 'checks').innerText(), /Yes/);
  },
);

test('a name stays text and survives a reload, until one button erases everything', async (t) => {
  const name = '<img src=x onerror=alert(1)>';
  const { page, errors } = await site.visit(t);
  await ready(page);
  await page.getByLabel('Your name').fill(name);
  assert.equal(await playRound(page, 'Teach it you', []), 'It could not learn you yet.');
  assert.deepEqual(await storedNames(page), []);

  const headline = await playRound(
    page,
    'Teach it you',
    beginning(simulated(0, 'long').events, 15),
  );
  assert.equal(headline, `It has learned you, ${name}.`);
  assert.match(await panel(page, 'traits').innerText(), /You .* than (all|\d+ of the) 96/);
  assert.match(await panel(page, 'exposure').innerText(), /About 1 in \d+/);
  assert.deepEqual(await seriousFindings(page), []);

  await page.reload();
  assert.equal(await panel(page, 'people').locator('strong').innerText(), name);
  assert.deepEqual(await storedNames(page), ['indexedDB:cursorprint']);
  await button(page, 'Erase everything').click();
  await page.getByText('Erased.').waitFor();
  assert.deepEqual(await storedNames(page), []);
  assert.equal(await panel(page, 'people').count(), 0);
  assert.deepEqual(errors, []);
});
