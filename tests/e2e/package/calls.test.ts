// What the page's class adds to the rules of tests/recognition, and that it passes them through.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import type { CursorEvent, Cursorprint, Refusal } from 'cursorprint';
import { beginning, cli, simulated, temporaryFile } from '../support/data.ts';
import { assertSameFeatures } from '../support/inspect.ts';
import { having } from './in-node.ts';

const [owner, later] = [simulated(0, 'long').events, simulated(0, 'short').events];
const other = simulated(1, 'long');

async function enrolled(): Promise<Cursorprint> {
  const cursorprint = await having(owner);
  await cursorprint.enrol('a');
  return cursorprint;
}

const sessions = async (cursorprint: Cursorprint) =>
  (await cursorprint.people()).map(({ name, sessions }) => `${name} ${sessions}`);

test('before any movement, every question has an answer', async () => {
  const cursorprint = await having([], {});
  const { decision, reason, candidates } = cursorprint.verdict();
  assert.deepEqual([decision, reason, candidates], [null, 'too-little-movement', []]);
  assert.deepEqual([cursorprint.traits(), cursorprint.exposure()], [[], null]);
  assert.equal(cursorprint.progress().enrolment, 0);
  assert.throws(() => cursorprint.verify('user7'), /user7/);
  assert.equal(cursorprint.verify('user7', { among: 'all' }).decision, 'undecided');
});

test('an enrolment takes the movement as it was when asked for, and uses it up', async () => {
  const cursorprint = await having(owner);
  const first = cursorprint.enrol('a');
  await assert.rejects(cursorprint.enrol('b'), { reason: 'too-little-movement' });
  await first;
  assert.equal(cursorprint.verify('a').reason, 'too-little-movement');

  cursorprint.push(other.events);
  const second = cursorprint.enrol('b');
  cursorprint.reset();
  cursorprint.push(later);
  await second;
  const decisions = ['a', 'b'].map((name) => cursorprint.verify(name).decision);
  assert.deepEqual(decisions, ['accept', 'reject']);
});

test('a refusal has its reason, which progress() foretells, and force overrules one', async () => {
  const cursorprint = await enrolled();
  cursorprint.push(beginning(later, 2.7));
  const { secondsNeeded } = cursorprint.progress();
  assert.ok(secondsNeeded > 10);
  await assert.rejects(cursorprint.enrol('b'), (refusal: Refusal) => {
    assert.equal(refusal.reason, 'too-little-movement');
    return Math.abs(Number(refusal.secondsNeeded) - (secondsNeeded - 20)) <= 1;
  });

  cursorprint.reset();
  cursorprint.push(other.events);
  await assert.rejects(cursorprint.enrol('a'), { reason: 'another-hand' });
  await cursorprint.enrol('a', { force: true });
  assert.deepEqual(await sessions(cursorprint), ['a 2']);

  const circling = Array.from({ length: 4000 }, (_, at): CursorEvent => {
    const [x, y] = [500 + 300 * Math.cos(at / 30), 400 + 300 * Math.sin(at / 30)];
    return { time: 16 * at, kind: 'move', x: Math.round(x), y: Math.round(y) };
  });
  const script = await having(circling);
  assert.equal(script.progress().scripted, true);
  await assert.rejects(script.enrol('b'), { reason: 'scripted' });
});

test('the calendar dates a template, and ages the evidence however often it is asked', async (t) => {
  const now = Date.UTC(2026, 0, 1);
  t.mock.timers.enable({ apis: ['Date'], now });
  const cursorprint = await enrolled();
  cursorprint.push(later);
  const reasons = [0, 1, 2].map(() => {
    t.mock.timers.tick(25_000);
    return cursorprint.verify('a').reason;
  });
  assert.deepEqual(reasons, [null, null, 'too-little-movement']);

  cursorprint.reset();
  cursorprint.push(later);
  assert.equal((await cursorprint.update('a')).updated, true);
  assert.equal((await cursorprint.update('a')).updated, false);
  const [person] = await cursorprint.people();
  assert.deepEqual([person?.firstUsed, person?.lastUsed], [now, now + 75_000]);
});

test('pushed events are sorted, and a recording that began earlier follows a break', async () => {
  const press: CursorEvent = { time: 0, kind: 'press', button: 'right', x: 3, y: 4 };
  const move: CursorEvent = { time: 5000, kind: 'move', x: 1.5, y: -2, width: 800 };
  const cursorprint = await having([move, { ...move, time: 4000 }], { record: true });
  cursorprint.push([press]);
  assert.deepEqual(cursorprint.recording(3), [{ ...press, time: 6000, width: 800 }]);
  assert.deepEqual(cursorprint.recordingCsv().trim().split('\n'), [
    'client timestamp,button,state,x,y,width',
    '4000,NoButton,Move,1.5,-2,800',
    '5000,NoButton,Move,1.5,-2,800',
    '5000,NoButton,Interrupt,,,800',
    '6000,Right,Pressed,3,4,800',
  ]);
});

test('how far the pointer jumps across a break changes no default feature', async () => {
  const featuresJumping = async (by: number) => {
    const jumping = later.map((event, at): CursorEvent => {
      if (at === 500) return { time: event.time, kind: 'leave' };
      return at > 500 && 'x' in event ? { ...event, x: event.x + by } : event;
    });
    return (await having(jumping)).features('full');
  };
  assertSameFeatures(await featuresJumping(900), await featuresJumping(0), 0.01);
});

test('a gallery passes to the command line and back, and to another model', async () => {
  const file = temporaryFile('people.cpg', await (await enrolled()).exportGallery());
  cli('enrol', other.file, '--user', 'b', '-o', file);
  const shipped = await having(later, {});
  await shipped.importGallery(readFileSync(file));
  assert.deepEqual(await sessions(shipped), ['a 1', 'b 1']);
  assert.equal(shipped.verdict().candidates[0]?.user, 'a');
});
