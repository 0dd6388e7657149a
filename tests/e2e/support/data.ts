import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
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

const made: string[] = [];
process.once('exit', () => {
  for (const folder of made) rmSync(folder, { recursive: true, force: true });
});

/** A new folder, which is removed when the tests end. */
export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'cursorprint-'));
  made.push(folder);
  return folder;
}

/** Writes a file into a folder, by default a new one, and gives its path. */
export function temporaryFile(name: string, bytes: string | Uint8Array, into = temporaryFolder()) {
  const file = join(into, name);
  writeFileSync(file, bytes);
  return file;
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
