// Simulated people and their models, so that a fresh clone has something to replay.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { initSync, Reader, simulate } from '#lab';
import { ROOT } from './paths.ts';

const PEOPLE = 12;
const SEED = 1;
const MODELS = { paper: 'paper.cpm', full: 'model.cpm' };
const FOLDER = join(ROOT, 'pkg/simulated');

initSync({ module: readFileSync(join(ROOT, 'pkg/lab/lab_bg.wasm')) });
rmSync(FOLDER, { recursive: true, force: true });

const reader = new Reader('{}');
const recordings: { path: string; csv: string }[] = simulate(PEOPLE, SEED);
for (const { path, csv } of recordings) {
  mkdirSync(dirname(join(FOLDER, path)), { recursive: true });
  writeFileSync(join(FOLDER, path), csv);
  // The shorter sessions stay unseen, to be recognised.
  if (path.endsWith('3min.csv')) reader.addFile(path, Buffer.from(csv));
}

const data = reader.finish('simulated');
for (const [set, file] of Object.entries(MODELS)) {
  const choices = { protocol: 'cross-session', set, seed: SEED, clean: false };
  const model = data.train(choices, () => {});
  writeFileSync(join(FOLDER, file), model);
}
