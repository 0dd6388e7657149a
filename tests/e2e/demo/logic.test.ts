// What the page decides without a browser: the next step, adding files, and advice for its form.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { initSync, Reader } from '#lab';
import { ROOT } from '../../../scripts/paths.ts';
import { isScoreTable, withAdded } from '../../../www/demo/files/adding.ts';
import { inFormTerms } from '../../../www/demo/files/advice.ts';
import { type Answers, mappingOf } from '../../../www/demo/files/answers.ts';
import { nextStep, type Trial, trialPassed } from '../../../www/demo/live/path.ts';
import type { Result } from '../../../www/demo/live/round.ts';
import { messageOf } from '../../../www/package/message.ts';

initSync({ module: readFileSync(join(ROOT, 'pkg/lab/lab_bg.wasm')) });

function round(kind: string, named: string | null, more: object = {}): Result {
  const candidates = [{ user: 'Ada', enrolled: true }];
  const verdict = { decision: named, reason: named ? null : 'stranger', seconds: 30, candidates };
  return { purpose: { kind }, events: [{}], secondsNeeded: 0, verdict, ...more } as Result;
}

test('the main button goes through the whole path, and repeats a return that was missed', () => {
  const passed: Trial[] = [];
  const after = (result: Result, remembersAnybody = true) => {
    const trial = trialPassed(result);
    if (trial) passed.push(trial);
    return nextStep(result, { canRemember: true, remembersAnybody, passed });
  };
  assert.deepEqual(
    [
      after(round('meet', null, { secondsNeeded: 5 }), false),
      after(round('meet', null), false),
      after(round('meet', null, { addition: { outcome: 'added', grounds: 'agreed' } })),
      after(round('return', null)),
      after(round('return', 'Ada')),
      after(round('elsewhere', null, { verdict: { reason: 'too-little-movement', seconds: 3 } })),
      after(round('elsewhere', null)),
      after(round('friend', null)),
    ],
    ['carry-on', 'remember', 'return', 'return', 'elsewhere', 'carry-on', 'friend', 'protect'],
  );
});

test('a newcomer who is taken for somebody else has not been recognised', () => {
  assert.equal(trialPassed(round('meet', 'Ada')), null);
  assert.equal(trialPassed(round('friend', 'Ada')), 'friend');
});

const file = (path: string, text = '') => ({ path, blob: new Blob([text]) });

test('added files join the open folder, and only a different zip is kept beside its namesake', async () => {
  const paths = async (open: string[], ...added: ReturnType<typeof file>[]) =>
    (
      await withAdded(
        open.map((path) => file(path)),
        added,
      )
    )
      .map(({ path }) => path)
      .slice(open.length);
  assert.deepEqual(await paths(['all/ada/a.csv'], file('bo/a.csv')), ['all/bo/a.csv']);
  assert.deepEqual(await paths(['ada/a.csv'], file('bo/a.csv')), ['bo/a.csv']);
  assert.deepEqual(await paths(['zips/P1.zip'], file('P2.zip')), ['zips/P2.zip']);
  assert.deepEqual(await paths(['a.csv', 'P1.zip'], file('a.csv', 'mended'), file('P1.zip')), []);
  assert.deepEqual(await paths(['P1.zip'], file('P1.zip', 'another')), ['P1 (2).zip']);
});

test('a table of scores is known by its header, however a spreadsheet saved it', async () => {
  const header = '\uFEFF"Score";"Probe";"Truth";"Candidate"\r\n';
  const wide = { path: 's.csv', blob: new Blob([Buffer.from(header, 'utf16le')]) };
  const tables = [
    file('s.csv', header),
    wide,
    file('m.csv', 'time,x,y,score\nprobe,truth,candidate'),
  ];
  assert.deepEqual(await Promise.all(tables.map(isScoreTable)), [true, true, false]);
});

/** The page's words for why some files can't be read, or `null` if they can. */
function refusal(files: Record<string, string>, answers: Answers = {}): string | null {
  try {
    const reader = new Reader(mappingOf(answers));
    for (const [path, text] of Object.entries(files)) reader.addFile(path, Buffer.from(text));
    reader.finish('data').free();
    return null;
  } catch (error) {
    return inFormTerms(messageOf(error));
  }
}

const rows = (row: (at: number) => string) =>
  Array.from({ length: 60 }, (_, at) => `${at * 16},${row(at)}\n`).join('');
const MOVES = rows((at) => `${at * 3},${at * 2}`);
const CODES = `time_ms,x,y,evt\n${rows((at) => `${at * 3},${at * 2},${[1, 1, 1, 1, 2, 3][at % 6]}`)}`;

test('advice names the form’s fields, without a shell’s quotes, and following it works', () => {
  const nested = { 'a/ada/1.csv': `time_ms,x,y\n${MOVES}`, 'b/bo/1.csv': `time_ms,x,y\n${MOVES}` };
  const fractions = { 'f.csv': `time_ms,x,y\n${rows((at) => `${at / 70},${at / 90}`)}` };
  const cases: [Record<string, string>, Answers, RegExp, Answers][] = [
    [{ 'a.csv': MOVES }, {}, /“Column names”, such as `time,x,y`/, { header: 'time,x,y' }],
    [
      nested,
      {},
      /“Folder layout”.*`\{task\}\/\{user\}\/\{session\}`/,
      { layout: '{task}/{user}/{session}' },
    ],
    [nested, { layout: 'user' }, /as in `\{user\}/, { layout: "'{task}/{user}/{session}'" }],
    [fractions, {}, /“Unit of position” and “Screen size”/, { units: 'share', screen: '800x600' }],
    [{ 'c.csv': CODES }, {}, /“There is none” under “Kind of event column”/, { event: '\n' }],
    [
      { 'c.csv': CODES },
      { event: 'evt' },
      /“What your event values mean”/,
      { event: 'evt', move: '1', press: '2', release: '3' },
    ],
  ];
  for (const [files, answers, advice, cure] of cases) {
    const said = refusal(files, answers) ?? '';
    assert.match(said, advice);
    assert.doesNotMatch(said, /--|''|WORD|WxH/);
    assert.equal(refusal(files, cure), null);
  }
  assert.equal(inFormTerms("column `a --layout 'x,y'` is odd"), "column `a --layout 'x,y'` is odd");
});
