// The guided path through Live. One person shows the way here, and rates.test.ts measures everybody.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import type { Locator, Page } from 'playwright-core';
import { ROOT } from '../../../scripts/paths.ts';
import { galleryOf } from '../package/in-node.ts';
import { beginning, dataPath, needsData, readRecording, simulated } from '../support/data.ts';
import * as inspect from '../support/inspect.ts';
import { type Demo, useDemo } from './page.ts';

const { assertAccessible, pageListeners, passTime, ready, storedNames, storeGallery } = inspect;
const visit = useDemo();
const { events } = simulated(0, 'long');

const mainButton = (page: Page) => page.locator('main .primary').innerText();

async function rememberAs(demo: Demo, name: string): Promise<void> {
  await demo.page.getByLabel('Your name').fill(name);
  await demo.press('Remember me');
}

test('the main button leads from a first round to a greeting', needsData(), async (t) => {
  const events = readRecording(dataPath('sapimouse/user1/session_3min.csv'));
  const { demo, page, home } = await visit(t);
  async function assertStep(heading: string, next: string): Promise<void> {
    await page.getByRole('heading', { name: heading }).waitFor();
    await demo.roundEnds();
    assert.equal(await mainButton(page), next);
    await assertAccessible(page);
  }
  await demo.start('Start', events);
  await assertStep('This is how you move.', 'Remember me');
  await demo.says('traits', /You .* than .*96 people/);
  const text = await page.locator('main').innerText();
  assert.doesNotMatch(text, /user\d/);
  assert.deepEqual(await storedNames(page), ['localStorage:cursorprint:consent']);

  await rememberAs(demo, 'Ada');
  await assertStep('It will remember you, Ada.', 'See if it knows you');
  await demo.says('people', `${/Movement\s+(\d+) seconds/.exec(text)?.[1]} seconds of movement`);
  assert.equal(await demo.asksBeforeReload(), false);
  await assertStep('Welcome back.', 'See if it knows you');
  await demo.start('See if it knows you', events.slice(beginning(events, 100).length));
  await assertStep('Hello again, Ada.', 'Visit another site');
  await demo.says('checks', /AdaRecognised.*wrong name is always.*95% interval is \d+%/);
  await demo.says('people', 'from 2 rounds');
  assert.doesNotMatch(await demo.panel('ours').innerText(), /%/);

  const round = await demo.saved('Save as CSV');
  await demo.follow('Replay');
  await demo.seekEnd();
  assert.equal(await page.locator('.answer').innerText(), 'Ada');
  await demo.drop('round.csv', round.text);
  await page.getByRole('radio', { name: 'Your files', checked: true }).waitFor();
  await demo.seekEnd();
  assert.equal(await page.locator('.answer').innerText(), 'Ada’s own round');
  await (await demo.newTab(home)).page.locator('.done', { hasText: 'Be recognised' }).waitFor();
});

test('a friend becomes Ada only by saying so twice, can undo it, and cannot take her name', async (t) => {
  const { demo, page } = await visit(t);
  await storeGallery(page, await galleryOf('Ada', events));
  await page.reload();
  const friend = beginning(simulated(6, 'long').events, 34);
  assert.match(await demo.play('See if it knows you', friend), /did not recognise you/);
  await demo.shows(/is common.*Another round helps/);

  await demo.press('I am Ada');
  await demo.asks('Add this round to Ada?');
  await assertAccessible(page);
  await page.keyboard.press('Enter');
  await page.getByRole('alertdialog').waitFor({ state: 'detached' });
  await demo.says('people', 'from 1 round');
  await demo.press('I am Ada', 'Yes, I am Ada');
  await demo.says('people', 'from 2 rounds');
  assert.match(await demo.play('See if it knows you', beginning(friend, 2)), /knows you better/);
  await demo.shows('Carry on with the short round');
  await demo.press('Undo');
  await demo.says('people', 'from 1 round');

  await demo.press('I am somebody new');
  await rememberAs(demo, ' ada');
  await demo.alerts(/“Ada” is taken/);
  await assertAccessible(page);
  await rememberAs(demo, 'Bo');
  await demo.says('people', /Ada.*from 1 round.*Bo.*from 1 round/);
  await demo.play('Let a friend try', beginning(simulated(6, 'short').events, 32));
  await demo.button('I am Bo').waitFor();
  await demo.press('Forget Ada', 'Forget for good');
  await demo.shows('remembers the movement of Bo.');
});

test('a round shows a habit, agrees with its file, and full storage is not said to keep it', async (t) => {
  const { demo, page } = await visit(t);
  await demo.start('Start', beginning(events, 32));
  await demo.shows(/You .* than .*96 people/);
  await demo.finish();
  await demo.assertShowsFile((await demo.saved('Save as CSV')).file);
  await page.evaluate("IDBObjectStore.prototype.put = () => { throw Error('Full'); }; 0");
  await rememberAs(demo, 'Ada');
  await demo.shows('It could not store this round, Ada.');
  assert.ok(await demo.asksBeforeReload());
});

test('a short round goes on, a name stays text, and erasing asks first and reaches every tab', async (t) => {
  const name = '<img src=x onerror=alert(1)>';
  const first = beginning(events, 17);
  const { demo, page, home } = await visit(t);
  assert.equal(await demo.play('Start', first), 'Too little movement to say.');
  assert.equal(await demo.button('Remember me').count(), 0);
  // Neither part is enough by itself.
  await demo.play('Carry on', beginning(events.slice(first.length), 15));
  await demo.says('exposure', /tell you from (at least )?\d+ of 96 people/);
  assert.ok(await demo.asksBeforeReload());
  await rememberAs(demo, name);
  assert.equal(await demo.play('See if it knows you', []), `It will remember you, ${name}.`);
  await demo.follow('Replay');
  await demo.seekEnd();
  assert.ok(!(await demo.ranking()).includes(name), 'a round is not matched with itself');

  const other = await demo.newTab(home);
  await other.says('people', name);
  await other.start('See if it knows you');
  await demo.press('Erase everything');
  await demo.asks(`learned about ${name}`);
  await demo.press('Erase for good');
  await demo.shows('Erased.');
  await other.roundEnds();
  assert.deepEqual(await storedNames(page), []);
  await page.goBack();
  for (const tab of [demo, other]) {
    await tab.button('Start').waitFor();
    assert.equal(await tab.panel('people').or(tab.button('See your last round')).count(), 0);
  }
});

test('somebody whom the first release stored tries another site, which a booking ends', async (t) => {
  const { demo, page } = await visit(t, '', { viewport: { width: 500, height: 500 } });
  await storeGallery(page, readFileSync(join(ROOT, 'tests/stored/format-1/gallery.cpg')));
  await page.reload();
  await demo.start('Try another site');
  for (const buttons of [[], ['About fifty minutes', 'Continue']]) {
    await demo.press(...buttons);
    await assertAccessible(page);
    await page.keyboard.press('Space');
    await page.waitForFunction("document.querySelector('.site').scrollTop > 0");
  }
  const book = async () => {
    for (const group of await page.getByRole('dialog').getByRole('group').all())
      await group.getByRole('radio').last().press('Space');
    await page.getByLabel('booking reference').fill('puffin');
    await page.keyboard.press('Enter');
  };
  await book();
  await demo.shows('Booked. Now plan another');
  await page.setViewportSize({ width: 1920, height: 1080 });
  await demo.move(beginning(simulated(9, 'long').events, 34).filter((it) => it.kind === 'move'));
  await book();
  await demo.shows('Good news: the other site did not know you.');
});

test('the mouse is observed only in a round, which a long pause restarts and Back keeps', async (t) => {
  const { demo, page } = await visit(t);
  const isObserving = async () => (await pageListeners(page)).includes('pointermove');
  await ready(page);
  assert.equal(await isObserving(), false);
  await demo.start('Start', beginning(events, 4));
  assert.equal(await isObserving(), true);
  await page.locator('.ring:not([aria-valuenow="0"])').waitFor();
  await passTime(page, 61);
  await demo.shows('The round has started again.');
  assert.equal(await page.getByRole('progressbar').getAttribute('aria-valuenow'), '0');

  await demo.move(beginning(events, 2));
  await page.goBack();
  await demo.roundEnds();
  assert.equal(await isObserving(), false);
  const trail = () => page.locator('.trail .line').getAttribute('d');
  const played = await trail();
  assert.ok(played && played.split('L').length > 20);
  await page.goBack();
  await demo.button('See your last round').waitFor();
  await page.goForward();
  assert.equal(await trail(), played);
  await page.goBack();
  await demo.press('See your last round');
  assert.equal(await trail(), played);
});

test('each kind of target can be cleared or skipped, and Space does not end the game', async (t) => {
  const { demo, page } = await visit(t, '', { viewport: { width: 1000, height: 700 } });
  const [target, dock] = [page.locator('.target'), page.locator('.dock')];
  await demo.start('Start');
  await page.keyboard.press('Space');
  for (const [share, action, clear] of [
    [0.1, 'click', () => target.click()],
    [0.4, 'double-click', () => target.dblclick()],
    [0.7, 'right-click', () => target.click({ button: 'right' })],
    [0.9, 'drag', () => target.dragTo(dock, { force: true })],
  ] as const) {
    await page.evaluate(`Math.random = () => ${share}; 0`);
    await demo.press('Skip this target');
    assert.equal(await target.innerText(), action);
    await clear();
  }
  await demo.says(page.locator('.scoreboard'), /Cleared4Best time\d+\.\d\d s/);
  await demo.says(page.locator('.splash'), /\d s$/);
});

for (const device of ['touch screen', 'keyboard']) {
  test(`a visitor with only a ${device} is told why nothing is measured, and offered a replay`, async (t) => {
    const touch = device === 'touch screen';
    const { demo, page } = await visit(t, '', { hasTouch: touch, isMobile: touch });
    const activate = (control: Locator) => (touch ? control.tap() : control.press('Enter'));
    await activate(demo.button('Start'));
    await (touch ? page.locator('.playfield').tap() : page.keyboard.press('Tab'));
    await demo.alerts(/needs a mouse/);
    await assertAccessible(page);
    await activate(page.getByRole('link', { name: 'Watch a recording instead' }));
    await demo.roundEnds();
    await activate(demo.button('Play'));
    await demo.button('Pause').waitFor();
  });
}

test('a download that fails is told in plain words, and can be tried again', async (t) => {
  const { demo, page, errors } = await visit(t);
  await ready(page);
  await page.route('**/*.cpm', (route) => route.abort(), { times: 1 });
  await page.reload();
  await page.locator('body[data-state="error"]').waitFor();
  assert.doesNotMatch(await page.getByRole('alert').innerText(), /http|load\(\)|fetch/);
  assert.match(errors.splice(0).join(), /could not load the model http.*\.cpm/);
  await demo.press('Try again');
  await demo.start('Start');
});
