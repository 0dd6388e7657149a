import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { parse } from 'csv-parse/sync';
import type { Button, CursorEvent } from 'cursorprint';
import { CLI, DATA, SITE } from '../../../scripts/paths.ts';

/** A path in the folder of public datasets. */
export function dataPath(path: string): string {
  return join(DATA ?? '', path);
}

/** Options for a test that needs `path` of the public datasets: without it, it is skipped. */
export function needsData(path = 'sapimouse'): { skip: string | false } {
  return { skip: !(DATA && existsSync(dataPath(path))) && `CURSORPRINT_DATA has no ${path}` };
}

/** Runs the command line and returns its standard output. */
export function cli(...args: string[]): string {
  return execFileSync(CLI, args, { encoding: 'utf8', maxBuffer: 1 << 28, stdio: 'pipe' });
}

/** The command line's features of one file, `null` where missing. */
export function cliFeatures(file: string, set: string): Record<string, number | null> {
  const [row] = parse<Record<string, string>>(cli('features', file, '--set', set), {
    columns: true,
  });
  const { user, session, ...features } = row ?? {};
  return Object.fromEntries(
    Object.entries(features).map(([name, cell]) => [name, cell === '' ? null : Number(cell)]),
  );
}

/** A new folder, which is removed when the tests end. */
export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'cursorprint-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A recording of the simulated cohort that the build makes. */
export function simulated(person: number, length: 'short' | 'long') {
  const folder = join(SITE, 'simulated');
  const paths: string[] = JSON.parse(readFileSync(join(folder, 'index.json'), 'utf8'));
  const suffix = length === 'short' ? '1min.csv' : '3min.csv';
  const file = join(folder, paths.filter((path) => path.endsWith(suffix))[person] ?? '');
  return { user: basename(dirname(file)), file, events: readRecording(file) };
}

/** The first `seconds` of a recording. */
export function beginning(events: CursorEvent[], seconds: number): CursorEvent[] {
  return events.filter(({ time }) => time - (events[0]?.time ?? 0) < seconds * 1000);
}

/** The events of a file in SapiMouse's five columns. */
export function readRecording(file: string): CursorEvent[] {
  return parse(readFileSync(file), { fromLine: 2 }).map(([time, button, state, x, y]) => {
    if (state === 'Interrupt') return { time: Number(time), kind: 'interrupt' };
    const place = { time: Number(time), x: Number(x), y: Number(y) };
    if (state === 'Move' || state === 'Drag') return { ...place, kind: 'move' };
    const kind = state === 'Pressed' ? 'press' : 'release';
    return {
      ...place,
      kind,
      button: (button === 'Other' ? 'middle' : button?.toLowerCase()) as Button,
    };
  });
}

/** A recording cut into consecutive stretches of `seconds`. */
export function stretches(events: CursorEvent[], seconds: number): CursorEvent[][] {
  const cut: CursorEvent[][] = [];
  for (const event of events) {
    const index = Math.floor((event.time - (events[0]?.time ?? 0)) / (seconds * 1000));
    cut[index] ??= [];
    cut[index].push(event);
  }
  return cut.filter(Boolean);
}

/** Numbers from 0 to below `limit`, the same for one seed. */
export function dice(seed: number): (limit: number) => number {
  let state = seed * 7919;
  return (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
}

/** A minute of what Playwright's `steps` does: straight lines at an even pace, then a click. */
export function scripted(): CursorEvent[] {
  const roll = dice(1);
  const events: CursorEvent[] = [];
  for (let [time, x, y] = [0, 500, 400]; time < 60_000; time += 200 + roll(200)) {
    const [dx, dy] = [(100 + roll(1200) - x) / 40, (100 + roll(700) - y) / 40];
    for (let step = 0; step < 40; step++) {
      [time, x, y] = [time + 15 + roll(4), x + dx, y + dy];
      events.push({ time, kind: 'move', x: Math.floor(x), y: Math.floor(y) });
    }
    const click = { button: 'left', x: Math.floor(x), y: Math.floor(y) } as const;
    events.push(
      { ...click, time: time + 1, kind: 'press' },
      { ...click, time: time + 3, kind: 'release' },
    );
  }
  return events;
}
