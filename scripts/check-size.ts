import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { PACKAGE } from './paths.ts';

const BUDGETS = [
  { files: ['cursorprint.js', 'cursorprint.wasm'], kilobytes: 60 },
  { files: ['model.cpm'], kilobytes: 200 },
];

for (const { files, kilobytes } of BUDGETS) {
  const sizes = files.map((file) => gzipSync(readFileSync(join(PACKAGE, file))).length / 1000);
  const total = sizes.reduce((sum, size) => sum + size);
  const parts = files.map((file, index) => `${file} ${sizes[index]?.toFixed(1)}`).join(' + ');
  console.log(`${parts} kB gzip: ${total > kilobytes ? 'OVER' : 'within'} ${kilobytes} kB`);
  if (total > kilobytes) process.exitCode = 1;
}
