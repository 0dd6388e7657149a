// Runs in the page: fits and classifies with the wasm of forest.rs.
import { type Packed, toPeer } from './peer-forest.ts';

export interface Round {
  seconds: number;
  accuracy: number;
}

interface Rows {
  rows: number[][];
  labels: number[];
}

type Table = Record<'train' | 'test', Rows>;

interface Forest {
  classify(row: Float32Array): number;
  packed(): Packed;
  free(): void;
}

// The module exists only once run.sh has built it, so it is named at run time.
const wasm = await import(new URL('forest.js', import.meta.url).href);
await wasm.default();

function timed<T>(job: () => T): [seconds: number, result: T] {
  const start = performance.now();
  const result = job();
  return [(performance.now() - start) / 1000, result];
}

function grow({ rows, labels }: Rows, seed: number): [number, Forest] {
  const [values, classes] = [new Float32Array(rows.flat()), new Uint32Array(labels)];
  return timed(() => new wasm.BenchForest(values, classes, seed));
}

function accuracy(answers: (number | undefined)[], { labels }: Rows): number {
  return answers.filter((answer, row) => answer === labels[row]).length / labels.length;
}

/** One fit a seed, after one to warm up. */
export function fit({ train, test }: Table, seeds: number[]): Round[] {
  grow(train, 0)[1].free();
  return seeds.map((seed) => {
    const [seconds, forest] = grow(train, seed);
    const answers = test.rows.map((row) => forest.classify(new Float32Array(row)));
    forest.free();
    return { seconds, accuracy: accuracy(answers, test) };
  });
}

/** Seconds a row, one row a call, with the same trees on both sides. */
export function classify({ train, test }: Table, seeds: number[]) {
  const typed = test.rows.map((row) => new Float32Array(row));
  const plain = typed.map((row) => [...row]);
  const measure = (all: () => (number | undefined)[], passes: number): Round => {
    // This pass also warms up.
    const answers = all();
    const [seconds] = timed(() => Array.from({ length: passes }, all));
    return { seconds: seconds / passes / typed.length, accuracy: accuracy(answers, test) };
  };
  const rounds = { ours: [] as Round[], peer: [] as Round[] };
  for (const seed of seeds) {
    const [, forest] = grow(train, seed);
    const peer = toPeer(forest.packed());
    rounds.ours.push(measure(() => typed.map((row) => forest.classify(row)), 50));
    rounds.peer.push(measure(() => plain.map((row) => peer.predict([row])[0]), 1));
    forest.free();
  }
  return rounds;
}
