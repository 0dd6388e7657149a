import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { CursorEvent } from 'cursorprint';
import { simulated } from '../support/data.ts';
import { assertSameFeatures } from '../support/inspect.ts';
import { useSite } from '../support/site.ts';
import { enrolledNames, HOST, load, play } from './host.ts';
import { having } from './in-node.ts';

const site = useSite(HOST);
const { events } = simulated(0, 'short');

test('before any movement, every question has an answer', async () => {
  const cursorprint = await having([], {});
  const verdict = cursorprint.verdict();
  assert.deepEqual(
    [verdict.decision, verdict.reason, verdict.candidates],
    [null, 'too-little-movement', []],
  );
  assert.deepEqual([cursorprint.traits(), cursorprint.exposure()], [[], null]);
  assert.equal(cursorprint.progress().enrolment, 0);
  await assert.rejects(cursorprint.enrol('a'), /movement/);
});

test('start() without a page says what to use instead', async () => {
  const cursorprint = await having([]);
  assert.throws(() => cursorprint.start(), /needs a page; elsewhere, use push\(\)/);
  assert.equal(cursorprint.running, false);
});

test('the verdict event follows pushed and live movement, and rests with the mouse', async (t) => {
  const { page } = await site.visit(t);
  await page.clock.install();
  await load(page);
  const heard = await page.evaluateHandle(() => {
    const verdicts: unknown[] = [];
    cp.addEventListener('verdict', ({ detail }) => verdicts.push(detail));
    cp.start();
    return verdicts;
  });
  await play(page, events);
  assert.deepEqual((await heard.jsonValue()).at(-1), await page.evaluate(() => cp.verdict()));

  await heard.evaluate((verdicts) => verdicts.splice(0));
  await page.mouse.move(10, 10);
  await page.clock.runFor(5000);
  assert.equal((await heard.jsonValue()).length, 1);
});

test('pushing in pieces, or out of order, gives the same session', async () => {
  const distinct = events.filter((event, at) => event.time !== events[at - 1]?.time);
  const inPieces = await having(distinct.slice(0, 700).reverse());
  inPieces.push(distinct.slice(700));
  assert.deepEqual(inPieces.features('full'), (await having(distinct)).features('full'));
});

test('a recording that begins before the last ended follows it after a break', async () => {
  const first: CursorEvent = { time: 5000, kind: 'move', x: 1.5, y: -2, width: 800 };
  const cursorprint = await having([first], { record: true });
  cursorprint.push([{ time: 0, kind: 'press', button: 'right', x: 3, y: 4 }]);
  assert.deepEqual(cursorprint.recording(1), [
    { time: 5000, kind: 'interrupt', width: 800 },
    { time: 6000, kind: 'press', button: 'right', x: 3, y: 4, width: 800 },
  ]);
  assert.deepEqual(cursorprint.recordingCsv().split('\n'), [
    'client timestamp,button,state,x,y,width',
    '5000,NoButton,Move,1.5,-2,800',
    '5000,NoButton,Interrupt,,,800',
    '6000,Right,Pressed,3,4,800',
    '',
  ]);
});

test('how far the pointer jumps across a break changes no default feature', async () => {
  const featuresJumping = async (by: number) => {
    const jumping = events.map((event, at): CursorEvent => {
      if (at === 500) return { time: event.time, kind: 'leave' };
      return at > 500 && 'x' in event ? { ...event, x: event.x + by } : event;
    });
    return (await having(jumping)).features('full');
  };
  assertSameFeatures(await featuresJumping(900), await featuresJumping(0), 0.01);
});

test('a name is only ever text', async (t) => {
  const { page } = await site.visit(t);
  await load(page);
  const names = ['../x', '<img src=x onerror=alert(1)>', '=1+1', '__proto__', '日本語 🖱'];
  for (const name of names) {
    await play(page, events);
    await page.evaluate((name) => cp.enrol(name), name);
  }
  await page.reload();
  await load(page);
  assert.deepEqual(await enrolledNames(page), names);
});
