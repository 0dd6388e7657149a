import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { ROOT } from './paths.ts';

const BUDGETS = [
  { files: ['dist/package/cursorprint.js', 'dist/package/cursorprint.wasm'], kilobytes: 110 },
  { files: ['dist/package/collect.js', 'dist/package/collect.wasm'], kilobytes: 36 },
  { files: ['dist/package/model.cpm'], kilobytes: 200 },
  { files: ['models/sapimouse-paper.cpm'], kilobytes: 1000 },
];

for (const { files, kilobytes } of BUDGETS) {
  const sizes = files.map((file) => gzipSync(readFileSync(join(ROOT, file))).length / 1000);
  const total = sizes.reduce((sum, size) => sum + size);
  const parts = files
    .map((file, index) => `${basename(file)} ${sizes[index]?.toFixed(1)}`)
    .join(' + ');
  console.log(`${parts} kB gzip: ${total > kilobytes ? 'OVER' : 'within'} ${kilobytes} kB`);
  if (total > kilobytes) process.exitCode = 1;
}
