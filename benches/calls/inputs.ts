// What the benchmarks of every call share. `benches/run.sh` writes the files.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readRecording } from '../../tests/e2e/support/data.ts';

export const FOLDER = process.argv[2] ?? '';

/** The small and the large size of each kind of input. */
export const SIZES = {
  minutes: [1, 60],
  people: [3, 10_000],
  accounts: [10, 10_000],
  samples: [10, 600],
} as const;

export type Input = keyof typeof SIZES;

/** A call, the input that it is given more of, and whether it has to work through all of that. */
export type Row = [call: string, input: Input, isLinear: boolean, seconds: number];

export const session = (minutes: number) =>
  readRecording(join(FOLDER, `sessions/simulated-01/session_${minutes}min.csv`));

export function templates(accounts: number): Uint8Array[] {
  const site = join(FOLDER, `${accounts}-templates`);
  return readdirSync(site).map((name) => readFileSync(join(site, name)));
}

/** The mean time of a call, over a fifth of a second or a single run. It also runs in the page. */
export async function timed(
  call: () => unknown,
  prepare = (): unknown => undefined,
): Promise<number> {
  let [calls, total] = [0, 0];
  for (const end = performance.now() + 200; calls === 0 || performance.now() < end; calls++) {
    await prepare();
    const start = performance.now();
    await call();
    total += performance.now() - start;
  }
  return total / calls / 1000;
}

/** Measures the small inputs, after a round to warm up, and then the large. */
export async function printRows(who: string, measure: (size: 0 | 1) => Promise<Row[]>) {
  await measure(0);
  const [small, large] = [await measure(0), await measure(1)];
  for (const [place, [call, input, linear, seconds]] of small.entries()) {
    const both = [seconds, large[place]?.[3]];
    const row = { job: 'call', who, call, input, sizes: SIZES[input], linear, seconds: both };
    console.log(JSON.stringify(row));
  }
}
