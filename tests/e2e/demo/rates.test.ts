// The page's own rules for ending a round, naming and remembering, on real people and in Node.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { before, describe, type TestContext, test } from 'node:test';
import { type CursorEvent, Cursorprint } from 'cursorprint';
import { matchesOf } from '../../../www/demo/live/matches.ts';
import { addRound } from '../../../www/demo/live/memory.ts';
import { FIRST_ROUND_SECONDS, lasting, type Pace, searching } from '../../../www/demo/live/pace.ts';
import { RATES } from '../../../www/demo/live/rates.ts';
import { verdictOf } from '../../../www/demo/parts/verdict.ts';
import { cli, dataPath, needsData, readRecording, temporaryFolder } from '../support/data.ts';

/** About a second of moves. The page asks more often, which only ends its rounds a little sooner. */
const EVENTS_A_STEP = 50;

/** Each person is visited by so many others: those who follow them in the list. */
const STRANGERS_EACH = 6;

/** Time for reading and typing, before each of the first three rounds. */
const READING_SECONDS = [10, 30, 10];

interface Person {
  first: CursorEvent[];
  /** Without it, the later rounds go on in the first recording. */
  later?: CursorEvent[];
}

/** Plays from the start of `events`, and takes from them what the round has used. */
function playRound(cursorprint: Cursorprint, events: CursorEvent[], pace: Pace) {
  cursorprint.reset();
  let used = 0;
  for (; used < events.length && pace(cursorprint) < 1; used += EVENTS_A_STEP)
    cursorprint.push(events.slice(used, used + EVENTS_A_STEP));
  const played = events.splice(0, used);
  return {
    played,
    clock: ((played.at(-1)?.time ?? 0) - (played[0]?.time ?? 0)) / 1000,
    isGreeted: verdictOf(cursorprint).decision === 'Ada',
  };
}

/** Each person is remembered alone, comes back for up to two rounds, and is visited by strangers. */
async function visits(model: string | undefined, people: Person[]) {
  const cursorprint = await Cursorprint.load({ model, store: false });
  const search = (events: CursorEvent[]) => playRound(cursorprint, events, searching());
  const wouldWarn = () => matchesOf(cursorprint, [{ name: 'Ada' }]).some(({ isFar }) => isFar);
  const owners = [];
  const strangers = [];
  for (const [place, person] of people.entries()) {
    await cursorprint.forget();
    const own = [...person.first];
    const first = playRound(cursorprint, own, lasting(FIRST_ROUND_SECONDS));
    if ((await addRound(cursorprint, first.played, 'Ada', 'agreed')).outcome !== 'added') {
      // The page then asks for another first round.
      const again = playRound(cursorprint, own, lasting(FIRST_ROUND_SECONDS));
      await addRound(cursorprint, again.played, 'Ada', 'agreed');
      first.clock += again.clock;
    }

    const later = person.later ? [...person.later] : own;
    const second = search(later);
    const isWarned = !second.isGreeted && wouldWarn();
    if (!second.isGreeted) await addRound(cursorprint, second.played, 'Ada', 'claimed');
    const rounds = second.isGreeted ? [first, second] : [first, second, search(later)];
    const last = rounds.at(-1);
    if (last?.isGreeted) await addRound(cursorprint, last.played, 'Ada', 'recognised');
    const clock = rounds.reduce((sum, it, at) => sum + it.clock + (READING_SECONDS[at] ?? 0), 0);
    const withinTwo = rounds.some(({ isGreeted }) => isGreeted);
    const wait = withinTwo ? rounds.slice(1).reduce((sum, it) => sum + it.clock, 0) : Infinity;
    const soon = withinTwo && clock <= 180;
    owners.push({ atOnce: second.isGreeted, withinTwo, soon, isWarned, wait });

    for (const other of [...people, ...people].slice(place + 1, place + 1 + STRANGERS_EACH)) {
      const events = [...(other.later ?? other.first)];
      const atOnce = search(events).isGreeted;
      const isWarned = wouldWarn();
      strangers.push({ isWarned, isGreeted: atOnce || search(events).isGreeted });
    }
  }
  return { owners, strangers };
}

type Visits = Awaited<ReturnType<typeof visits>>;

/** Prints the counts of some groups of visits together, and gives them as shares. */
function tally(t: TestContext, ...groups: Visits[]) {
  const owners = groups.flatMap((it) => it.owners);
  const strangers = groups.flatMap((it) => it.strangers);
  const share = <T>(name: string, all: T[], key: keyof T) => {
    const count = all.filter((one) => one[key]).length;
    t.diagnostic(`${name}: ${count} of ${all.length}`);
    return count / all.length;
  };
  const waits = owners.map(({ wait }) => wait).sort((a, b) => a - b);
  const wait = waits[Math.floor(waits.length / 2)] ?? Infinity;
  t.diagnostic(`median seconds of play until a greeting: ${wait.toFixed(1)}`);
  return {
    wait,
    ownersWarned: share('owners who would be warned', owners, 'isWarned'),
    atOnce: share('greeted in one round', owners, 'atOnce'),
    withinTwo: share('within two', owners, 'withinTwo'),
    soon: share('within three minutes', owners, 'soon'),
    strangers: share('strangers greeted within two', strangers, 'isGreeted'),
    warned: share('strangers who would be warned', strangers, 'isWarned'),
  };
}

function assertStated(measured: number, stated: number, tolerance: number): void {
  assert.ok(Math.abs(measured - stated) <= tolerance, `the page says ${stated}, not ${measured}`);
}

const ARCHIVES = ['balabit.tar.xz', 'tasks.tar.xz', 'sites.tar.xz', 'studies.tar.xz'];

/** The datasets that the shipped model has as its background. */
const BACKGROUND = {
  '--background': ['form', 'search', 'sentences', 'letters', 'moles'],
  '--remote-background': ['survey', 'training_files', 'candy'],
};

const datasets = temporaryFolder();

/** The folders of a dataset's people, or of every second one. Settings were chosen on half 0. */
function peopleOf(dataset: string, half?: number): string[] {
  return readdirSync(join(datasets, dataset))
    .sort(new Intl.Collator('en', { numeric: true }).compare)
    .filter((_, place) => half === undefined || place % 2 === half);
}

/** Trains a model as the shipped one is, without half of each dataset's people, and gives its path. */
function modelWithout(half: number): string {
  const folder = temporaryFolder();
  const halved = (name: string) => {
    for (const person of peopleOf(name, 1 - half))
      cpSync(join(datasets, name, person), join(folder, name, person), { recursive: true });
    return join(folder, name);
  };
  const background = Object.entries(BACKGROUND).flatMap(([option, names]) =>
    names.flatMap((name) => [option, halved(name)]),
  );
  const model = join(folder, 'model.cpm');
  cli('train', halved('game'), '--sessions', '*3min', '--reference', ...background, '-o', model);
  return model;
}

const read = (dataset: string, [first, later]: string[], half?: number): Person[] =>
  peopleOf(dataset, half).map((person) => {
    const events = (name = '') => readRecording(join(datasets, dataset, person, `${name}.csv`));
    return { first: events(first), later: later ? events(later) : undefined };
  });

const skip = ['sapimouse', ...ARCHIVES].map(needsData).find((it) => it.skip);

describe('the path through Live', skip ?? {}, () => {
  let models: string[] = [];
  before(() => {
    for (const archive of ARCHIVES)
      execFileSync('tar', ['-xf', dataPath(archive), '-C', datasets, '--strip-components', '1']);
    cpSync(dataPath('sapimouse'), join(datasets, 'game'), { recursive: true });
    models = [0, 1].map(modelWithout);
  });
  const SESSIONS = ['session_3min', 'session_1min'];
  const inHalves = (sessions: string[]) =>
    Promise.all(models.map((model, half) => visits(model, read('game', sessions, half))));

  test('95% of newcomers are greeted within two rounds of another session, and at most 1% of strangers', async (t) => {
    const halves = await inHalves(SESSIONS);
    for (const half of halves) {
      const { withinTwo, strangers } = tally(t, half);
      assert.ok(withinTwo >= 0.85 && strangers <= 0.02);
    }
    const all = tally(t, ...halves);
    assert.ok(all.withinTwo >= 0.95 && all.strangers <= 0.01 && all.wait < 36);
    assert.ok(all.soon > 0.5 && all.warned > 0.9 && all.ownersWarned < 0.1);
    assertStated(all.atOnce, RATES.greetedAtOnce / RATES.people, 0.05);
    assertStated(all.withinTwo, RATES.greetedWithinTwo / RATES.people, 0.03);
    assertStated(all.strangers, RATES.strangersGreeted / RATES.strangers, 0.005);
  });

  test('in one sitting, most are greeted within three minutes of opening the page', async (t) => {
    const all = tally(t, ...(await inHalves(SESSIONS.slice(0, 1))));
    assert.ok(all.withinTwo >= 0.85 && all.strangers <= 0.02 && all.soon > 0.5);
  });

  test('the shipped model does as well', async (t) => {
    const all = tally(t, await visits(undefined, read('game', SESSIONS)));
    assert.ok(all.withinTwo >= 0.85 && all.strangers <= 0.02);
  });

  test('the page says how often the shipped model names a stranger at the same trackpad', async (t) => {
    const people = read('trackpad', ['first', 'second']);
    assert.equal(people.length, RATES.sharing.people);
    const { strangers } = tally(t, await visits(undefined, people));
    assertStated(strangers, RATES.sharing.strangersGreeted / RATES.sharing.strangers, 0.03);
  });
});
