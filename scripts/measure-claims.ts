// Prints the tables of claims in docs/accuracy.md. It takes about ten minutes.
// Usage: tsx scripts/measure-claims.ts CURSORPRINT DATA_FOLDER
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ROOT } from './paths.ts';

interface Count {
  count: number;
  of: number;
}

interface Summary {
  eer: number;
  verification: Record<'owners_accepted' | 'impostors_accepted' | 'owners_rejected', Count>[];
  naming: { recognised: Count; strangers_named: Count }[];
  continuous: Record<'false_alarms' | 'hours' | 'median_seconds' | 'median_active_seconds', number>;
}

const SHIPPED = ['--model', join(ROOT, 'models/sapimouse.cpm')];
const FOLDS = [0, 1, 2, 3];
const SINGLE = ['plain', 'taps', 'pauses', 'no-clicks', 'one-setup'];
const MIXES = ['taps+pauses+one-setup', 'no-clicks+one-setup'];

const [cursorprint = 'cursorprint', data = '.'] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), 'claims-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));
execFileSync('tar', ['-xf', join(data, 'tasks.tar.xz'), '-C', scratch]);

function run(...words: string[]): string {
  return execFileSync(cursorprint, [...words, '--json'], { encoding: 'utf8' });
}

/** A folder of those of a task's people whose place, in natural order, is wanted. */
function people(task: string, wanted: (place: number) => boolean = () => true): string {
  const from = task === 'game' ? join(data, 'sapimouse') : join(scratch, 'tasks', task);
  const names = readdirSync(from).sort(new Intl.Collator('en', { numeric: true }).compare);
  const folder = mkdtempSync(join(scratch, task));
  for (const name of names.filter((_, place) => wanted(place))) {
    cpSync(join(from, name), join(folder, name), { recursive: true });
  }
  return folder;
}

/** A model trained as the shipped one is, on some of its tasks and people. */
function train(leftOut: string, wanted?: (place: number) => boolean): string {
  const tasks = ['game', 'form', 'search', 'desktop'].filter((task) => task !== leftOut);
  const [main = '', ...others] = tasks.map((task) =>
    people(task, task === 'game' || task === 'form' ? wanted : undefined),
  );
  const sessions = leftOut === 'game' ? [] : ['--sessions', '*3min'];
  const model = `${main}.cpm`;
  run('train', main, ...sessions, ...others.flatMap((it) => ['--background', it]), '-o', model);
  return model;
}

function claims(folder: string, ...options: string[]): Summary {
  return JSON.parse(run('eval', folder, '--protocol', 'claims', ...options));
}

function print(title: string, runs: Summary[]): void {
  const sum = (part: (one: Summary) => number | undefined) =>
    runs.reduce((total, one) => total + (part(one) ?? 0), 0);
  const share = (count: (one: Summary) => Count | undefined, digits: number) => {
    const of = sum((one) => count(one)?.of);
    return of ? `${((100 * sum((one) => count(one)?.count)) / of).toFixed(digits)}%` : '';
  };
  const cells = [
    ...[0, 1].flatMap((at) => [
      share((one) => one.verification[at]?.owners_accepted, 0),
      share((one) => one.verification[at]?.impostors_accepted, 1),
      share((one) => one.verification[at]?.owners_rejected, 1),
    ]),
    `${((100 * sum((one) => one.eer)) / runs.length).toFixed(1)}%`,
    ...[0, 1].flatMap((at) => [
      share((one) => one.naming[at]?.recognised, 0),
      share((one) => one.naming[at]?.strangers_named, 1),
    ]),
    `${sum((one) => one.continuous.false_alarms)} in ${sum((one) => one.continuous.hours).toFixed(1)} h`,
    runs.map((one) => `${one.continuous.median_seconds}/${one.continuous.median_active_seconds}`),
  ];
  console.log(`| ${title} | ${cells.join(' | ')} |`);
}

console.log(`Columns: owners accepted, impostors accepted and owners rejected, with a cohort and
without; EER; enrolled people and strangers named, among 1 and among 20; false alarms; each run's
median seconds to reject a new hand, on the clock and in activity.\n`);

print('pages, shipped model', [claims(people('pages'), ...SHIPPED)]);
const calibrated = [0, 1].map((half) => {
  const volunteers = people('pages', (place) => place % 2 === half);
  run('calibrate', volunteers, ...SHIPPED, '-o', `${volunteers}.cpm`);
  return [people('pages', (place) => place % 2 !== half), `${volunteers}.cpm`] as const;
});
for (const rate of ['0.01', '0.05']) {
  const runs = calibrated.map(([it, model]) =>
    claims(it, '--model', model, '--false-accept', rate),
  );
  print(`pages, calibrated, ${rate}`, runs);
}

const models = FOLDS.map((fold) => train('', (place) => place % FOLDS.length !== fold));
for (const task of ['game', 'form']) {
  const folders = FOLDS.map((fold) => people(task, (place) => place % FOLDS.length === fold));
  for (const circumstance of [...SINGLE, ...MIXES]) {
    const runs = FOLDS.map((fold) =>
      claims(folders[fold] ?? '', '--model', models[fold] ?? '', '--circumstance', circumstance),
    );
    print(`${task}, ${circumstance}`, runs);
    // Settings were chosen on the people of the other two folds.
    const untouched = runs.filter((_, fold) => fold % 2 === 1);
    if (circumstance === 'plain') print(`${task}, every second person`, untouched);
  }
}

for (const task of ['game', 'form', 'search', 'desktop']) {
  print(`${task}, left out`, [claims(people(task), '--model', train(task))]);
}
