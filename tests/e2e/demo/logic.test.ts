// What the page decides without a browser: the next step, codes and links, adding files, and answers.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { initSync, Reader } from '#lab';
import { ROOT } from '../../../scripts/paths.ts';
import { withAdded } from '../../../www/demo/files/adding.ts';
import { withAnswer, withOption } from '../../../www/demo/files/answers.ts';
import { headline } from '../../../www/demo/live/headline.ts';
import { addRound, restore } from '../../../www/demo/live/memory.ts';
import { nextStep, type Trial, trialPassed } from '../../../www/demo/live/path.ts';
import { interval } from '../../../www/demo/live/rates.ts';
import type { Result } from '../../../www/demo/live/round.ts';
import { figureOf } from '../../../www/demo/parts/traits.ts';
import { isSameCode, spelt } from '../../../www/demo/study/code.ts';
import { linkTo, type Study, studyOf } from '../../../www/demo/study/link.ts';
import type { Mapping, Question } from '../../../www/demo/worker/protocol.ts';
import { galleryOf, having } from '../package/in-node.ts';
import { simulated } from '../support/data.ts';

initSync({ module: readFileSync(join(ROOT, 'pkg/lab/lab_bg.wasm')) });

function round(kind: string, named: string | null, more: object = {}): Result {
  const candidates = [{ user: 'Ada', enrolled: true }];
  const verdict = { decision: named, reason: named ? null : 'stranger', seconds: 30, candidates };
  return { purpose: { kind }, events: [{}], secondsNeeded: 0, verdict, ...more } as Result;
}

test('the main button goes through the whole path, and repeats a return that was missed', () => {
  const passed: Trial[] = [];
  const agreed = (outcome: string) => ({ addition: { outcome, grounds: 'agreed' } });
  const short = { verdict: { reason: 'too-little-movement' }, secondsNeeded: 22 };
  for (const [result, remembersAnybody, step] of [
    [round('meet', null, { secondsNeeded: 5 }), false, 'carry-on'],
    [round('meet', null, { events: [] }), false, 'meet'],
    [round('meet', null), false, 'remember'],
    [round('meet', null, agreed('refused')), false, 'meet'],
    [round('meet', null, agreed('added')), true, 'return'],
    [round('meet', 'Ada'), true, 'return'],
    [round('return', null), true, 'return'],
    [round('return', 'Ada'), true, 'elsewhere'],
    [round('elsewhere', null, short), true, 'carry-on'],
    [round('elsewhere', null), true, 'friend'],
    [round('friend', 'Ada'), true, 'protect'],
  ] as const) {
    const trial = trialPassed(result);
    if (trial) passed.push(trial);
    assert.equal(nextStep(result, { canRemember: true, remembersAnybody, passed }), step);
  }
  assert.deepEqual(passed, ['return', 'elsewhere', 'friend']);
});

test('a friend who is named is a mistake, unless they may be remembered too', () => {
  const title = (...matches: object[]) =>
    headline(round('friend', 'Ada', { matches }), 'own').title;
  assert.equal(title({}), 'It took your friend for Ada.');
  assert.equal(title({}, {}), 'It says that was Ada.');
});

test('undoing a round restores its person to the byte in one change, and nobody else', async () => {
  const moves = (person: number) => simulated(person, 'short').events;
  const [undone, expected] = [await having([], {}), await having([], {})];
  const [before, bo] = [await galleryOf('Ada', moves(0)), await galleryOf('Bo', moves(2))];
  for (const each of [undone, expected]) await each.importGallery(before);
  assert.equal((await addRound(undone, moves(1), 'Ada', 'claimed')).outcome, 'added');
  for (const each of [undone, expected]) await each.importGallery(bo);
  let changes = 0;
  undone.addEventListener('people', () => changes++);
  await restore(undone, 'Ada', before, undefined);
  assert.deepEqual([await undone.exportGallery(), changes], [await expected.exportGallery(), 1]);
});

test('a code is the same without its hyphen, unless that joins two numbers', () => {
  assert.ok(isSameCode('K73-4VX', 'k734vx') && isSameCode('P-01', 'p01'));
  assert.ok(!isSameCode('1-11', '11-1'));
  assert.deepEqual(['k734vx', '346793', 'p01'].map(spelt), ['K73-4VX', '346793', 'p01']);
});

test('a link that is cut short anywhere, or is mistyped, is refused', () => {
  const study: Study = { name: 'A', consent: 'B', tasks: ['game', 'form'], seconds: 300 };
  const fragment = linkTo(study).slice(1);
  assert.deepEqual(studyOf(fragment), study);
  for (let end = 0; end < fragment.length; end++)
    assert.throws(() => studyOf(fragment.slice(0, end)));
  assert.throws(() => studyOf(fragment.replace('form', 'quiz')), /quiz` is none of the tasks/);
  assert.throws(() => studyOf(fragment.replace('300', '1')), /must be from 30 to 600/);
});

test('an interval is Wilson’s, and a figure at the end of its scale is only a bound', () => {
  assert.equal(figureOf({ name: 'click-hold', value: 22.4, percentile: 0 }), 'Under 23');
  // For 10 of 100, that is 5.52% to 17.44%.
  assert.equal(interval(10, 100), '6% to 17%');
});

const file = (path: string, text = '') => ({ path, blob: new Blob([text]) });

test('added files join the open folder, and only a different zip is kept beside its namesake', async () => {
  const paths = async (open: string, ...added: ReturnType<typeof file>[]) => {
    const files = open.split(' ').map((path) => file(path));
    return (await withAdded(files, added)).slice(files.length).map(({ path }) => path);
  };
  assert.deepEqual(await paths('all/ada/a.csv', file('bo/a.csv')), ['all/bo/a.csv']);
  assert.deepEqual(await paths('may/ada/a.csv', file('june/bo/a.csv')), ['may/bo/a.csv']);
  assert.deepEqual(await paths('may/ada/a.csv', file('june/ada/a.csv')), ['june/ada/a.csv']);
  assert.deepEqual(await paths('ada/a.csv', file('bo/a.csv')), ['bo/a.csv']);
  assert.deepEqual(await paths('zips/P1.zip', file('P2.zip')), ['zips/P2.zip']);
  assert.deepEqual(await paths('a.csv P1.zip', file('a.csv', 'mended'), file('P1.zip')), []);
  assert.deepEqual(await paths('P1.zip', file('P1.zip', 'another')), ['P1 (2).zip']);
});

/** What the reader asks about some files. */
function questions(files: Record<string, string>, mapping: Mapping): Question[] {
  try {
    const reader = new Reader(JSON.stringify(mapping));
    for (const [path, text] of Object.entries(files)) reader.addFile(path, Buffer.from(text));
    reader.finish('data').free();
    return [];
  } catch (error) {
    return Object(error).questions;
  }
}

const table = (more: string, row: (at: number) => string) =>
  `time_ms,x,y${more}\n${Array.from({ length: 60 }, (_, at) => `${at * 16},${row(at)}\n`).join('')}`;
const moves = table('', (at) => `${at * 3},${at * 2}`);

test('every complete answer to a question settles it', () => {
  const cases: Record<string, string>[] = [
    { 'a/ada/1.csv': moves, 'b/bo/1.csv': moves },
    { 'f.csv': table('', (at) => `${at / 70},${at / 90}`) },
    { 'd.csv': table('', (at) => `"1,${100 + at}",5`) },
    { 'b.csv': table(',event,button', (at) => `${at},5,${['move,0', 'down,1', 'up,1'][at % 3]}`) },
    { 'w.csv': table(',who', (at) => `${at + (at % 2) * 500},5,${at % 2 ? 'ada' : 'bo'}`) },
  ];
  for (const files of cases) {
    const [question] = questions(files, {});
    const answers = question?.answers.filter((it) => it.options.every(([, it]) => it !== null));
    assert.ok(answers?.length, Object.keys(files)[0]);
    for (const { options } of answers) {
      const left = questions(files, withAnswer({}, options)).map(({ problem }) => problem);
      assert.ok(!left.includes(`${question?.problem}`), `${options}`);
    }
  }
});

test('an option is taken as it would be typed on the command line', () => {
  assert.deepEqual(withOption({}, 'layout', "'{user}/{day}'"), { layout: '{user}/{day}' });
  assert.deepEqual(withOption({}, 'rename-column', 'a=b, c=d'), { renamed: { a: 'b', c: 'd' } });
});
