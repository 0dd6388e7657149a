import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { CursorEvent } from 'cursorprint';
import { simulated } from '../support/data.ts';
import { assertSameFeatures } from '../support/inspect.ts';
import { useSite } from '../support/site.ts';
import { enrolledNames, HOST, load, play } from './host.ts';

const site = useSite(HOST);
const { events } = simulated(0, 'short');

test('before any movement, every question has an answer', async (t) => {
  const { page } = await site.visit(t);
  await load(page);
  const verdict = await page.evaluate(() => cp.verdict());
  assert.deepEqual(
    [verdict.decision, verdict.reason, verdict.candidates],
    [null, 'too-little-movement', []],
  );
  assert.deepEqual(await page.evaluate(() => [cp.traits(), cp.exposure()]), [[], null]);
  assert.equal(await page.evaluate(() => cp.progress().enrolment), 0);
  await assert.rejects(
    page.evaluate(() => cp.enrol('a')),
    /movement/,
  );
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

test('pushing in pieces, or out of order, gives the same session', async (t) => {
  const { page } = await site.visit(t);
  await load(page);
  const distinct = events.filter((event, at) => event.time !== events[at - 1]?.time);
  await play(page, distinct);
  const whole = await page.evaluate(() => cp.features('full'));

  await play(page, distinct.slice(0, 700).reverse());
  await page.evaluate((rest) => cp.push(rest), distinct.slice(700));
  assert.deepEqual(await page.evaluate(() => cp.features('full')), whole);
});

test('a recording that begins before the last ended follows it after a break', async (t) => {
  const { page } = await site.visit(t);
  await load(page, { record: true });
  await play(page, [{ time: 5000, kind: 'move', x: 1, y: 2, width: 800 }]);
  await page.evaluate(() => cp.push([{ time: 0, kind: 'press', button: 'right', x: 3, y: 4 }]));
  assert.deepEqual(await page.evaluate(() => cp.recording(1)), [
    { time: 5000, kind: 'interrupt', width: 800 },
    { time: 6000, kind: 'press', button: 'right', x: 3, y: 4, width: 800 },
  ]);
});

test('how far the pointer jumps across a break changes no default feature', async (t) => {
  const { page } = await site.visit(t);
  await load(page);
  const jumping = (by: number) =>
    events.map((event, at): CursorEvent => {
      if (at === 500) return { time: event.time, kind: 'leave' };
      return at > 500 && 'x' in event ? { ...event, x: event.x + by } : event;
    });
  await play(page, jumping(0));
  const still = await page.evaluate(() => cp.features('full'));
  await play(page, jumping(900));
  assertSameFeatures(await page.evaluate(() => cp.features('full')), still, 0.01);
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
