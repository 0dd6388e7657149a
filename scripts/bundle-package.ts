import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { PACKAGE, ROOT } from './paths.ts';

rmSync(PACKAGE, { recursive: true, force: true });

await build({
  entryPoints: [join(ROOT, 'www/package/index.ts')],
  outfile: join(PACKAGE, 'cursorprint.js'),
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2022',
});
execFileSync('tsc', ['--project', join(ROOT, 'www/package')], { stdio: 'inherit' });

for (const [from, to] of [
  ['pkg/embed/cursorprint_bg.wasm', 'cursorprint.wasm'],
  ['models/sapimouse.cpm', 'model.cpm'],
  ['www/package/README.md', 'README.md'],
  ['LICENSE', 'LICENSE'],
] as const) {
  copyFileSync(join(ROOT, from), join(PACKAGE, to));
}

// The root's manifest, which serves an install from git, less what only the build needs.
const manifest = readFileSync(join(ROOT, 'package.json'), 'utf8');
const { imports, files, scripts, devDependencies, ...published } = JSON.parse(
  manifest.replaceAll('./dist/package/', './'),
);
writeFileSync(join(PACKAGE, 'package.json'), `${JSON.stringify(published, null, 2)}\n`);
