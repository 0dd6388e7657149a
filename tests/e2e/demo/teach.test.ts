import assert from 'node:assert/strict';
import { test } from 'node:test';
import { beginning, needsData, simulated } from '../support/data.ts';
import { seriousFindings, storedNames } from '../support/inspect.ts';
import { useSite } from '../support/site.ts';
import {
  button,
  drop,
  panel,
  playRound,
  ready,
  replayInRound,
  saved,
  shownRanking,
  startRound,
} from './page.ts';
import { modelWithoutNewcomers, recorded, withPauses, withTaps } from './people.ts';

const site = useSite();

// One person shows the way through the page. rates.test.ts measures all 24.
test(
  'somebody who taps and pauses is known after a reload, also in Replay, and another such is not',
  needsData(),
  async (t) => {
    const onLaptop = (person: number, length: '1min' | '3min') =>
      withPauses(withTaps(recorded(person, length)));
    const { page } = await site.visit(t);
    const path = modelWithoutNewcomers();
    await page.route('**/model*.cpm', (route) => route.fulfill({ path }));
    await page.reload();
    await page.getByText('It knows 72 volunteers').waitFor();

    await page.getByLabel('Your name').fill('Ada');
    const taught = await playRound(page, 'Teach it you', onLaptop(73, '3min'));
    assert.equal(taught, 'It has learned you, Ada.');
    assert.equal(await button(page, 'Go on teaching').count(), 0);
    assert.match(await panel(page, 'traits').innerText(), /Under 2\d ms from press to release/);
    await page.reload();
    await ready(page);

    const friend = await playRound(page, 'Hand the mouse to a friend', onLaptop(75, '1min'));
    assert.equal(friend, 'That was somebody else.');
    assert.match(await panel(page, 'checks').innerText(), /Is this Ada\?\s+No match/);
    assert.doesNotMatch(await panel(page, 'ours').innerText(), /%/);
    assert.equal(await button(page, 'That was me').count(), 0);

    await startRound(page, 'Come back and see');
    await replayInRound(page, onLaptop(73, '1min'));
    await page.getByRole('heading', { name: 'Hello again, Ada.' }).waitFor();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    const seconds = /in (\d+) seconds/i.exec(await page.locator('main').innerText())?.[1];
    assert.ok(Number(seconds) < 45, `the round took ${seconds} s, though it was sure`);
    assert.match(await panel(page, 'checks').innerText(), /Is this Ada\?\s+Yes/);

    const live = await panel(page, 'ours').locator('.ranking').innerText();
    await drop(page, 'round.csv', (await saved(page, 'Save as CSV')).text);
    await page.getByRole('radio', { name: 'Your files', checked: true }).waitFor();
    await page.getByRole('slider').press('End');
    assert.equal(await page.locator('.answer').innerText(), 'Ada');
    assert.equal(await panel(page, 'ours').locator('.ranking').innerText(), live);
  },
);

test('teaching that stops early goes on from there, and a missed round can be claimed', async (t) => {
  const { events } = simulated(0, 'long');
  const first = beginning(events, 10);
  const { page, errors } = await site.visit(t);
  await ready(page);
  await page.getByLabel('Your name').fill('Ada');
  assert.equal(await playRound(page, 'Teach it you', first), 'It could not learn you yet.');
  assert.match(await page.locator('.view-head').innerText(), /at least 1\d more seconds/);
  assert.ok(!(await storedNames(page)).includes('indexedDB:cursorprint'));

  // Neither part is enough by itself.
  const second = beginning(events.slice(first.length), 22);
  assert.equal(await playRound(page, 'Go on teaching', second), 'It has made a start, Ada.');
  assert.match(await page.locator('.view-head').innerText(), /needs \d+ more seconds/);
  await startRound(page, 'Go on teaching');
  assert.match((await page.getByRole('progressbar').textContent()) ?? '', /^2\d%$/);
  await page.keyboard.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'detached' });

  const other = beginning(simulated(5, 'long').events, 32);
  const elsewhere = await playRound(page, 'Browse as nobody', other);
  assert.equal(elsewhere, 'The other site did not know you.');
  assert.deepEqual(await seriousFindings(page), []);
  await button(page, 'That was me').click();
  await page.getByRole('heading', { name: 'It added that round, Ada.' }).waitFor();
  assert.match(await panel(page, 'people').innerText(), /Ada\s+2 rounds/);
  assert.equal(await button(page, 'That was me').count(), 0);

  await startRound(page, 'Browse as nobody');
  assert.deepEqual(await seriousFindings(page), []);
  await button(page, 'About fifty minutes').click();
  await button(page, 'Continue').click();
  for (const group of await page.getByRole('dialog').getByRole('group').all())
    await group.getByRole('radio').last().check();
  await page.getByLabel('booking reference').fill('puffin');
  assert.deepEqual(await seriousFindings(page), []);
  await button(page, 'Book').click();
  await page.getByText('Booked.').waitFor();
  assert.deepEqual(errors, []);
});

test('a name stays text and survives a reload, until one button erases it in every tab', async (t) => {
  const name = '<img src=x onerror=alert(1)>';
  const { page, errors } = await site.visit(t);
  await ready(page);
  await page.getByLabel('Your name').fill(name);
  const events = beginning(simulated(0, 'long').events, 32);
  assert.equal(await playRound(page, 'Teach it you', events), `It has made a start, ${name}.`);
  assert.match(await panel(page, 'traits').innerText(), /You .* than (all|\d+ of the) 96/);
  assert.match(await panel(page, 'exposure').innerText(), /About 1 in \d+/);
  assert.deepEqual(await seriousFindings(page), []);
  await page.getByRole('link', { name: 'Replay', exact: true }).click();
  await page.getByRole('slider').press('End');
  assert.ok(!(await shownRanking(page)).includes(name), 'a round is not matched with itself');

  const other = await page.context().newPage();
  await other.goto(site.url());
  assert.equal(await panel(other, 'people').locator('strong').innerText(), name);
  await startRound(other, 'Come back and see');
  await button(page, 'Erase everything').click();
  await page.getByText('Erased.').waitFor();
  await other.getByRole('dialog').waitFor({ state: 'detached' });
  assert.deepEqual(await storedNames(page), []);
  await page.goBack();
  for (const tab of [page, other]) {
    await tab.locator('.hero').waitFor();
    assert.equal(await tab.locator('.trail, [data-panel=people]').count(), 0);
    assert.equal(await button(tab, 'See your last round').count(), 0);
  }
  assert.deepEqual(errors, []);
});
