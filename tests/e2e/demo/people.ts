// Whom the tests play as, and models that never saw them.
import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { CursorEvent } from 'cursorprint';
import { cli, dataPath, readRecording, simulated, temporaryFolder } from '../support/data.ts';

/** The datasets that the shipped model has as its background. */
const BACKGROUND = {
  '--background': ['form', 'search', 'sentences', 'letters', 'moles'],
  '--remote-background': ['survey', 'training_files', 'candy'],
};

export const ARCHIVES = ['balabit.tar.xz', 'tasks.tar.xz', 'sites.tar.xz', 'studies.tar.xz'];

/** A folder with each dataset of the archives, and SapiMouse as `game`. */
export function unpackedDatasets(): string {
  const folder = temporaryFolder();
  for (const archive of ARCHIVES)
    execFileSync('tar', ['-xf', dataPath(archive), '-C', folder, '--strip-components', '1']);
  cpSync(dataPath('sapimouse'), join(folder, 'game'), { recursive: true });
  return folder;
}

/** The folders of a dataset's people, or of every second one. Settings were chosen on half 0. */
export function peopleOf(dataset: string, half?: number): string[] {
  return readdirSync(dataset)
    .sort(new Intl.Collator('en', { numeric: true }).compare)
    .filter((_, place) => half === undefined || place % 2 === half);
}

/** Trains a model as the shipped one is, without half of each dataset's people, and gives its path. */
export function modelWithout(half: number, datasets: string): string {
  const folder = temporaryFolder();
  for (const name of ['game', ...Object.values(BACKGROUND).flat()]) {
    for (const person of peopleOf(join(datasets, name), 1 - half))
      cpSync(join(datasets, name, person), join(folder, name, person), { recursive: true });
  }
  const background = Object.entries(BACKGROUND).flatMap(([option, names]) =>
    names.flatMap((name) => [option, join(folder, name)]),
  );
  const model = join(folder, 'model.cpm');
  cli(
    'train',
    join(folder, 'game'),
    '--sessions',
    '*3min',
    '--reference',
    ...background,
    '-o',
    model,
  );
  return model;
}

/** A folder of the first few simulated people, with two sessions each. */
export function simulatedFolder(people: number): string {
  const folder = join(temporaryFolder(), 'cohort');
  for (let person = 0; person < people; person++) {
    for (const length of ['long', 'short'] as const) {
      const { user, file } = simulated(person, length);
      cpSync(file, join(folder, user, `${length}.csv`));
    }
  }
  return folder;
}

export function recorded(person: number, length: '1min' | '3min'): CursorEvent[] {
  return readRecording(dataPath(`sapimouse/user${person}/session_${length}.csv`));
}

/** Every click is let go of after 2 to 9 ms, as a tap on a trackpad is. Drags stay. */
export function withTaps(events: CursorEvent[]): CursorEvent[] {
  let press: CursorEvent | undefined;
  const tapped = events.map((event, index): CursorEvent => {
    if (event.kind === 'press') press = event;
    if (event.kind !== 'release' || press?.kind !== 'press' || event.time - press.time >= 400)
      return event;
    return { ...press, kind: 'release', time: press.time + 2 + (index % 8) };
  });
  return tapped.sort((a, b) => a.time - b.time);
}
