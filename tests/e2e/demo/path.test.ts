// The guided path through Live. One person shows the way here, and rates.test.ts measures everybody.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import type { Page } from 'playwright-core';
import { ROOT } from '../../../scripts/paths.ts';
import { addRound, restore } from '../../../www/demo/live/memory.ts';
import { having } from '../package/in-node.ts';
import { beginning, needsData, simulated } from '../support/data.ts';
import { seriousFindings, storedNames } from '../support/inspect.ts';
import { useSite } from '../support/site.ts';
import {
  asksBeforeReload,
  button,
  drop,
  galleryOf,
  mainButton,
  panel,
  playRound,
  ready,
  rememberAs,
  replayInRound,
  saved,
  shownRanking,
  startRound,
  storeGallery,
} from './page.ts';
import { recorded, withTaps } from './people.ts';

const site = useSite();

const heading = (page: Page, name: string) => page.getByRole('heading', { name }).waitFor();

test(
  'the main button leads from a first round to a greeting after a reload',
  needsData(),
  async (t) => {
    const events = withTaps(recorded(1, '3min'));
    const { page, errors } = await site.visit(t);
    await startRound(page, 'Start');
    await replayInRound(page, events);
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await heading(page, 'This is how you move.');
    assert.match(await panel(page, 'traits').innerText(), /Under 2\d milliseconds from press to/);
    assert.doesNotMatch(await page.locator('main').innerText(), /user\d/);
    assert.ok(!(await storedNames(page)).includes('indexedDB:cursorprint'));
    assert.equal(await mainButton(page), 'Remember me');
    assert.deepEqual(await seriousFindings(page), []);

    const seconds = /Movement\s+(\d+) seconds/.exec(await page.locator('main').innerText())?.[1];
    await rememberAs(page, 'Ada');
    await heading(page, 'It will remember you, Ada.');
    assert.match(await panel(page, 'people').innerText(), RegExp(`${seconds} seconds of movement`));
    assert.equal(await mainButton(page), 'See if it knows you');
    assert.deepEqual(await seriousFindings(page), []);

    assert.equal(await asksBeforeReload(page), false);
    await heading(page, 'Welcome back.');
    assert.deepEqual(await seriousFindings(page), []);
    await startRound(page, 'See if it knows you');
    await replayInRound(page, events.slice(beginning(events, 100).length));
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await heading(page, 'Hello again, Ada.');
    assert.match(
      await panel(page, 'checks').innerText(),
      /Ada\s+Recognised.*wrong name is always/s,
    );
    await page.getByText('How often is it right?').click();
    await page.getByText(/never seen them.*95% interval is \d+% to (over )?\d+%/).waitFor();
    const round = await saved(page, 'Save as CSV');
    assert.doesNotMatch(await panel(page, 'ours').innerText(), /%/);
    assert.match(await panel(page, 'people').innerText(), /from 2 rounds/);
    assert.equal(await mainButton(page), 'Visit another site');
    assert.deepEqual(await seriousFindings(page), []);

    await page.getByRole('link', { name: 'Replay', exact: true }).click();
    await page.getByRole('slider').press('End');
    assert.equal(await page.locator('.answer').innerText(), 'Ada');
    assert.doesNotMatch(await panel(page, 'ours').locator('.ranking').innerText(), /%/);
    await drop(page, 'round.csv', round.text);
    await page.getByRole('radio', { name: 'Your files', checked: true }).waitFor();
    await page.getByRole('slider').press('End');
    assert.equal(await page.locator('.answer').innerText(), 'Ada’s own round');

    await page.goto(site.url());
    await page.reload();
    await page.locator('.path .done', { hasText: 'Be recognised' }).waitFor();
    assert.deepEqual(errors, []);
  },
);

test('a friend becomes Ada only by saying so twice, can undo it, and cannot take her name', async (t) => {
  const { page, errors } = await site.visit(t);
  await storeGallery(page, await galleryOf('Ada', simulated(0, 'long').events));
  const friend = beginning(simulated(6, 'long').events, 34);
  const missed = await playRound(page, 'See if it knows you', friend);
  assert.equal(missed, 'It did not recognise you this time.');
  assert.match(await page.locator('.view-head').innerText(), /is common.*Another round helps/s);
  assert.equal(await mainButton(page), 'See if it knows you');
  const meter = () => panel(page, 'people').innerText();
  const before = await meter();
  assert.match(before, /from 1 round/);

  await button(page, 'I am Ada').click();
  await heading(page, 'Add this round to Ada?');
  assert.deepEqual(await seriousFindings(page), []);
  await page.keyboard.press('Enter');
  await page.getByRole('alertdialog').waitFor({ state: 'detached' });
  assert.equal(await meter(), before);
  await button(page, 'I am Ada').click();
  await button(page, 'Yes, I am Ada').click();
  await heading(page, 'It knows you better now, Ada.');
  assert.match(await meter(), /from 2 rounds/);
  const stray = await playRound(page, 'See if it knows you', beginning(friend, 2));
  assert.equal(stray, 'It knows you better now, Ada.');
  await button(page, 'Carry on with the short round').waitFor();
  await page.evaluate(`{
    const { transaction } = IDBDatabase.prototype;
    globalThis.writes = 0;
    IDBDatabase.prototype.transaction = function (store, mode, options) {
      if (mode === 'readwrite') writes += 1;
      return transaction.call(this, store, mode, options);
    };
  }`);
  await button(page, 'Undo').click();
  await heading(page, 'It did not recognise you this time.');
  assert.deepEqual([await meter(), await page.evaluate('writes')], [before, 1]);

  await button(page, 'I am somebody new').click();
  await rememberAs(page, ' ada');
  assert.match(await page.getByRole('alert').innerText(), /“Ada” is taken/);
  assert.deepEqual(await seriousFindings(page), []);
  await rememberAs(page, 'Bo');
  await heading(page, 'It will remember you, Bo.');
  assert.match(await meter(), /Ada.*from 1 round.*Bo.*from 1 round/s);

  await button(page, 'Forget Ada').click();
  await button(page, 'Forget for good').click();
  await page.getByText('remembers the movement of Bo.').waitFor();
  assert.deepEqual(errors, []);
});

test(
  'a remembered friend who is named is no mistake, and can say who they are',
  needsData(),
  async (t) => {
    const events = recorded(2, '3min');
    const first = beginning(events, 130);
    const both = await having(first, {});
    await both.enrol('Bo');
    await both.importGallery(await galleryOf('Ada', recorded(1, '3min')));
    const { page } = await site.visit(t);
    await storeGallery(page, await both.exportGallery());
    const later = events.slice(first.length);
    assert.equal(await playRound(page, 'Let a friend try', later), 'It says that was Bo.');
    await button(page, 'I am Bo').click();
    await heading(page, 'It knows you better now, Bo.');
  },
);

test('a habit shows during the first round, and full storage is not said to remember', async (t) => {
  const { page } = await site.visit(t);
  await startRound(page, 'Start');
  await replayInRound(page, beginning(simulated(0, 'long').events, 32));
  assert.match(await page.locator('.news').innerText(), /You .* than .*96 people/);
  await page.keyboard.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await page.evaluate(
    "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError'); }; 0",
  );
  await rememberAs(page, 'Ada');
  await heading(page, 'It could not store this round, Ada.');
  assert.ok(await asksBeforeReload(page));
});

test('undoing a round restores its person to the byte, and nobody else', async () => {
  const round = (person: number) => simulated(person, 'short').events;
  const [undone, expected] = [await having([], {}), await having([], {})];
  const before = await galleryOf('Ada', round(0));
  for (const each of [undone, expected]) await each.importGallery(before);
  assert.equal((await addRound(undone, round(1), 'Ada', 'claimed')).outcome, 'added');
  const bo = await galleryOf('Bo', round(2));
  for (const each of [undone, expected]) await each.importGallery(bo);
  await restore(undone, 'Ada', before, undefined);
  assert.deepEqual(await undone.exportGallery(), await expected.exportGallery());
});

test('a short round goes on, a name stays text, and erasing asks first and reaches every tab', async (t) => {
  const name = '<img src=x onerror=alert(1)>';
  const { events } = simulated(0, 'long');
  const first = beginning(events, 17);
  const { page, errors } = await site.visit(t);
  await ready(page);
  assert.equal(await playRound(page, 'Start', first), 'Too little movement to say.');
  assert.equal(await button(page, 'Remember me').count(), 0);
  // Neither part is enough by itself.
  const second = beginning(events.slice(first.length), 15);
  assert.equal(await playRound(page, 'Carry on', second), 'This is how you move.');
  assert.match(
    await panel(page, 'exposure').innerText(),
    /tell you from (at least )?\d+ of 96 people/,
  );
  assert.ok(await asksBeforeReload(page));
  await rememberAs(page, name);
  await heading(page, `It will remember you, ${name}.`);
  assert.equal(await playRound(page, 'See if it knows you', []), `It will remember you, ${name}.`);
  await page.getByRole('link', { name: 'Replay', exact: true }).click();
  await page.getByRole('slider').press('End');
  assert.ok(!(await shownRanking(page)).includes(name), 'a round is not matched with itself');

  const other = await page.context().newPage();
  await other.goto(site.url());
  assert.equal(await panel(other, 'people').locator('strong').innerText(), name);
  await startRound(other, 'See if it knows you');
  await button(page, 'Erase everything').click();
  assert.ok((await page.getByRole('alertdialog').innerText()).includes(`learned about ${name}`));
  await button(page, 'Erase for good').click();
  await page.getByText('Erased.').waitFor();
  await other.getByRole('dialog').waitFor({ state: 'detached' });
  assert.deepEqual(await storedNames(page), []);
  await page.goBack();
  for (const tab of [page, other]) {
    await button(tab, 'Start').waitFor();
    assert.equal(await tab.locator('.trail, [data-panel=people]').count(), 0);
    assert.equal(await button(tab, 'See your last round').count(), 0);
  }
  assert.deepEqual(errors, []);
});

test('somebody whom the first release stored can try another site, where Space scrolls and a booking ends the round', async (t) => {
  const { page, errors } = await site.visit(t, '', { viewport: { width: 500, height: 500 } });
  await storeGallery(
    page,
    new Uint8Array(readFileSync(join(ROOT, 'tests/stored/format-1/gallery.cpg'))),
  );
  await startRound(page, 'Try another site');
  const scrollsBySpace = async () => {
    assert.deepEqual(await seriousFindings(page), []);
    await page.keyboard.press('Space');
    await page.waitForFunction("document.querySelector('.site').scrollTop > 0");
  };
  await scrollsBySpace();
  await button(page, 'About fifty minutes').click();
  await button(page, 'Continue').click();
  await scrollsBySpace();
  const book = async () => {
    for (const group of await page.getByRole('dialog').getByRole('group').all())
      await group.getByRole('radio').last().press('Space');
    await page.getByLabel('booking reference').fill('puffin');
    await page.keyboard.press('Enter');
  };
  await book();
  await page.getByText('Booked. Now plan another').waitFor();
  await page.setViewportSize({ width: 1920, height: 1080 });
  const moves = simulated(9, 'long').events.filter(({ kind }) => kind === 'move');
  await replayInRound(page, beginning(moves, 34));
  await book();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await heading(page, 'Good news: the other site did not know you.');
  assert.deepEqual(errors, []);
});
