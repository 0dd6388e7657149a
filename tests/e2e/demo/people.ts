// Whom the tests play as, and the circumstances that are edited into their recordings.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import type { CursorEvent } from 'cursorprint';
import { cli, dataPath, readRecording, simulated, temporaryFolder } from '../support/data.ts';

export const NEWCOMERS = Array.from({ length: 24 }, (_, index) => 73 + index);

/** Trains a model on SapiMouse's people 1 to 72, and gives its path. */
export function modelWithoutNewcomers(): string {
  const folder = temporaryFolder();
  for (let person = 1; person <= 72; person++) {
    const session = `user${person}/session_3min.csv`;
    cpSync(dataPath(`sapimouse/${session}`), join(folder, 'people', session));
  }
  cli('train', join(folder, 'people'), '-o', join(folder, 'model.cpm'));
  return join(folder, 'model.cpm');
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

/** The hand rests for 1.5 to 6.5 s after every other click, as if to read. */
export function withPauses(events: CursorEvent[]): CursorEvent[] {
  let [delay, clicks] = [0, 0];
  return events.map((event, index) => {
    const delayed = { ...event, time: event.time + delay };
    const setsOff = event.kind === 'release' && events[index + 1]?.kind === 'move';
    if (setsOff && ++clicks % 2 === 0) delay += 1500 + ((index * 997) % 5000);
    return delayed;
  });
}
