// Who is who, with simulated people.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import type { Cursorprint, Refusal } from 'cursorprint';
import {
  beginning,
  cli,
  dataPath,
  needsData,
  readRecording,
  scripted,
  simulated,
  stretches,
  temporaryFolder,
} from '../support/data.ts';
import { having } from './in-node.ts';

const [owner, later] = [simulated(0, 'long').events, simulated(0, 'short').events];
const other = simulated(1, 'long').events;
const HOUR_MS = 3_600_000;

async function enrolled(): Promise<Cursorprint> {
  const cursorprint = await having(owner);
  await cursorprint.enrol('a');
  return cursorprint;
}

const sessions = async (cursorprint: Cursorprint) =>
  (await cursorprint.people()).map(({ name, sessions }) => `${name} ${sessions}`);

test("the shipped model's people are named only under among: 'all'", needsData(), async () => {
  const cursorprint = await having(readRecording(dataPath('sapimouse/user7/session_3min.csv')), {});
  assert.throws(() => cursorprint.verify('user7'), /user7/);
  const { decision, candidates } = cursorprint.verdict({ span: 'session' });
  assert.deepEqual([decision, candidates[0]?.user], [null, 'user7']);
  assert.equal(cursorprint.verdict({ span: 'session', among: 'all' }).decision, 'user7');
  assert.equal(cursorprint.verify('user7', { span: 'session', among: 'all' }).decision, 'accept');
});

test('enrolled movement is no evidence for itself, and is not in the next template', async () => {
  const cursorprint = await enrolled();
  assert.equal(cursorprint.verify('a').reason, 'too-little-movement');
  cursorprint.push(other);
  await cursorprint.enrol('b');
  const alone = await having(other);
  await alone.enrol('b');
  const [together, apart] = [(await cursorprint.people())[1], (await alone.people())[0]];
  assert.ok(Math.abs(Number(together?.seconds) - Number(apart?.seconds)) < 1);
  cursorprint.push(later);
  assert.deepEqual(
    ['a', 'b'].map((name) => cursorprint.verify(name).decision),
    ['accept', 'reject'],
  );
});

test('of two enrolments asked for at once, only the first gets the movement', async () => {
  const cursorprint = await having(owner);
  const first = cursorprint.enrol('a');
  await assert.rejects(cursorprint.enrol('b'), { reason: 'too-little-movement' });
  await first;
  assert.deepEqual(await sessions(cursorprint), ['a 1']);
});

test('an enrolment takes the movement as it was when it was asked for', async () => {
  const cursorprint = await having(owner);
  const enrolling = cursorprint.enrol('a');
  cursorprint.reset();
  cursorprint.push(later);
  await enrolling;
  assert.equal(cursorprint.verify('a').decision, 'accept');
});

test('a short enrolment is refused, with how much more is needed', async () => {
  const cursorprint = await having(beginning(owner, 2.7));
  const { secondsNeeded } = cursorprint.progress();
  assert.ok(secondsNeeded > 10);
  await assert.rejects(cursorprint.enrol('a'), (refusal: Refusal) => {
    assert.equal(refusal.reason, 'too-little-movement');
    return Math.abs(Number(refusal.secondsNeeded) - (secondsNeeded - 20)) <= 1;
  });
});

test('another hand is refused under a name, unless it is forced in or replaces it', async () => {
  for (const [options, expected] of [
    [{ force: true }, 'a 2'],
    [{ replace: true }, 'a 1'],
  ] as const) {
    const cursorprint = await enrolled();
    cursorprint.push(other);
    await assert.rejects(cursorprint.enrol('a'), { reason: 'another-hand' });
    await cursorprint.enrol('a', options);
    assert.deepEqual(await sessions(cursorprint), [expected]);
    cursorprint.push(simulated(1, 'short').events);
    assert.equal(cursorprint.verify('a').decision, 'accept');
  }
});

test('a script is shown, and is never enrolled, named or accepted', async () => {
  const cursorprint = await enrolled();
  cursorprint.push(scripted());
  assert.equal(cursorprint.progress().scripted, true);
  await assert.rejects(cursorprint.enrol('b', { force: true }), { reason: 'scripted' });
  assert.deepEqual(
    [cursorprint.verdict().reason, cursorprint.verify('a').reason],
    ['scripted', 'scripted'],
  );
});

test('update() says whether it learnt, and dates the template', async (t) => {
  const enrolledAt = Date.UTC(2026, 0, 1);
  t.mock.timers.enable({ apis: ['Date'], now: enrolledAt });
  const cursorprint = await enrolled();
  const before = await cursorprint.exportGallery();
  cursorprint.push(other);
  assert.equal((await cursorprint.update('a')).updated, false);
  assert.deepEqual(await cursorprint.exportGallery(), before);

  cursorprint.reset();
  t.mock.timers.tick(48 * HOUR_MS);
  cursorprint.push(later);
  assert.equal((await cursorprint.update('a')).updated, true);
  assert.equal((await cursorprint.update('a')).updated, false);
  const [person] = await cursorprint.people();
  assert.deepEqual([person?.firstUsed, person?.lastUsed], [enrolledAt, enrolledAt + 48 * HOUR_MS]);
});

test('evidence outlasts a short rest, and not an hour on either clock', async (t) => {
  t.mock.timers.enable({ apis: ['Date'], now: Date.now() });
  const cursorprint = await enrolled();
  cursorprint.push(later);
  t.mock.timers.tick(20_000);
  assert.equal(cursorprint.verify('a').decision, 'accept');
  // Asking is no input, so it must not keep the evidence young.
  for (let tick = 0; tick < 3600; tick++) {
    t.mock.timers.tick(1000);
    cursorprint.progress();
  }
  assert.equal(cursorprint.verify('a').reason, 'too-little-movement');

  cursorprint.push(later);
  cursorprint.push([{ time: Number(later.at(-1)?.time) + HOUR_MS, kind: 'move', x: 1, y: 1 }]);
  assert.equal(cursorprint.verify('a').reason, 'too-little-movement');
});

test('a name in two Unicode forms is one person', async () => {
  const [composed, decomposed] = ['Zo\u00eb', 'Zoe\u0308'];
  const cursorprint = await having(owner);
  await cursorprint.enrol(decomposed);
  const file = join(temporaryFolder(), 'typed.cpg');
  cli('enrol', simulated(0, 'short').file, '--user', decomposed, '-o', file);
  await cursorprint.importGallery(readFileSync(file));
  assert.deepEqual(await sessions(cursorprint), [`${composed} 2`]);
  assert.deepEqual(cursorprint.verify(decomposed), cursorprint.verify(composed));
  await cursorprint.forget(decomposed);
  assert.deepEqual(await sessions(cursorprint), []);
});

test('the verification event fires only when a decision changes', async () => {
  const cursorprint = await enrolled();
  const heard: string[] = [];
  cursorprint.addEventListener('verification', ({ detail: { name, ...verification } }) => {
    assert.deepEqual(verification, cursorprint.verify(name));
    heard.push(verification.decision);
  });
  for (const events of [later, other].flatMap((events) => stretches(events, 1)))
    cursorprint.push(events);
  assert.deepEqual([heard[0], heard[1], heard.at(-1)], ['undecided', 'accept', 'reject']);
  assert.ok(heard.every((decision, at) => decision !== heard[at - 1]));
});
